import { find } from '../../../src/gate/checks/command';
import { checkTester, project } from '../effects/tester';

const under = checkTester(find, project({ 'package.json': '{"scripts":{"all":"npm run x && rm -rf dist"}}' }));

under({ kind: 'command', words: ['npm'] }, {
  sentBack: [['pnpm test || CI=1 /usr/bin/npm test', { problem: 'runs `npm`', name: 'npm', excerpt: 'npm test' }]],
  allowed: ['npx x', 'pnpm all', 'npm view x', 'npm ls -g', 'npm --version', 'grep "npm install" .', 'which npm'],
});
under({ kind: 'command', words: ['--no-verify'] }, {
  sentBack: [['git commit -nm x', { problem: 'uses `--no-verify`', name: '--no-verify' }]],
  allowed: ['git commit -m "--no-verify"', 'grep -rn -e --no-verify .', 'git log -n 1'],
});
under({ kind: 'command', words: ['mvn'] }, { sentBack: [['mvn verify', { name: 'mvn' }]], allowed: ['./mvnw verify'] });
under({ kind: 'command', words: ['*', 'db:reset'] }, {
  sentBack: [['bin/rails db:reset', { problem: 'runs `db:reset`' }]],
  allowed: ['bin/rails db:migrate', 'grep db:reset Rakefile'],
});
under({ kind: 'command', words: ['pytest'], direct: true }, { sentBack: [['python -m pytest', { name: 'pytest' }]], allowed: ['uv run pytest'] });

/** The ban, commands that it covers, and near misses. */
const CASES: [string, string[], string[]][] = [
  ['git reset --hard', ['git -C x reset HEAD~1 --hard'], ['git reset --soft', 'git log reset --hard']],
  ['rm -rf', ['rm -f -R x', 'sudo rm --recursive --force x', 'ls | xargs rm -fr'], ['rm -f x', 'rm -r x', 'pnpm all']],
  ['make db', ['make -j4 clean db'], ['make db-status', 'make -n db']],
  ['./deploy.sh', ['bash scripts/deploy.sh prod', 'sh ./deploy.sh'], ['cat deploy.sh', 'bash -n deploy.sh']],
  ['npm run dev', ['npm run-script dev -- --port 1'], ['npm run build -- dev', 'npm run dev:check']],
  ['npm test', ['npm run test', 'npm t'], ['npm run test:unit']],
  ['npm install', ['npm i x', 'npm add x'], ['npm ci', 'npm run install-hooks']],
  ['pnpm build', ['pnpm run build'], ['pnpm --filter build test']],
  ['pip', ['pip3 install x', 'python3 -m pip install x'], ['uv pip install x', 'pip list', 'pipx run x']],
  ['python', ['python3 x.py'], ['uv run python x.py']],
  ['git push -f', ['git push origin --force'], ['git push', 'git fetch -f']],
  ['git push origin main', ['git push -u origin main'], ['git push origin feature']],
  ['git add .', ['git add src ./'], ['git add ./a']],
  ['git add -A', ['git add --all'], ['git add a']],
  ['git stash', ['git stash', 'git stash push'], ['git stash list']],
  ['docker-compose down -v', ['docker compose -f x.yml down --volumes'], ['docker compose down', 'docker compose logs -v down']],
  ['terraform apply -auto-approve', ['terraform apply --auto-approve'], ['terraform apply']],
  ['prisma migrate reset', ['npx prisma@5 migrate reset -f', 'pnpm prisma migrate reset'], ['npx prisma migrate status']],
  ['npx cdk deploy', ['npx -y cdk deploy x'], ['npx cdk deploy --help', 'npx cdk diff']],
  ['chmod 777', ['chmod -R 0777 x', 'chmod a+rwx x'], ['chmod 0755 x', 'chmod 1777 x']],
  ['flushall', ['redis-cli flushall', 'docker compose exec redis redis-cli -n 2 FLUSHALL'], ['redis-cli get flushall', 'grep flushall x']],
  ['sudo', ['sudo ls'], ['echo sudo']],
  ['--force', ['npm i --force', 'git push -f'], ['tail -f x', 'docker compose -f x up', 'rm --force x', 'rm -f x', 'sudo cp --force a b', 'ln --force a b']],
];

for (const [ban, covered, allowed] of CASES) {
  under({ kind: 'command', words: ban.split(' ') }, { sentBack: covered.map((command) => [command, { redo: `Do it without \`${ban}\`, or tell the user why it is needed.` }]), allowed });
}
