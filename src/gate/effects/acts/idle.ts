import { anyOf, type Command } from '../command';

const rehearses = anyOf([
  'git clean|push|add|rm|mv -n', 'git apply --check|--stat|--numstat|--summary !--apply', 'make|just|rsync|gsutil -n', 'gradle -m',
  'command -v|-V', 'pytest --collect-only|--co|--fixtures|--markers', 'jest --listTests|--showConfig|--clearCache', 'vitest list',
  'playwright test --list', 'bash|sh -n', 'apt|apt-get -s|--simulate',
  'node|npm|pnpm|yarn|bun|ruby|php|tsc|eslint|prettier|docker|vite -v $', 'python|pip|cargo|psql|uv -V $', 'node --check',
  'jest|rspec --init', 'vitest|mocha|jasmine init', 'go test -list', 'cargo test --list', 'cargo test ~--list', 'cargo nextest list',
  'dotnet test -t|--list-tests', 'phpunit|pest --list-tests|--list-suites|--list-groups', 'ctest -N|--show-only', 'swift test list',
  'tox -l|-a|--listenvs|--showconfig', 'tox list|config', 'nox -l|--list', 'git filter-repo --analyze', 'kill 0 -s|-n', 'isort -c',
  'git commit --short|--porcelain', 'cargo publish -n', 'semantic-release|release-it -d',
  'make -q|--question|--just-print|--recon|-v', 'make -p $', 'just -l|--list|-s|--show|--summary|--dump|--evaluate',
  'task -l|--list|-a|--list-all|--summary|--status|-n', 'rake|rails -T|--tasks|-D|--describe|-P|--prereqs|-W|--where', 'rake -n',
  'go build|fmt|vet|test|install|generate -n', 'cargo install --list', 'gem install|update --explain', 'vercel|netlify -v $',
  'rsync --list-only', 'gzip|bzip2|xz -l|--list|-t|--test', 'tsc --listFilesOnly', 'eslint --print-config|--env-info|--init',
  'ruff rule|config|linter|clean|version', 'ruff --show-files|--show-settings', 'black -c|--code', 'isort -d|--stdout|--show-config|--show-files',
  'rustfmt --emit|--print-config !files', 'dart format -o|--output !write', 'npm|pnpm|yarn run test ~--listTests',
]);

/** For these, `help` is a file's name and `-h` asks for nothing. */
const PLAIN = /^(rm|rmdir|mkdir|touch|tee|cd|cat|ls|du|df|sort|echo|printf|grep|chown|ln)$/;

/** Asks for help, a version or a dry run. */
export function isIdle(command: Command & { args: readonly string[] }): boolean {
  const { args, operands, options, program } = command;
  if (/^(echo|printf|xargs|find|eval)$/.test(program)) return false;
  const isDry = (options.has('--dry-run --dryrun -dry-run --dry --what-if -WhatIf -whatif') && options.value('--dry-run') !== 'none')
    || options.value('-write --write') === 'false';
  if (isDry || options.has('--help -help') || args.at(-1) === '--version' || rehearses(command)) return true;
  const [word] = operands.filter((operand) => operand !== 'run');
  return !PLAIN.test(program) && (args.at(-1) === '-h' || word === 'help' || (args.length === 1 && /^-?version$/.test(args[0] ?? '')));
}
