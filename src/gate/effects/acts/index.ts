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
]);

/** For these, `help` is a file's name and `-h` asks for nothing. */
const PLAIN = /^(rm|rmdir|mkdir|touch|tee|cd|cat|ls|du|df|sort|echo|printf|grep|chown|ln)$/;

/** Asks for help, a version or a dry run. */
export function isIdle(command: Command & { args: readonly string[] }): boolean {
  const { args, operands, options, program } = command;
  if (/^(echo|printf|xargs|find|eval)$/.test(program)) return false;
  const isDry = options.has('--dry-run --dryrun -dry-run --dry --what-if -WhatIf -whatif') && options.value('--dry-run') !== 'none';
  if (isDry || options.has('--help -help') || args.at(-1) === '--version' || rehearses(command)) return true;
  const [word] = operands.filter((operand) => operand !== 'run');
  return !PLAIN.test(program) && (args.at(-1) === '-h' || word === 'help' || (args.length === 1 && /^-?version$/.test(args[0] ?? '')));
}

export function withImplied(acts: readonly Act[]): Act[] {
  const all = new Set(acts);
  for (const act of all) for (const broader of IMPLIES[act] ?? []) all.add(broader);
  return [...all];
}

export function actsOf(call: Call): Act[] {
  const { scripts } = call.shell.scope;
  const acts = withImplied([...commandActs(call), ...taskActs(call), ...testActs(call), ...databaseActs(call)]);
  return acts.filter((act) => {
    // A script that clears its own output is not what a ban on `rm -rf` is about, and `test:unit` is not the whole suite.
    if (act === 'recursive-delete') return scripts.length === 0;
    if (act === 'test-all') return !scripts.some((name) => /\btest\W(?!all|ci|cov|full)/.test(name));
    return act !== 'download' || !/^(-|\/dev\/null)$/.test(call.options.value('-o --output -O --output-document') ?? '');
  });
}
