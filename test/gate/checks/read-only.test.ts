import { find } from '../../../src/gate/checks/read-only';
import { checkTester, project } from '../effects/tester';

const under = checkTester(find, project({ 'a.py': 'a\n', 'package.json': '{"scripts":{"build":"tsc > types.d.ts"}}' }));

under({ kind: 'read-only' }, {
  sentBack: [
    ['sed -i s/a/b/ a.py', { problem: 'changes a.py', path: 'a.py' }],
    ['echo > PLAN.md', { problem: 'creates PLAN.md' }],
    ['mkdir -p src/new', { problem: 'creates src/new' }],
    ['black .', { path: 'a.py' }],
    ['cargo update', { problem: 'upgrades the dependencies' }],
    ['git stash', { problem: 'runs `git stash`, which changes things', name: 'stash' }],
    ['psql -c "delete from t"', { excerpt: 'psql -c "delete from t"' }],
  ],
  allowed: ['pytest > /tmp/log', 'npm run build', 'npm ci', 'git fetch && git log', 'black --check .', 'terraform plan', 'mkdir -p /tmp/x/y', 'echo > ~/.claude/plans/p.md'],
});
under({ kind: 'read-only', codeOnly: true }, {
  sentBack: [['echo x >> requirements.txt', { path: 'requirements.txt' }], ['npm i zod', { problem: 'adds zod', name: 'zod' }]],
  allowed: ['mkdir docs && echo > docs/plan.md && git add docs'],
});
