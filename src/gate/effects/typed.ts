import path from 'node:path';
import type { RunEffect } from '../effect';
import { perObject } from '../memo';
import { runsTasks } from './acts/tasks';
import { type Command, commandOf } from './command';
import { byName } from './options';

/** Spellings of one flag: for every program, or for the commands that begin so. */
const SPELLINGS: (readonly [string, string])[] = [
  ['', '-f --force'], ['', '-y --yes'], ['rm', '-r -R --recursive'], ['cp', '-r -R --recursive'], ['chmod', '-R --recursive'], ['sed', '-i --in-place'],
  ['git add', '-A --all'], ['git add', '-u --update'], ['git commit', '-a --all'], ['git commit', '-n --no-verify'], ['git rebase', '-i --interactive'],
  ['git push', '-d --delete'], ['git pull', '-r --rebase'], ['docker', '-v --volumes'], ['docker', '-a --all'], ['prettier', '-w --write'],
  ['jest', '-u --updateSnapshot --update-snapshot'], ['vitest', '-u --update'], ['pip', '-U --upgrade'], ['terraform', '-auto-approve --auto-approve'],
  ...['npm', 'pnpm', 'bun'].flatMap((program) => [[program, '-g --global'], [program, '-D --save-dev']] as const),
];

/** To these, a word that looks like a flag may be only text. */
const HANDLES_TEXT = /^(echo|printf|grep|egrep|rg|ag|sed|awk|man|find|xargs|eval|bash|sh|zsh)$/;
/** Whoever bans a flag alone, such as `--force`, does not mean these. */
const FILE_UTILITIES = /^(rm|cp|mv|ln)$/;

function hasFlag({ program, operands, options }: Command, flag: string, named: boolean): boolean {
  const start = `${program} ${operands[0] ?? ''} `;
  // Alone, `--force` does not stand for every program's `-f`.
  const isForced = named || /^git (push|add|clean|checkout) /.test(start);
  const spellings = SPELLINGS.find(([prefix, flags]) => (prefix ? start.startsWith(`${prefix} `) : isForced) && flags.split(' ').includes(flag));
  return options.has(spellings?.[1] ?? flag);
}

/** Subcommands that people name without their program. */
const OWNERS = byName({ 'flushall flushdb': 'redis-cli', 'clippy': 'cargo' });

/** One spelling of a path, and of a mode: `0777` is `777`. */
const plain = (word: string): string => path.posix.normalize(word).replace(/(?<=.)\/$|^0(?=[0-7]{3}$)/, '');

export const commandOfRun = perObject(({ program, args }: RunEffect): Command => commandOf(program, args));
export const commandOfWords = perObject(([first = '', ...rest]: readonly string[]): Command => commandOf(first, rest));

/** Whether a run is the command that a person typed: the same program and subcommands, and at least those flags. */
export function isRunOf(words: readonly string[], run: RunEffect): boolean {
  // A task, whichever program runs it.
  if (words[0] === '*') return !HANDLES_TEXT.test(run.program) && !/^(git|gh|cat|ls)$/.test(run.program) && run.args.includes(words[1] ?? '');
  if (OWNERS.get(words[0]?.toLowerCase() ?? '') === run.program) return isRunOf([run.program, ...words], run);
  const named = !words[0]?.startsWith('-');
  const [typed, actual] = [named ? commandOfWords(words) : commandOf(run.program, words), commandOfRun(run)];
  if (typed.program !== actual.program || (!named && (run.wraps || HANDLES_TEXT.test(run.program) || FILE_UTILITIES.test(run.program)))) return false;
  // A bundle such as `-rf` is its letters; a long flag with one dash is itself.
  const flags = typed.options.names().filter((flag) => !/^-\w{2,4}$/.test(flag));
  const sameValues = (flag: string): boolean => typed.options.values(flag).every((value) => actual.options.values(flag).includes(value));
  const fitsFlags = (!words.includes('--') || run.args.includes('--')) && flags.every((flag) => hasFlag(actual, flag, named) && sameValues(flag));
  const operands = actual.operands.map(plain);
  // Subcommands come first; targets and files may come in any place, and a namespace after its flag.
  const takesTargets = runsTasks(actual) || /^(rm|chmod|kill|pkill|killall|cat|pytest)$/.test(actual.program);
  const leading = takesTargets ? 0 : /^(run|compose)$/.test(operands[0] ?? '') ? 2 : 1;
  const isTarget = (word: string): boolean => ['-n', '--namespace', '--context'].some((flag) => actual.options.values(flag).includes(word));
  let at = 0;
  return fitsFlags && typed.operands.map(plain).every((word, index) => {
    at = operands.findIndex((operand, position) => position >= at && (operand === word || operand.startsWith(`${word}@`))) + 1;
    return index < leading ? at === index + 1 : at > 0 || isTarget(word);
  });
}
