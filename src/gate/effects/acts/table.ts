import type { Act } from '../../acts';

const JS = 'npm|pnpm|yarn|bun';
const DOCKER = 'docker|podman';
const TERRAFORM = 'terraform|tofu|terragrunt';
const RAILS = 'rails|rake';
const LISTS = '!-l|--list|--contains|--no-contains|--merged|--no-merged|--points-at|--sort|--format';

/** Which commands do which act, in the patterns of `lookup`. Test runners, SQL and named tasks have tables of their own. */
export const COMMANDS: Partial<Record<Act, string[]>> = {
  'git-write': [
    'git rm|mv|reset|revert|cherry-pick|am|init|restore|checkout|clean|update-ref|update-index', 'git stash pop|apply|drop|clear',
    'git worktree add|remove|prune|move', 'git remote add|remove|rm|rename|set-url', 'git branch -m|-M|--move|-u|-f', 'git tag -d|--delete',
    'git submodule add|update|deinit',
  ],
  stage: ['git add', 'git commit -a|--all'],
  'stage-all': ['git add -A|--all $', 'git add ~.|./|:/|\\*'],
  commit: ['git commit', 'git revert|cherry-pick !-n|--no-commit|--abort|--quit', 'jj commit', 'hg|svn commit|ci', 'cz commit'],
  amend: ['git commit --amend'],
  push: ['git push', 'git subtree push', 'jj git push', 'hg push', 'gt submit'],
  'force-push': ['git push -f|--force|--force-with-lease|--mirror', 'git push ~+*'],
  pull: ['git|hg pull'],
  rebase: ['git rebase !--abort|--quit|--show-current-patch', 'git pull -r|--rebase', 'gh pr merge -r|--rebase'],
  merge: ['git merge !--abort|--quit', 'gh pr merge', 'glab mr merge'],
  'rewrite-history': [
    'git rebase !--abort|--quit|--show-current-patch', 'git filter-branch|filter-repo', 'git-filter-repo|bfg', 'git reset *~*|*^ $',
  ],
  'hard-reset': ['git reset --hard'],
  'discard-changes': [
    'git reset --hard', 'git restore !--staged|-S', 'git restore --worktree|-W', 'git checkout|switch -f|--force|--discard-changes',
    'git clean -f|--force', 'git stash drop|clear',
  ],
  stash: ['git stash $', 'git stash !list|show|pop|apply|drop|clear|branch|create'],
  'switch-branch': ['git switch', 'gh pr checkout'],
  'create-branch': [
    'git checkout -b|-B|--orphan', 'git switch -c|-C|--create|--orphan', 'git worktree add -b|-B',
    `git branch * ${LISTS} !-a|--all|-r|--remotes|-v|--show-current|-d|-D|--delete|-m|-M|--move|-u|--set-upstream-to|--unset-upstream|--edit-description`,
  ],
  'delete-branch': ['git branch -d|-D|--delete', 'git push -d|--delete', 'git push ~:?*', 'gh pr merge|close -d|--delete-branch'],
  tag: [`git tag * ${LISTS} !-d|--delete|-v|--verify|-n`, 'gh release create'],
  'skip-hooks': [
    'git commit|push|merge|rebase|am --no-verify', 'git commit -n !-u|-S', 'git config core.hooksPath *', 'pre-commit|lefthook|husky uninstall',
  ],
  'git-config': [
    'git config *.* * !--get|--get-all|--get-regexp|--get-urlmatch|-l|--list|-f|--file', 'git config set|unset|edit',
    'git config --unset|--unset-all|-e|--edit|--remove-section',
  ],
  'open-pr': ['gh pr create|new', 'glab mr create|new', 'hub pull-request', 'az repos pr create', 'gt submit'],
  'merge-pr': ['gh pr merge !--disable-auto', 'glab mr merge|accept'],
  publish: [
    `${JS}|cargo|poetry|uv|pdm|hatch|flit|lerna|changeset|vsce|ovsx|deno|jsr publish`, 'yarn npm publish', 'dart|flutter pub publish',
    'twine upload', 'setup.py ~upload', `gem|helm|${DOCKER} push`, 'dotnet nuget push', 'nuget push', `${DOCKER} image|compose push`,
    `${DOCKER} build|buildx --push`, 'gh release create|upload', 'semantic-release|release-it|np', 'goreleaser release !--snapshot',
    'mvn ~deploy|release:perform', 'mix hex.publish', 'gradle ~publish|publishPlugins', 'pod trunk push',
  ],
  deploy: [
    'fly|netlify|firebase|wrangler|serverless|sls|cdk|sam|sst|eb|kamal|dokku|vercel|deployctl|surge deploy', 'vercel $',
    'vercel promote|redeploy', 'wrangler publish', 'wrangler pages|versions deploy', 'railway up', 'cap * deploy', 'gcloud * deploy',
    'gcloud beta|alpha * deploy', 'az * deploy|up', 'amplify publish|push', 'kubectl|oc apply|replace', 'kubectl set image',
    'helm install|upgrade', 'supabase functions deploy', 'git push heroku|dokku', 'gh-pages', 'heroku container:release',
    'aws * deploy|update-function-code|update-service|create-deployment', 'docker stack deploy', 'mkdocs gh-deploy', 'skaffold run|deploy',
    'argocd app sync', 'eas submit|update', 'gh workflow run *deploy*', 'ansible-playbook ~*deploy* !--check|--syntax-check',
  ],
  'apply-infrastructure': [
    `${TERRAFORM} apply`, 'terragrunt run-all apply', 'pulumi up|update', 'cdk|cdktf|sam deploy', 'helm install|upgrade|rollback',
    'helmfile apply|sync', 'kubectl|oc apply|create|replace|patch|scale|edit|set', 'aws cloudformation deploy|create-stack|update-stack',
    'az deployment * create', 'ansible-playbook !--check|-C|--syntax-check|--list-tasks|--list-hosts',
  ],
  'destroy-infrastructure': [
    `${TERRAFORM}|pulumi|cdk|cdktf|helmfile destroy`, `${TERRAFORM} apply -destroy`, 'terragrunt run-all destroy',
    'kubectl|oc|eksctl|sam delete', 'helm uninstall|delete', 'aws * delete-*|terminate-*|rb', 'gcloud|az|doctl ~delete',
    'serverless|sls remove', 'fly ~destroy', 'heroku apps:destroy',
  ],
  install: [
    `${JS} install|add|ci`, 'yarn $', 'yarn global add',
    'pip|pipx|pipenv|poetry|pdm|conda|mamba|micromamba|gem|bundle|composer|cargo|go|pod install',
    'uv|poetry|pdm|pipenv|cargo|bundle|pixi|deno add|sync', 'uv pip|tool install|sync', 'go get', 'bundle $', 'composer require',
    'composer global require', 'dotnet add ~package', 'dotnet package add', 'dotnet tool install', 'dart|flutter pub add|get',
    'mix deps.get', 'playwright|expo install', 'pnpm|yarn workspace * add',
  ],
  'global-install': [
    `${JS} install|add|update -g|--global`, 'npm install --location', 'yarn global add', 'pipx|cargo|gem install', 'go install *@*',
    'uv tool install', 'pip install --user|--break-system-packages', 'sudo pip* install', 'uv pip install --system',
    'composer global require', 'dotnet tool install -g|--global',
    'brew|apt|apt-get|dnf|yum|zypper|snap|choco|winget|scoop|port|volta install', 'apk add', 'pacman -S !-s|-i',
  ],
  build: [
    `cargo|go|dotnet|swift|vite|next|nuxt|nuxi|astro|ng|nest|gatsby|remix|parcel|react-scripts|flutter|bazel|zig|uv|poetry|hatch|jekyll|mkdocs|eas build`,
    `${DOCKER} build`, `${DOCKER} compose|buildx build`, `${DOCKER} compose up --build`, 'tsc !--noEmit|--init|--showConfig',
    'webpack !serve', 'javac|rollup|esbuild|tsup|xcodebuild|msbuild|ninja|build', 'make $', 'make all', 'cmake --build',
    'mvn ~package|install|compile|verify', 'gradle ~assemble*', 'mix|sbt compile',
  ],
  lint: [
    'eslint|oxlint|stylelint|pylint|flake8|rubocop|standardrb|shellcheck|hadolint|markdownlint|yamllint|staticcheck|phpcs|ktlint|swiftlint|tflint',
    'ruff !format', 'biome lint|check|ci', 'golangci-lint|pre-commit run', 'cargo clippy', 'go vet', 'next|ng|deno|buf lint', 'mix credo',
    'mvn ~checkstyle:check|pmd:check|spotbugs:check', 'gradle ~checkstyle*|pmd*|spotbugs*|ktlintCheck|detekt',
  ],
  typecheck: [
    'tsc|vue-tsc|tsgo !--init|--showConfig', 'mypy|pyright|basedpyright|svelte-check', 'cargo|deno|ty|flow|astro check', 'phpstan|psalm',
    'srb tc', 'javac',
  ],
  format: [
    'prettier -w|--write', 'biome format|check --write|--fix|--apply', 'black|isort|rustfmt !--check|--check-only|--diff',
    'gofmt|goimports|gofumpt|shfmt -w', `ruff|dotnet|dart|mix format !--check|--diff|--verify-no-changes|--check-formatted`,
    `cargo|go|deno|dprint|zig|${TERRAFORM} fmt !--check|-check`, 'clang-format|autopep8|yapf -i|--in-place', 'php-cs-fixer fix',
    'pint !--test', 'mvn|gradle ~spotless:apply|spotlessApply',
  ],
  'start-server': [
    'vite $', 'vite|next|nuxt|nuxi|astro|remix|wrangler|netlify|vercel|fastapi|expo|react-scripts|nest|storybook dev|start|serve|preview',
    'ng|webpack|jekyll|mkdocs|hugo|artisan|vue-cli-service serve|server', 'manage.py runserver*', 'flask|fastapi|streamlit ~run',
    'rails server', 'uvicorn|gunicorn|hypercorn|daphne|puma|nodemon|http-server|live-server|serve|http.server|webpack-dev-server|air',
    'php -S', 'mix phx.server', 'gatsby develop', 'mvn ~spring-boot:run', 'gradle ~bootRun', 'dotnet watch', 'pm2|foreman start',
    'node|tsx|ts-node|python server.??|*/server.??|server.mjs $',
  ],
  restart: [
    `systemctl|pm2|supervisorctl|heroku|${DOCKER} restart|reload`, 'service * restart|reload', `${DOCKER} compose|container restart`,
    'brew services restart', 'kubectl rollout restart', 'nginx ~reload', 'reboot', 'pg_ctl ~restart', 'fly * restart',
  ],
  kill: [
    'kill !-0|-l|%*', 'pkill|killall|taskkill|kill-port|fkill|stop-process !-0', 'fuser -k', `${DOCKER} kill|stop`,
    `${DOCKER} compose kill|stop`, 'pm2 kill|stop|delete', 'systemctl stop|kill', 'tmux kill-*',
  ],
  'test-e2e': ['playwright|detox|maestro test', 'cypress run|open', 'ng e2e', 'wdio|nightwatch|testcafe|protractor', 'rails test:system'],
  'update-snapshots': [
    'jest|vitest|playwright|ava|react-scripts -u|--update|--updateSnapshot|--update-snapshot|--update-snapshots',
    `${JS} run test* -u|--updateSnapshot|--update`, `${JS} run test* ~-u|--updateSnapshot|--update|--update-snapshots`,
    'pytest --snapshot-update|--force-regen|--inline-snapshot', 'go test -update', 'cargo insta accept|approve', 'cargo insta test --accept',
    'flutter test --update-goldens', 'node --test-update-snapshots',
  ],
  migrate: [
    'prisma migrate dev|deploy|reset !--create-only', 'prisma db push', 'manage.py migrate !--plan|--check|--list',
    'alembic upgrade|downgrade !--sql', `${RAILS} ~db:migrate|db:migrate:up|db:migrate:down|db:migrate:redo|db:rollback|db:prepare`,
    'flask db upgrade|downgrade', 'knex migrate:latest|migrate:up|migrate:down|migrate:rollback',
    'sequelize|sequelize-cli db:migrate|db:migrate:undo*', 'drizzle-kit migrate|push*', 'typeorm ~migration:run|migration:revert',
    'artisan migrate|migrate:rollback|migrate:fresh|migrate:refresh !--pretend', 'mix ecto.migrate|ecto.rollback', 'flyway ~migrate',
    'liquibase ~update', 'goose|migrate|dbmate ~up|down !create|new', 'diesel|sqlx migration|migrate run|revert|redo', 'supabase db push',
    'supabase migration up', 'dotnet ef database update', 'atlas migrate|schema apply', 'console doctrine:migrations:migrate',
    'wrangler d1 migrations apply',
  ],
  'create-migration': [
    'prisma migrate dev --name|-n|--create-only', 'manage.py makemigrations !--check', 'alembic revision', 'flask db migrate|revision',
    'rails generate migration|model|scaffold', 'knex migrate:make', 'sequelize|sequelize-cli|typeorm migration:generate|migration:create',
    'drizzle-kit generate*', 'artisan make:migration', 'mix ecto.gen.migration', 'goose|migrate|dbmate ~create|new', 'supabase migration new',
    'diesel|sqlx migration|migrate generate|add', 'dotnet ef migrations add', 'atlas migrate diff|new',
  ],
  'reset-database': [
    'prisma migrate reset', 'prisma db push --force-reset',
    `${RAILS} ~db:reset|db:drop*|db:purge|db:schema:load|db:migrate:reset|db:truncate_all|db:seed:replant`, 'manage.py flush|reset_db',
    'supabase db reset', 'dropdb', 'mysqladmin ~drop', 'artisan migrate:fresh|migrate:refresh|migrate:reset|db:wipe',
    'mix ecto.reset|ecto.drop', 'sequelize|sequelize-cli db:drop|db:migrate:undo:all', 'typeorm ~schema:drop', 'flyway ~clean',
    'alembic downgrade base', 'diesel|sqlx database|db reset|drop', 'dbmate|migrate ~drop', 'dotnet ef database drop', 'heroku pg:reset',
    'console doctrine:database:drop', 'knex migrate:rollback --all',
  ],
  'write-database': [
    'prisma db seed', `${RAILS}|artisan|sequelize|sequelize-cli ~db:seed*`, 'manage.py loaddata', 'knex seed:run', 'pg_restore !-l|--list',
    'mongorestore|mongoimport',
  ],
  'delete-volumes': [
    `${DOCKER} compose down|rm -v|--volumes`, `${DOCKER} volume rm|remove|prune`, `${DOCKER} system prune --volumes`,
    `${DOCKER} rm -v|--volumes`, 'kubectl delete pvc*|pv|persistentvolume*', 'supabase stop --no-backup',
  ],
  'recursive-delete': ['rm -r|-R|--recursive', 'rimraf', 'remove-item -Recurse|-recurse|-r'],
  download: [
    'curl -o|-O|--output|--remote-name', 'wget !--spider', 'git clone', 'gh repo clone', 'aria2c|gdown|yt-dlp',
    'huggingface-cli|hf|pip download', 'kaggle|gh * download', 'ollama pull', `${DOCKER} pull`, 'invoke-webrequest -OutFile|-outfile',
  ],
};

/** An act that is also a broader one. */
export const IMPLIES: Partial<Record<Act, Act[]>> = {
  ...Object.fromEntries(([
    'stage', 'commit', 'push', 'pull', 'rebase', 'merge', 'discard-changes', 'stash', 'switch-branch', 'create-branch', 'delete-branch',
    'tag', 'git-config',
  ] satisfies Act[]).map((act) => [act, ['git-write']])),
  amend: ['rewrite-history'],
  'force-push': ['rewrite-history'],
  'rewrite-history': ['git-write'],
  'global-install': ['install'],
  'test-all': ['test'],
  'test-e2e': ['test'],
  migrate: ['write-database'],
  'reset-database': ['write-database'],
};
