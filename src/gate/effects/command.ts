import path from 'node:path';
import { byName, Options } from './options';
import { fitsName } from './wildcard';

/** A run in one spelling, so that `npm i`, `npm add` and `npm install` compare equal. */
export interface Command {
  program: string;
  operands: string[];
  options: Options;
}

const PIP = '-r --requirement -c --constraint -e --editable -i --index-url --extra-index-url -f --find-links -t --target --prefix --python';

/** Flags that take a value, which would otherwise be mistaken for a subcommand or a package. */
const VALUED = byName({
  git: '-C -c --git-dir --work-tree',
  'git:commit git:merge git:tag git:stash git:notes': '-m --message -F --file -C -c --author --date --trailer -X --fixup --squash',
  'git:push': '-o --push-option --repo',
  'git:checkout git:switch git:restore git:worktree': '-b -B -c -C --create --orphan -s --source',
  'git:config': '-f --file -t --type --default --comment',
  'git:init': '-b --initial-branch --template',
  'git:clean': '-e --exclude',
  'git:log git:grep': '-e -S -G --grep',
  'git:apply': '-p --directory --exclude --include',
  npm: '--prefix -C -w --workspace --registry --tag --omit --include --loglevel --otp --access -m --message --preid --cache',
  pnpm: '-C --dir -F --filter --registry --reporter --tag --package',
  'yarn bun': '--cwd --filter --registry --tag --new-version',
  'pip pipx pipenv': `${PIP} --only-binary --no-binary --trusted-host --timeout --cache-dir --upgrade-strategy`,
  uv: `${PIP} -p --project --directory --package --group --extra --optional --with --index --env-file -P --upgrade-package --from --tag --branch --rev`,
  'poetry pdm': '-C --directory -G --group -E --extras --source --with --without --only --python',
  'conda mamba micromamba': '-n --name -p --prefix -c --channel -f --file',
  cargo: '-p --package -F --features --manifest-path --git --path --branch --tag --rev --rename --target '
    + '--vers --version --precise --registry -j --color',
  go: '-C -tags -o -run -bench -count -timeout -coverprofile -cpuprofile -p -parallel -ldflags -skip -coverpkg -covermode',
  'gem bundle': '-v --version -g --group --source --path -i --install-dir',
  composer: '-d --working-dir',
  dotnet: '-v --version -f --framework -s --source -c --configuration --filter --logger --project',
  'docker podman': '--file -p --project-name --profile --env-file --context -H --project-directory',
  'kubectl oc helm': '-n --namespace --context --kube-context --kubeconfig -f --filename -o -l -c',
  'aws gcloud az': '--profile --region --project --output --endpoint-url --filter --query --format',
  'gh glab': '-R --repo -t --title -b --body -X --method -f -F',
  dbt: '-s --select --exclude -t --target --profile --vars',
  'make just task': '-C --directory -f --file -d',
  'mvn': '-pl -f -P -T -s',
  gradle: '-x --exclude-task -p --tests',
  vite: '--port --host -m --mode -c --config --base',
  'alembic': '-c --config -n -m -x',
  'redis-cli': '-h -p -n -a -u -s --user --pass',
  wget: '-O --output-document -P --directory-prefix -a -A -B -D -e -i -I -l -o -Q -R -t -T -U -w -X',
  curl: '-o --output --output-dir --request --header --data --max-time -A -b -c -C -d -D -e -E -F -H -K -m -P -Q -r -t -T -u -U -w -x -X -y -Y -z',
});

const PROGRAMS = byName({
  mvnw: 'mvn', gradlew: 'gradle', 'py.test': 'pytest', py: 'python', nodejs: 'node', gsed: 'sed', gmake: 'make', flyctl: 'fly',
  'django-admin': 'manage.py',
});

