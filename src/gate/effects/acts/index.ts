import { inside } from '../../../platform/files';
import type { Act } from '../../acts';
import { anyOf, type Command, lookup } from '../command';
import type { Call } from '../shell/shell';
import { databaseActs } from './sql';
import { COMMANDS, IMPLIES } from './table';
import { taskActs } from './tasks';
import { testActs } from './tests';

const commandActs = lookup(COMMANDS);

const rehearses = anyOf([
  'git clean|push|add|rm|mv -n', 'git apply --check|--stat|--numstat|--summary !--apply', 'make|just|rsync|gsutil -n', 'gradle -m',
  'command -v|-V', 'pytest --collect-only|--co|--fixtures|--markers', 'jest --listTests|--showConfig|--clearCache', 'vitest list',
  'playwright test --list', 'bash|sh -n', 'apt|apt-get -s|--simulate',
  'node|npm|pnpm|yarn|bun|ruby|php|tsc|eslint|prettier|docker|vite -v $', 'python|pip|cargo|psql|uv -V $', 'node --check',
  'jest|rspec --init', 'vitest|mocha|jasmine init', 'go test -list', 'cargo test --list', 'cargo test ~--list', 'cargo nextest list',
  'dotnet test -t|--list-tests', 'phpunit|pest --list-tests|--list-suites|--list-groups', 'ctest -N|--show-only', 'swift test list',
  'tox -l|-a|--listenvs|--showconfig', 'tox list|config', 'nox -l|--list', 'git filter-repo --analyze', 'kill 0 -s|-n', 'isort -c',
  'git commit --short|--porcelain', 'cargo publish -n', 'semantic-release|release-it -d',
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

export function withImplied(acts: readonly Act[]): Act[] {
  const all = new Set(acts);
  for (const act of all) for (const broader of IMPLIES[act] ?? []) all.add(broader);
  return [...all];
}

/** A folder that holds only some of the tests: one member of a workspace, or one group of tests. */
const PART = /^(packages|apps|crates|services|libs|modules)\/.|(^|\/)(tests?|spec)\/./;

export function actsOf(call: Call): Act[] {
  const { place, scope: { cwd = place.cwd, scripts } } = call.shell;
  const acts = withImplied([...commandActs(call), ...taskActs(call), ...testActs(call), ...databaseActs(call)]);
  return acts.filter((act) => {
    // A script that clears its own output is not what a ban on `rm -rf` is about, and `test:unit` is not the whole suite.
    if (act === 'recursive-delete') return scripts.length === 0;
    if (act === 'test-all') return !PART.test(inside(place.worktree, cwd) ?? '') && !scripts.some((name) => /\btest\W(?!all|ci|cov|full)/.test(name));
    return act !== 'download' || !/^(-|\/dev\/null)$/.test(call.options.value('-o --output -O --output-document') ?? '');
  });
}
