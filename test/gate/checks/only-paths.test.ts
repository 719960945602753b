import { find } from '../../../src/gate/checks/only-paths';
import { checkTester, project } from '../effects/tester';

const place = project({ 'web/a.js': '', 'web/package.json': '{}', 'api/a.py': '', 'package-lock.json': '{}' }, { 'api/__pycache__/a.pyc': '' });

checkTester(find, place)({ kind: 'only-paths', paths: ['web', ':docs'] }, {
  sentBack: [
    ['cd web && echo x > ../api/a.py', { problem: 'changes api/a.py, outside web, the docs files', path: 'api/a.py' }],
    ['mv web/a.js api', { path: 'api/a.js' }],
    ['echo x >> ~/.bashrc', { path: `${place.home}/.bashrc` }],
    ['echo x > ../neighbour/a', { redo: 'Make the change within web, the docs files.' }],
  ],
  allowed: ['cp api/a.py web', 'echo > README.md', 'make > /tmp/out.txt', 'rm -r api/__pycache__', 'cd web && npm i zod', 'echo > ~/.claude/plans/p.md'],
});
