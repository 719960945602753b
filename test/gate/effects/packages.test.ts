import { expect, it } from 'vitest';
import { find } from '../../../src/gate/checks/dependency';
import { changes, checkTester, effects, project } from './tester';

const place = project({
  'package.json': '{"dependencies":{"react":"^18.2.0"}}', 'package-lock.json': '{}', 'packages/web/package.json': '{}',
  'py/pyproject.toml': '[project]\ndependencies = ["Flask_Login==0.6"]\n', 'rs/Cargo.toml': '[dependencies]\ntime = "0.3"\n', 'go/go.mod': 'module m\n',
});

it.each([
  ['npm i zod@3 @scope/x@^1', 'add zod, add @scope/x'], ['pnpm add -D vitest', 'add vitest dev'], ['yarn workspace web add zod', 'add zod'], ['bun a -d x', 'add x dev'],
  ['npm install', ''], ['npm ci', ''], ['npm i react', ''], ['npm i react@18', ''], ['npm i ./local x.tgz', ''], ['npm i -g zod', ''], ['npm i zod --dry-run', ''],
  ['npm i react@19', 'upgrade react'], ['npm i react@latest', 'upgrade react'], ['npm update', 'upgrade *'], ['npx npm-check-updates -u', 'upgrade *'],
  ['yarn upgrade react', 'upgrade react'], ['npm rm react', 'remove react'], ['npm view zod', ''], ['npm audit', ''], ['npm run add zod', ''],
  ['python3 -m pip install "uvicorn[standard]>=0.2" -i https://example.com', 'add uvicorn'], ['pip install -r r.txt -e .', ''], ['pip install -U pip', ''],
  ['cd py; pip3 install flask-login', ''], ['cd py; pip install -U flask-login', 'upgrade flask-login'], ['pip uninstall -y x', 'remove x'],
  ['uv add --dev ruff', 'add ruff dev'], ['uv pip install x', 'add x'], ['uv sync', ''], ['uv lock -P x', 'upgrade x'], ['poetry add -G test x', 'add x dev'],
  ['pipenv install x', 'add x'], ['conda install -c conda-forge numpy=1.2', 'add numpy'],
  ['go get gorm.io/gorm@v1', 'add gorm.io/gorm'], ['go get -u ./...', 'upgrade *'], ['go get ./...', ''], ['go mod tidy', ''],
  ['cargo add serde -F derive', 'add serde'], ['cargo update -p time', 'upgrade time'], ['cargo remove time', 'remove time'],
  ['gem install rails -v 7', 'add rails'], ['bundle add pry --group test', 'add pry dev'], ['bundle install', ''],
  ['composer require a/b:^2', 'add a/b'], ['dotnet add App.csproj package Dapper', 'add Dapper'], ['dotnet add reference x', ''], ['dotnet package list', ''],
  ['docker compose exec web npm i zod', ''], ['cd /tmp/trial && npm i zod', ''],
  ['npm install --only production', ''], ['pip install --progress-bar off -r r.txt', ''], ['pnpm i --store-dir x zod', 'add zod'],
  ['npm i --save-exact zod', 'add zod'], ['npm i --legacy-peer-deps zod', 'add zod'], ['pip install --no-cache-dir x', 'add x'],
  ['/tmp/trial/bin/pip install x', ''], ['pip install --target /tmp/trial x', ''], ['.venv/bin/pip install x', 'add x'],
  ['ncu -u zod', 'upgrade zod'], ['ncu -u --reject react', ''], ['npx expo install expo-camera', 'add expo-camera'], ['deno add npm:chalk', 'add chalk'],
])('%s changes the dependencies by "%s"', (command, expected) => {
  const found = effects(command, place).filter((effect) => effect.kind === 'dependency');
  expect(found.map(({ op, name, dev }) => `${op} ${name}${dev ? ' dev' : ''}`).join(', ')).toBe(expected);
});

it.each([
  ['npm i zod', '~package-lock.json* ~package.json*'], ['npm i', ''], ['npm i --no-save zod', ''], ['pip install x', ''],
  ['npm i -w web zod', '~package-lock.json* ~packages/web/package.json*'], ['npm i -w elsewhere zod', ''],
  ['cd go && go mod edit -go=1.22', '~go/go.mod*'], ['cd go && go mod edit -json', ''],
  ['cd rs && cargo update', '+rs/Cargo.lock*'], ['uv --directory py add x', '~py/pyproject.toml* +py/uv.lock*'],
])('%s writes "%s"', (command, expected) => expect(changes(command, place)).toBe(expected));

checkTester(find, place)({ kind: 'dependency', op: 'upgrade', names: ['react'] }, {
  sentBack: [['npm update', { name: 'react' }], ['pnpm -r update', { name: 'react' }]],
  allowed: ['cd rs && cargo update', 'cd py && uv lock --upgrade'],
});
