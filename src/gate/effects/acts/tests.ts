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
  /** Flags with which it only compiles the tests. */
  compiles?: string;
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
    compiles: '-c',
  },
  'cargo:test cargo:nextest': {
    filters: '-p --package --test --lib --bin --doc -E', valued: '--features -F -j --target --test-threads', compiles: '--no-run',
  },
  'rspec rails:test mix:test': { filters: '-e --example -t --tag -n --only-failures --only --failed --stale', valued: '-f --format --seed' },
  'phpunit pest artisan:test dotnet:test swift:test flutter:test dart:test bazel:test ctest': {
    filters: '--filter --group --testsuite --name -R -L', valued: '-c --configuration -v --verbosity --logger -j --test-dir',
  },
  'mvn:test mvn:verify sbt:test': { filters: '-Dtest -Dit.test -pl', compiles: '-DskipTests' },
});

const EVERYTHING = /^(\.\/)?(\.|\.\.\.|\/\/\.\.\.|tests?|specs?|__tests__|run|watch|discover|clean)?\/?$/;
const NOT_TESTS = /^((lint|docs?|mypy|flake8|ruff|black|format|fmt|style|typ(es?|ing|echeck)|build|pre-commit)(,|$))+$/;
const END_TO_END = /(^|[/._-])e2e($|[/._-])/;

/** Whether a command runs tests, and whether it runs them all. */
export function testActs({ args, operands, options: all, program }: Call): Act[] {
  const subcommand = program === 'mvn' ? operands.find((goal) => RUNNERS.has(`mvn:${goal}`)) : operands[0];
  const runner = RUNNERS.get(program) ?? RUNNERS.get(`${program}:${subcommand}`) ?? (program === 'node' && all.has('--test') ? JAVASCRIPT : undefined);
  // Go's `-race` is one flag, and no bundle that holds `-c`.
  if (!runner || args.some((arg) => arg.replace(/=true$/, '') === runner.compiles)) return [];
  const options = new Options(args.filter((arg) => arg !== '--'), `${runner.filters} ${runner.valued ?? ''}`);
  if (program === 'tox' && NOT_TESTS.test(options.value('-e') ?? '')) return [];
  const targets = options.operands.filter((word) => RUNNERS.has(program) || word !== subcommand);
  const isAll = !options.has(runner.filters) && targets.every((word) => EVERYTHING.test(word))
    && (!runner.needsOperand || targets.some((word) => word.endsWith('...')));
  const isEndToEnd = [...targets, ...options.values('-m -c --config --project')].some((word) => END_TO_END.test(word) && !word.includes('not '));
  return ['test', ...(isAll ? ['test-all' as const] : []), ...(isEndToEnd ? ['test-e2e' as const] : [])];
}
