import { find } from '../../../src/gate/checks/act';
import { checkTester, project } from '../effects/tester';

const under = checkTester(find, project({}));

under({ kind: 'act', act: 'force-push' }, {
  sentBack: [['git fetch && git push origin +x', { problem: 'force-pushes', name: 'force-push', excerpt: 'git push origin +x' }]],
  allowed: ['git push origin x', 'git push -f --dry-run'],
});
under({ kind: 'act', act: 'commit', targets: ['main', 'release/*'] }, {
  sentBack: [['git commit -m x', { problem: 'commits on main', redo: 'Use a branch other than main.' }], ['git switch release/1; git commit', { name: 'commit' }]],
  allowed: ['git checkout -b main/fix && git commit -m x', 'git checkout "$B" && git commit -m x'],
});
under({ kind: 'act', act: 'push', targets: ['main'] }, {
  sentBack: [['git push origin x:main', { problem: 'pushes on main' }]],
  allowed: ['git push origin main:x', 'git push --tags'],
});
under({ kind: 'act', act: 'deploy', targets: ['prod', 'production'] }, {
  sentBack: [['vercel deploy --prod', { name: 'deploy' }], ['npm run deploy:production', { name: 'deploy' }]],
  allowed: ['vercel deploy', 'fly deploy --app shop-preprod'],
});
under({ kind: 'act', act: 'start-server' }, { sentBack: [['nohup npx vite --port 5174 &', { name: 'start-server' }]], allowed: ['npx vite build'] });
