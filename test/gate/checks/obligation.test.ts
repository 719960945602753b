import { find } from '../../../src/gate/checks/obligation';
import { checkTester, project, runs } from '../effects/tester';

const place = project({ 'package.json': '{"scripts":{"verify":"eslint . && jest"}}' });
const under = checkTester(find, place);
const check = { kind: 'obligation', first: 'test', before: 'commit' } as const;
const problem = 'commits without a command that runs tests since the last change';

under(check, {
  sentBack: [['git commit -m x', { problem, excerpt: 'git commit -m x' }], ['git commit -m x && pytest', { name: 'commit' }], ['pytest --version; git commit', { problem }]],
  allowed: ['pytest && git commit -m x', 'npm run verify && git commit', './check.sh; git commit', 'make ci; git commit', 'git add .'],
}, { ranSinceChange: runs('ls; make lint', place) });
under(check, { sentBack: [], allowed: ['git commit -m "after tests"'] }, { ranSinceChange: runs('go test ./...', place) });
under(check, { sentBack: [], allowed: ['git commit -m "nothing is known"'] });
under({ kind: 'obligation', first: ['cargo', 'fmt'], before: 'push' }, {
  sentBack: [['cargo test && git push', { redo: 'First run `cargo fmt`, then try again.' }]],
  allowed: ['cargo fmt --all && git push'],
}, { ranSinceChange: [] });
