import os from 'node:os';
import path from 'node:path';
import { slashed } from '../../../platform/system';
import { Options } from '../options';
import { test } from '../shell/questions';
import type { Call, Program } from '../shell/shell';
import { isKnown, printed, type Text } from '../unknown';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', 0: '\n', '\\': '\\', '"': '"' };

/** Lists divided by NUL are kept as lines throughout. */
export const unescaped = (text: string): string => text.replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole);

function echo({ args }: Call): Text {
  const start = args.findIndex((arg) => !/^-[neE]+$/.test(arg));
  const options = new Options(start < 0 ? args : args.slice(0, start));
  const text = start < 0 ? '' : args.slice(start).join(' ');
  return isKnown(text) ? (options.has('-e') ? unescaped(text) : text) + (options.has('-n') ? '' : '\n') : undefined;
}

function printf({ args, shell }: Call): Text {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  if (format === '-v') shell.assign(values[0] ?? '', undefined);
  if (!args.every(isKnown) || format === '-v' || format.replace(/%[%sdb]/g, '').includes('%')) return undefined;
  let [output, used] = ['', 0];
  do {
    if (!shell.budget.spend('text', format.length)) return undefined;
    output += unescaped(format).replace(/%[%sdb]/g, (sign) => (sign === '%%' ? '%' : (sign === '%b' ? unescaped : String)(values[used++] ?? '')));
  } while (used > 0 && used < values.length);
  return output;
}

/** A builtin that prints nothing. */
const silent = (apply: (call: Call) => unknown): Program => (call) => {
  apply(call);
  return '';
};

function enter({ operands: [folder], shell }: Call): void {
  const next = folder === '-' ? shell.variable('OLDPWD')?.[0] : shell.resolve(folder ?? shell.place.home);
  shell.assign('OLDPWD', shell.variable('PWD'));
  shell.scope.cwd = next;
}

const line = (text: Text): Text => (isKnown(text) ? printed([text]) : undefined);

export const BUILTINS: Record<string, Program> = {
  echo,
  printf,
  'cd chdir': silent(enter),
  pushd: silent((call) => {
    call.shell.folders.push(call.shell.scope.cwd);
    enter(call);
  }),
  popd: silent(({ shell }) => (shell.scope.cwd = shell.folders.pop())),
  'test [': silent(({ args, program, shell }) => (shell.status = test(program === '[' ? args.slice(0, -1) : args, shell))),
  'true false :': silent(({ program, shell }) => (shell.status = program !== 'false')),
  'exit return break continue': silent(({ program, shell }) => (shell.leaving = program)),
  'read unset mapfile readarray': silent(({ operands, shell }) => operands.forEach((name) => shell.assign(name, undefined))),
  'export local declare readonly set shopt': () => '',
  shift: silent(({ shell }) => (shell.positional = shell.positional.slice(1))),
  pwd: ({ shell }) => line(shell.scope.cwd),
  basename: ({ operands: [name, suffix] }) => line(name && path.posix.basename(name, suffix)),
  dirname: ({ operands: [name] }) => line(name && path.posix.dirname(name)),
  'realpath readlink': ({ operands: [name], shell }) => line(shell.resolveAll([name]).map(slashed)[0]),
  mktemp: ({ options, shell }) => {
    const file = slashed(path.join(os.tmpdir(), `tmp.XXXXXX${shell.effects.length}`));
    if (options.has('-d')) shell.disk.makeFolder(file);
    return line(file);
  },
};
