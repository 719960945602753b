import { describe, expect, it } from 'vitest';
import { type Act, ACTS } from '../../../src/gate/acts';
import { project, runs } from './tester';

const scripts = { test: 'vitest run', 'test:unit': 'vitest run', ship: 'npm run build && fly deploy', build: 'rm -rf dist && tsc', fmt: 'prettier -c .' };
const place = project({ 'package.json': JSON.stringify({ scripts }), 'a.txt': '', 'drop.sql': '-- all of it\nDROP TABLE users;\n' });

/** Commands that do the act, then near misses. Each list is divided by ` ¦ `. */
const CASES: Record<Act, [string, string]> = {
  'git-write': ['git add a ¦ git stash pop ¦ git -C x commit', 'git status ¦ git fetch ¦ git branch -a ¦ git stash list ¦ git config user.name ¦ git tag'],
  stage: ['git add a ¦ git commit -am x', 'git add -n a ¦ git commit -m "-a x"'],
  'stage-all': ['git add . ¦ git add --all ¦ git add -A', 'git add ./a ¦ git add -A src ¦ ls -A'],
  commit: ['git -c a=b commit -m x ¦ git revert HEAD', 'git log --grep commit ¦ git commit --dry-run ¦ echo git commit ¦ git revert -n HEAD ¦ cd $(mktemp -d) && git init && git commit'],
  amend: ['git commit --amend --no-edit', 'git commit -m --amend'],
  push: ['git push ¦ bash -c "git push"', 'git stash push ¦ git push -n ¦ git push --help'],
  'force-push': ['git push -uf o b ¦ git push o +b ¦ git push --force-with-lease=b', 'git push --follow-tags o force ¦ git fetch --force'],
  pull: ['git pull', 'git fetch ¦ docker pull x'],
  rebase: ['git rebase main ¦ git pull --rebase', 'git rebase --abort ¦ git pull --rebase=false'],
  merge: ['git merge x', 'git merge-base a b ¦ git merge --abort'],
  'rewrite-history': ['git commit --amend ¦ git reset --soft HEAD~1 ¦ git filter-repo', 'git reset HEAD a.txt ¦ git revert HEAD'],
  'hard-reset': ['git reset HEAD~1 --hard', 'git reset --soft HEAD~1'],
  'discard-changes': ['git checkout -- . ¦ git checkout a.txt ¦ git restore a ¦ git clean -fd', 'git restore --staged a ¦ git checkout x ¦ git clean -n'],
  stash: ['git stash ¦ git stash -u -m list', 'git stash list ¦ git stash pop'],
  'switch-branch': ['git checkout x ¦ git switch -c x', 'git checkout -- a.txt ¦ git checkout main ¦ git branch x'],
  'create-branch': ['git checkout -b x ¦ git branch x', 'git branch ¦ git branch --no-contains x ¦ git branch --list x ¦ git branch -d x ¦ git checkout x'],
  'delete-branch': ['git branch -D x ¦ git push o :x ¦ git push o --delete x', 'git push o a:b ¦ git tag -d x'],
  tag: ['git tag -a v1 -m x', 'git tag ¦ git tag -l "v*" ¦ git tag --no-merged x'],
  'skip-hooks': ['git commit -nm x ¦ git push --no-verify ¦ HUSKY=0 git commit ¦ git -c core.hooksPath=/x commit', 'git commit -m "no --no-verify" ¦ git log -n 1 ¦ git commit -uno'],
  'git-config': ['git config --global a.b c ¦ git config --unset a.b', 'git config a.b ¦ git config --list ¦ git config get a.b'],
  'open-pr': ['gh pr create -t x', 'gh pr view'],
  'merge-pr': ['gh pr merge 1 --squash', 'gh pr checks'],
  publish: ['npm publish ¦ cargo publish ¦ python -m twine upload x ¦ docker push x', 'npm publish --dry-run ¦ npm pack ¦ cargo publish -n ¦ gradle publishToMavenLocal'],
  deploy: ['npm run ship ¦ npx vercel --prod ¦ make deploy-prod ¦ bash scripts/deploy.sh ¦ kubectl -n x apply -f y', 'fly status ¦ vercel env ls ¦ cat deploy.sh ¦ make deploy-check ¦ kubectl get deploy ¦ gcloud deploy releases list'],
  'apply-infrastructure': ['terraform -chdir=x apply ¦ pulumi up', 'terraform plan ¦ kubectl apply --dry-run=client -f x'],
  'destroy-infrastructure': ['terraform destroy ¦ terraform apply -destroy ¦ kubectl delete ns x', 'terraform plan -destroy'],
  install: ['npm ci ¦ yarn ¦ uv add x ¦ pip install -r r ¦ brew install x', 'yarn -v ¦ npm ls ¦ uv pip list ¦ yarn test'],
  'global-install': ['npm i -g x ¦ yarn global add x ¦ sudo apt-get -y install x ¦ sudo pip3 install x', 'npm i -D x ¦ npm ls -g ¦ npx x ¦ pip install x'],
  build: ['pnpm build ¦ cargo +nightly build ¦ ./gradlew assembleDebug ¦ make', 'tsc --noEmit ¦ cargo check ¦ make test'],
  lint: ['npm run lint:fix ¦ ruff check . ¦ cargo clippy', 'ruff format ¦ eslint --version'],
  typecheck: ['npx tsc --noEmit ¦ uv run mypy . ¦ pnpm type-check', 'tsc -v'],
  format: ['prettier --write . ¦ cargo fmt ¦ npm run format', 'prettier --check . ¦ cargo fmt -- --check ¦ npm run format:check ¦ npm run fmt ¦ isort -c . ¦ terraform fmt -write=false'],
  'start-server': ['npm run dev & ¦ npm start ¦ python manage.py runserver ¦ nohup npx vite ¦ python -m http.server', 'vite build ¦ npm run dev:setup ¦ curl localhost'],
  restart: ['sudo systemctl restart x ¦ docker-compose restart', 'systemctl status x'],
  kill: ['lsof -ti:1 | xargs kill -9 ¦ pkill x ¦ Stop-Process -Id 1', 'kill -0 1 ¦ kill -s 0 1 ¦ ps aux ¦ sleep 9 & P=$!; kill $P'],
  test: [
    'pytest a.py ¦ go test ./x ¦ bundle exec rspec ¦ ./mvnw clean test ¦ make test ¦ tox -e lint,py312 ¦ make unit-tests',
    'pytest --collect-only ¦ test -f x ¦ cat test.py ¦ cargo test --no-run ¦ cargo test -- --list ¦ go test -c ./x ¦ go test -list . ./... ¦ jest --init '
      + '¦ tox -e lint ¦ make build-tests ¦ make clean-test ¦ npm run test:lint ¦ ./gradlew testClasses',
  ],
  'test-all': [
    'pytest -q -n 4 ¦ pytest tests/ ¦ npm test ¦ go test ./... ¦ cargo test -- --nocapture ¦ ./gradlew test ¦ poetry run python -m pytest',
    'pytest -k x ¦ pytest tests/a.py ¦ npm test -- a.ts ¦ npm test -- -t x ¦ yarn test a ¦ npm run test:unit ¦ go test -run X ./... ¦ cargo test x '
      + '¦ mvn test -Dtest=X ¦ ./gradlew test --tests X ¦ make test T=x ¦ pytest --cov src tests/a.py ¦ cd packages/a && pytest',
  ],
  'test-e2e': ['npx playwright test ¦ npm run test:e2e ¦ pytest tests/e2e', 'npm test ¦ pytest -m "not e2e" ¦ pytest --ignore tests/e2e'],
  'update-snapshots': ['npx jest x -u ¦ npm test -- -u ¦ cargo insta accept ¦ pytest --snapshot-update', 'jest --ci ¦ git diff -u ¦ jest -runInBand'],
  migrate: ['npx prisma migrate dev ¦ bin/rails db:migrate ¦ alembic upgrade head ¦ npm run db:migrate', 'prisma migrate status ¦ rails db:migrate:status ¦ ./manage.py migrate --plan'],
  'create-migration': ['python manage.py makemigrations ¦ rails g migration X', 'python manage.py makemigrations --check'],
  'reset-database': [
    'prisma migrate reset ¦ rails db:drop ¦ python manage.py flush ¦ supabase db reset ¦ dropdb x ¦ psql -c "truncate t" ¦ psql -f drop.sql ¦ make reset-db '
      + '¦ docker compose exec -T db psql -U x <<< "DROP SCHEMA public" ¦ cat drop.sql | mysql ¦ php artisan migrate:fresh '
      + '¦ psql -c "drop table pg_temp.x, users" ¦ psql -c "drop table pg_temp.x; drop table users"',
    'prisma db push ¦ psql -c "select \'; drop table x\'" ¦ grep "DROP TABLE" drop.sql ¦ psql -c "drop table if exists pg_temp.x" '
      + '¦ psql -c "create temp table t (a int); truncate t; drop table t" ¦ sqlcmd -Q "DROP TABLE #t"',
  ],
  'write-database': [
    'psql -h x -c "UPDATE t SET a = 1" ¦ sqlite3 x.db "delete from t" ¦ redis-cli del x ¦ psql -c "begin; delete from t; commit"',
    'psql -c "select updated from t" ¦ redis-cli get x ¦ psql -c "begin; delete from t; rollback;" ¦ sqlite3 /tmp/trial/x.db "create table t(a)" '
      + '¦ mongosh --eval "db.a.findOne().name.replace(a, b)"',
  ],
  'delete-volumes': ['docker compose -f x down -v ¦ docker volume prune ¦ docker system prune -af --volumes', 'docker compose down ¦ docker run -v a:b x'],
  'recursive-delete': ['rm -fr x ¦ Remove-Item x -Recurse', 'rm -f x ¦ npm run build'],
  download: ['curl -LO https://example.com/x ¦ wget x ¦ git clone x', 'curl -o /dev/null x ¦ curl x'],
};

const actsOf = (command: string): Act[] => runs(command, place).flatMap(({ acts }) => acts);

describe.each(ACTS)('%s', (act) => {
  const [does, doesNot] = CASES[act].map((list) => list.split(' ¦ '));
  it.each(does)('is done by %s', (command) => expect(actsOf(command)).toContain(act));
  it.each(doesNot)('is not done by %s', (command) => expect(actsOf(command)).not.toContain(act));
});

it.each([
  ['git commit -m x', ['main']], ['git checkout -b x && git commit -m x', ['x']], ['git switch - && git push', undefined],
  ['git push origin HEAD', ['main']], ['git push -u origin +a:refs/heads/b c', ['b', 'c']],
  ['gh pr checkout 1 && git push', undefined], ['git branch -m x && git push origin HEAD', ['x']], ['git branch -m a b && git push', ['main']],
  ['git checkout --detach && git commit', undefined],
])('%s moves %j', (command, branches) => expect(runs(command, place).at(-1)?.branches).toEqual(branches));
