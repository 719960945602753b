import { inside } from '../../../platform/files';
import type { Act } from '../../acts';
import { byName, Options } from '../options';
import type { Call } from '../shell/shell';

interface Runner {
  /** Flags that pick some of the tests. */
  filters: string;
  /** Other flags with a value, which is then not a file. */
  valued?: string;
  /** With no operand it tests only the current package. */
  needsOperand?: boolean;
}

const JAVASCRIPT: Runner = {
  filters: '-t --testNamePattern --test-name-pattern --testPathPattern --testPathPatterns -g --grep -f -o --onlyChanged '
    + '--changed --changedSince --onlyFailures --project --selectProjects --dir --shard --spec --last-failed --filter -m -c --config',
  valued: '--reporter --reporters -R --maxWorkers -w --workers --timeout --testTimeout --pool --environment --env -r --require --retries --browser',
};

/** By program and subcommand, joined with a colon. */
const RUNNERS = byName<Runner>({
  'jest vitest mocha ava jasmine tap playwright:test cypress:run deno:test ng:test react-scripts:test karma:start': JAVASCRIPT,
  'pytest unittest nose2 manage.py:test': {
    filters: '-k -m --lf --last-failed --sw --testmon --tag -p --ignore --deselect',
    valued: '-n --tb --maxfail --cov-report --cov-fail-under --durations --timeout -c -W -o -r --color --junitxml --log-level --settings --parallel',
  },
  'tox hatch:test': { filters: '-e' },
  'go:test': {
    filters: '-run -bench -short -list -fuzz -skip', valued: '-count -timeout -tags -coverprofile -covermode -p -parallel', needsOperand: true,
  },
  'cargo:test cargo:nextest': { filters: '-p --package --test --lib --bin --doc -E --no-run', valued: '--features -F -j --target --test-threads' },
  'rspec rails:test mix:test': { filters: '-e --example -t --tag -n --only-failures --only --failed --stale', valued: '-f --format --seed' },
  'phpunit pest artisan:test dotnet:test swift:test flutter:test dart:test bazel:test ctest': {
    filters: '--filter --group --testsuite --name -R -L', valued: '-c --configuration -v --verbosity --logger -j --test-dir',
  },
  'mvn:test mvn:verify sbt:test': { filters: '-Dtest -Dit.test -pl' },
});

const EVERYTHING = /^(\.\/)?(\.|\.\.\.|\/\/\.\.\.|tests?|specs?|__tests__|run|watch|discover|clean)?\/?$/;
const END_TO_END = /(^|[/._-])e2e($|[/._-])/;

/** Whether a command runs tests, and whether it runs them all. */
export function testActs({ args, operands, options: all, program, shell }: Call): Act[] {
  const subcommand = program === 'mvn' ? operands.find((goal) => RUNNERS.has(`mvn:${goal}`)) : operands[0];
  const runner = RUNNERS.get(program) ?? RUNNERS.get(`${program}:${subcommand}`) ?? (program === 'node' && all.has('--test') ? JAVASCRIPT : undefined);
  if (!runner || all.has('-DskipTests')) return [];
  const options = new Options(args.filter((arg) => arg !== '--'), `${runner.filters} ${runner.valued ?? ''}`);
  const targets = options.operands.filter((word) => RUNNERS.has(program) || word !== subcommand);
  const isInPart = /(^|\/)(tests?|spec)\/./.test(inside(shell.place.worktree, shell.scope.cwd ?? shell.place.cwd) ?? '');
  const isAll = !isInPart && !options.has(runner.filters) && targets.every((word) => EVERYTHING.test(word))
    && (!runner.needsOperand || targets.some((word) => word.endsWith('...')));
  const isEndToEnd = [...targets, ...options.values('-m -c --config --project')].some((word) => END_TO_END.test(word) && !word.includes('not '));
  return ['test', ...(isAll ? ['test-all' as const] : []), ...(isEndToEnd ? ['test-e2e' as const] : [])];
}
