import type { Budget } from '../limits';
import { Options } from '../options';
import { type Dialect, fromDollars, Pattern } from '../regex';
import type { Call } from '../shell/shell';
import { isKnown, joined, linesOf, printed, type Text } from '../unknown';
import { unescaped } from './builtins';

type Address = number | '$' | Pattern;

interface Step {
  from?: Address;
  to?: Address;
  negated: boolean;
  verb: string;
  text: string;
  pattern?: Pattern;
  all?: boolean;
}

/** Reads the commands `s`, `d`, `p`, `a`, `i` and `c`. A script with any other has no known result. */
function stepsOf(script: string, dialect: Dialect, budget: Budget): Step[] | undefined {
  let at = 0;
  const take = (sticky: RegExp): string | undefined => {
    sticky.lastIndex = at;
    const found = sticky.exec(script)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const until = (delimiter: string): string => {
    const start = at;
    while (at < script.length && script[at] !== delimiter) at += script[at] === '\\' ? 2 : 1;
    return script.slice(start, at++);
  };
  let [isReadable, previous] = [true, ''];
  const interpolates = (text: string): boolean => dialect === 'perl' && /(?<!\\)[$@]\{?[a-z_]/i.test(text);
  const compiled = (source: string, flags: string): Pattern | undefined => {
    previous = source || previous;
    const pattern = Pattern.of(previous || undefined, dialect, flags, budget);
    isReadable &&= pattern !== undefined && at <= script.length && !interpolates(source);
    return pattern;
  };
  const address = (): Address | undefined => {
    const plain = take(/\d+|\$/y);
    return plain === '$' ? plain : plain ? Number(plain) : take(/\//y) ? compiled(until('/'), '') : undefined;
  };
  const steps: Step[] = [];
  for (take(/[\s;]*/y); at < script.length && isReadable; take(/[\s;]*/y)) {
    const [from, to] = [address(), take(/,/y) ? address() : undefined];
    const negated = take(/\s*!?\s*/y)?.includes('!') ?? false;
    const step: Step = { from, to, negated, verb: take(dialect === 'perl' ? /s/y : /[sdpaic]/y) ?? '', text: '' };
    if (step.verb === '') return undefined;
    if (step.verb === 's') {
      const delimiter = take(/[^\w\s\\({[<]/y) ?? '\n';
      const [source, template, flags = ''] = [until(delimiter), until(delimiter), take(/[giIms]*/y)];
      const literal = dialect === 'basic' ? source.replaceAll(`\\${delimiter}`, `[${delimiter}]`) : source;
      step.pattern = compiled(literal, flags.replaceAll('g', '').toLowerCase());
      step.text = dialect === 'perl' ? fromDollars(template) : template.replace(/\\.|&/gs, (sign) => (sign === '&' ? '\\0' : sign));
      step.all = flags.includes('g');
      isReadable &&= !interpolates(template);
    } else if ('aic'.includes(step.verb)) {
      take(/[ \t]*(\\\n?)?/y);
      step.text = unescaped(take(/(?:\\[^]|.)*/y) ?? '').replace(/\\([^])/g, '$1');
    }
    if (take(/[ \t]*(;|\n|$)/y) === undefined) return undefined;
    steps.push(step);
  }
  return isReadable ? steps : undefined;
}

/** Runs steps over the records of a text: its lines, or all of it as one. */
function edited(text: string, steps: readonly Step[], budget: Budget, { quiet = false, whole = false } = {}): Text {
  const records = whole ? [text] : linesOf(text);
  if (!budget.spend('matching', records.length * steps.length * 10)) return undefined;
  // A range from line 0 is open from the start, so its end may be the first line.
  const open = new Set(steps.filter(({ from }) => from === 0));
  const output: string[] = [];
  for (const [index, record] of records.entries()) {
    let line: Text = record;
    const appended: string[] = [];
    const fits = (address: Address, current: string): boolean =>
      (address instanceof Pattern ? address.test(current) === true : index + 1 === (address === '$' ? records.length : address));
    for (const step of steps) {
      if (line === undefined) break;
      const { from, to, verb } = step;
      const [within, starts] = [open.has(step), from === undefined || fits(from, line)];
      const ends = to === undefined || (typeof to === 'number' ? index + 1 >= to : within && fits(to, line));
      if ((within || starts) && !ends) open.add(step);
      else open.delete(step);
      if ((within || starts) === step.negated) continue;
      if (verb === 'a') appended.push(step.text);
      if (verb === 'p' || verb === 'i' || (verb === 'c' && ends)) output.push(verb === 'p' ? line : step.text);
      if (verb === 'd' || verb === 'c') line = undefined;
      else if (step.pattern && (line = step.pattern.replace(line, step.text, step.all ?? false)) === undefined) return undefined;
    }
    if (!budget.spend('text', steps.reduce((sum, step) => sum + (step.pattern ? 0 : step.text.length + record.length), 0))) return undefined;
    if (line !== undefined && !quiet) output.push(line);
    if (appended.length > 0) output.push(appended.join('\n'));
  }
  if (!budget.spend('matching', 0)) return undefined;
  return text.endsWith('\n') && !whole ? printed(output) : output.join('\n');
}

/** A filter's effect on its files, in place or onto its output. */
export function filter({ shell, stdin }: Call, names: readonly string[], inPlace: boolean, edit: (text: string) => Text): Text {
  if (!inPlace) {
    const input = !shell.heard ? undefined : names.length > 0 ? joined(names.map((name) => shell.read(name))) : stdin;
    return input === undefined ? undefined : edit(input);
  }
  for (const file of shell.resolveAll(names)) if (shell.disk.kindOf(file) === 'file') shell.disk.change(file, edit);
  return '';
}

export function sed(call: Call): Text {
  const { args, shell } = call;
  // The suffix of a backup is joined to -i, or on BSD follows it. Backups are not effects.
  const bare = args.filter((arg, index) => !(args[index - 1] === '-i' && /^(\.\w+)?$/.test(arg))).map((arg) => arg.replace(/^(-[nErsz]*i).*/s, '$1'));
  const options = new Options(bare, '-e --expression -f --file');
  const inPlace = options.has('-i --in-place');
  if (!inPlace && !shell.heard) return undefined;
  const given = options.has('-e --expression -f --file');
  const script = given ? options.values('-e --expression').join('\n') : options.operands[0];
  const dialect = options.has('-E -r --regexp-extended') ? 'extended' : 'basic';
  const steps = isKnown(script) && !options.has('-f --file') ? stepsOf(script, dialect, shell.budget) : undefined;
  const mode = { quiet: options.has('-n --quiet'), whole: options.has('-z') };
  return filter(call, options.operands.slice(given ? 0 : 1), inPlace, (text) => steps && edited(text, steps, shell.budget, mode));
}

/** `perl -pi -e` and `ruby -pi -e`. Returns nothing when the call is not such a filter. */
export function lineFilter(call: Call): { output: Text } | undefined {
  const { args, shell } = call;
  const bare = args.filter((arg) => !/^-[MmIF]./.test(arg)).map((arg) => arg.replace(/^(-\w*i)[.~].*/s, '$1'));
  const options = new Options(bare, '-e -E -r -I');
  if (!options.has('-p -n -i') || !options.has('-e -E')) return undefined;
  const script = options.values('-e -E').join(';');
  const steps = options.has('-p') && isKnown(script) ? stepsOf(script, 'perl', shell.budget) : undefined;
  const edit = (text: string): Text => {
    if (!steps || options.has('-0') || !/\\n|\\s.?\$/.test(script)) return steps && edited(text, steps, shell.budget, { whole: options.has('-0') });
    // Unlike sed's, Perl's lines keep their newline, which matters to a script that can match one.
    return /[$^]/.test(script) ? undefined : joined(text.split(/(?<=\n)/).map((line) => edited(line, steps, shell.budget, { whole: true })));
  };
  return { output: filter(call, options.operands, options.has('-i'), edit) };
}