const SUBCOMMANDS = byName({
  'npm:i npm:add npm:in pnpm:i bun:i composer:i': 'install',
  'npm:un npm:rm npm:r npm:remove': 'uninstall',
  'pnpm:rm pnpm:un pnpm:uninstall bun:rm bun:uninstall cargo:rm': 'remove',
  'npm:up npm:upgrade pnpm:up pnpm:upgrade yarn:up yarn:upgrade composer:upgrade': 'update',
  'npm:t npm:tst pnpm:t cargo:t': 'test',
  'npm:run-script pnpm:run-script composer:run-script cargo:r': 'run',
  'npm:x': 'exec',
  'bun:a git:stage': 'add',
  'cargo:b': 'build',
  'rails:s': 'server',
  'rails:g': 'generate',
  'redis-cli:FLUSHALL': 'flushall',
  'redis-cli:FLUSHDB': 'flushdb',
  'chmod:a+rwx chmod:a=rwx chmod:ugo+rwx chmod:ugo=rwx': '777',
});

/** What a package manager does itself. Any other word is the name of a script. */
const BUILT_IN = new Set(('install add remove update run exec dlx x create init publish pack link unlink list ls why outdated audit info view config '
  + 'global workspace workspaces version pkg pm store cache dedupe prune rebuild patch npm set import bin root help ci search').split(' '));

export const isScriptRunner = (program: string): boolean => ['npm', 'pnpm', 'yarn', 'bun'].includes(program);

/** The name alone: no folder, no `.exe`, and `pip` for `pip3.12`. */
export function programOf(word: string): string {
  const name = path.win32.basename(word).replace(/\.(exe|cmd|bat)$/i, '').replace(/^(pip|python)[\d.]+$/, '$1');
  return PROGRAMS.get(name) ?? name;
}

/** The flags of git and of compose end at the subcommand, and mean something else after it. */
function optionsOf(program: string, args: readonly string[]): Options {
  const general = VALUED.get(program) ?? '';
  const [first = '', ...rest] = new Options(args, general, true).operands;
  if (first === 'compose') return new Options([first, ...new Options(rest, `${general} -f`, true).operands], general);
  return program === 'git' && first ? new Options([first, ...rest], VALUED.get(`git:${first}`)) : new Options(args, general);
}

export function commandOf(word: string, args: readonly string[]): Command {
  const program = programOf(word);
  if (program === 'docker-compose' || program === 'podman-compose') return commandOf(program.replace('-compose', ''), ['compose', ...args]);
  const options = optionsOf(program, args);
  const operands = options.operands.filter((operand, index) => index > 0 || !/^\+\w/.test(operand));
  const subcommand = SUBCOMMANDS.get(`${program}:${operands[0]}`) ?? operands[0];
  if (subcommand === undefined) return { program, operands, options };
  const isScript = program === 'npm' ? ['test', 'start', 'stop', 'restart'].includes(subcommand) : isScriptRunner(program) && !BUILT_IN.has(subcommand);
  return { program, operands: [...(isScript ? ['run'] : []), subcommand, ...operands.slice(1)], options };
}

function fitsPattern({ operands, options }: Command, words: readonly string[]): boolean {
  let at = 0;
  return words.every((word) => {
    if (word === '$') return at >= operands.length;
    const choices = word.replace(/^[!~]/, '').split('|');
    const named = (operand?: string): boolean => operand !== undefined && choices.some((choice) => fitsName(operand, choice));
    if (!/^[!~-]/.test(word)) return named(operands[at++]);
    return word.startsWith('!') !== (options.has(choices.join(' ')) || operands.slice(at).some(named));
  });
}

/**
 * Looks commands up by patterns such as `git|jj push -f|--force !--dry-run`: the program, then its first operands in order.
 * A flag or a `~word` may be anywhere after those, a `!word` nowhere, and `$` allows no further operand.
 */
export function lookup<Key extends string>(rows: Partial<Record<Key, readonly string[]>>): (command: Command) => Key[] {
  const patterns = new Map<string, { key: Key; words: string[] }[]>();
  for (const key of Object.keys(rows) as Key[]) {
    for (const [programs = '', ...words] of (rows[key] ?? []).map((row) => row.split(' '))) {
      for (const program of programs.split('|')) patterns.set(program, [...patterns.get(program) ?? [], { key, words }]);
    }
  }
  return (command) => [...new Set(patterns.get(command.program)?.filter(({ words }) => fitsPattern(command, words)).map(({ key }) => key))];
}

export function anyOf(rows: readonly string[]): (command: Command) => boolean {
  const find = lookup({ rows });
  return (command) => find(command).length > 0;
}
