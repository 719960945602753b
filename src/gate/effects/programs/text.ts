import { Options } from '../options';
import type { Call, Program } from '../shell/shell';
import { linesOf, printed } from '../unknown';
import { filter, sed } from './sed';

const unforeseen = (): undefined => undefined;

/** An editor of data whose first operand is its expression. */
const inPlaceWith = (flags: string, valued = ''): Program => (call) => {
  const options = new Options(call.args, valued);
  const operands = options.operands.filter((word, index) => index > 0 || !/^(e|eval|ea|eval-all)$/.test(word));
  if (options.has(flags)) filter(call, operands.slice(options.has('-f') ? 0 : 1), true, unforeseen);
};

/** `print … > "file"` or `>> variable`, as a whole statement, which a comparison is not. */
const PRINTS_TO = /(?:[{;)\n]|\belse)\s{0,40}printf?\b(?:"(?:\\.|[^"\\])*"|\([^()]*\)|[^;{}"()>\n]){0,200}>>? ?(?:"([^"]+)"|(\w+))\s{0,40}(?=[;}\n])/g;

function awk(call: Call): void {
  const { args, shell } = call;
  const options = new Options(args, '-i -v -F -f');
  if (args.includes('inplace')) inPlaceWith('-i', '-i -v -F -f')(call);
  const given = (variable?: string) => options.values('-v').find((each) => each.startsWith(`${variable}=`))?.replace(/^\w+=/, '');
  const names = Array.from((options.operands[0] ?? '').matchAll(PRINTS_TO), ([, name, variable]) => name ?? given(variable));
  for (const file of shell.resolveAll(names)) shell.disk.write(file, undefined);
}

function jupyter(call: Call): void {
  const options = new Options(call.args, '--to --output --output-dir --template --config');
  const inPlace = options.has('--inplace --clear-output') && !options.has('--stdout --output --output-dir');
  if (inPlace) filter(call, options.operands.filter((name) => name.endsWith('.ipynb')), true, unforeseen);
}

/** Programs that turn text into text. */
export const TEXT: Record<string, Program> = {
  sed,
  'awk gawk mawk': awk,
  'jupyter jupyter-nbconvert nbconvert': jupyter,
  'yq tomlq': inPlaceWith('-i --inplace --in-place', '-o -p -I'),
  sd: (call) => filter(call, call.operands.slice(2), call.operands.length > 2 && !call.options.has('-p --preview'), unforeseen),
  'dos2unix unix2dos': (call) => (call.options.has('-i -n') ? undefined : filter(call, call.operands, true, unforeseen)),
  'ed ex vi vim nvim': (call) => {
    const options = new Options(call.args, '-c --cmd');
    const saves = /(^|[\n|+:])(w|wq|x)!?$/m.test([...call.args, call.stdin].join('\n'));
    if (saves) filter(call, options.operands, true, unforeseen);
  },
  sort: (call) => {
    const options = new Options(call.args, '-o --output -k -t');
    for (const file of call.shell.resolveAll(options.values('-o --output'))) call.shell.disk.write(file, undefined);
    if (options.names().some((flag) => flag !== '-u')) return undefined;
    return filter(call, options.operands, false, (text) => printed((options.has('-u') ? [...new Set(linesOf(text))] : linesOf(text)).sort()));
  },
  'head tail': (call) => {
    const options = new Options(call.args.map((arg) => arg.replace(/^-(?=\d)/, '-n')), '-n --lines -c');
    const count = options.value('-n --lines') ?? '10';
    if (options.has('-c -f') || options.operands.length > 1 || !/^[+-]?[1-9]\d*$/.test(count)) return undefined;
    const range = call.program === 'head' ? [0, Number(count)] : [count.startsWith('+') ? Number(count) - 1 : -Math.abs(Number(count))];
    return filter(call, options.operands, false, (text) => printed(linesOf(text).slice(...range)));
  },
};
