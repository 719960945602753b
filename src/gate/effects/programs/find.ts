import path from 'node:path';
import { isClosed } from '../scratch';
import type { Call } from '../shell/shell';
import { isKnown, joined, type Text, UNKNOWN } from '../unknown';
import { fitsName } from '../wildcard';
import { startEach } from './search';

interface Found {
  name: string;
  file: string;
  isFolder: boolean;
  pruned?: boolean;
}

type Test = (found: Found) => boolean;

/** One of find's actions, with what reached it. */
interface Step {
  words: string[];
  found: Found[];
}

/** Reads find's expression. `isSure` turns false at a test that cannot be foreseen, such as a file's owner. */
class Expression {
  readonly steps: Step[] = [];
  readonly depth = { '-mindepth': 0, '-maxdepth': Infinity };
  isSure = true;
  byAge = false;
  private at = 0;

  constructor(private readonly words: readonly string[], private readonly call: Call) {}

  either(): Test {
    const choices: Test[][] = [[]];
    for (let word = this.next(); word !== undefined && word !== ')'; word = this.next()) {
      if (word === '-o' || word === '-or') choices.push([]);
      else choices.at(-1)?.push(this.test(word));
    }
    return (found) => choices.some((tests) => tests.every((test) => test(found)));
  }

  private next(): string | undefined {
    return this.words[this.at++];
  }

  private test(word: string): Test {
    const { budget, disk } = this.call.shell;
    if (word === '(') return budget.nested(() => this.either());
    if (word === '!' || word === '-not') {
      const test = budget.nested(() => this.test(this.next() ?? ''));
      return (found) => !test(found);
    }
    if (/^-i?(name|path|wholename)$/.test(word)) {
      const fold = (text: string): string => (word.startsWith('-i') ? text.toLowerCase() : text);
      const pattern = fold(this.next() ?? '');
      return ({ name }) => fitsName(fold(/^-i?name/.test(word) ? path.basename(name) : name), pattern);
    }
    if (word === '-type') {
      const type = this.next();
      return ({ isFolder }) => type === (isFolder ? 'd' : 'f');
    }
    if (word === '-empty') return ({ file, isFolder }) => (isFolder ? disk.list(file) : disk.read(file))?.length === 0;
    if (word === '-prune') return (found) => (found.pruned = true);
    if (word === '-mindepth' || word === '-maxdepth') this.depth[word] = Number(this.next());
    else if (/^-(print0?|delete|exec(dir)?)$/.test(word)) return this.step(word);
    else if (/^-[acm](time|min)$/.test(word)) this.byAge = this.next() !== undefined;
    else this.isSure &&= /^-(a|and|depth|xdev|true)$/.test(word);
    return () => true;
  }

  private step(verb: string): Test {
    const step: Step = { words: [verb], found: [] };
    while (verb.startsWith('-exec') && !/^[;+]$/.test(step.words.at(-1) ?? '')) step.words.push(this.next() ?? ';');
    // What follows a command depends on whether it succeeded.
    this.isSure &&= !/^(grep|rg|test|\[|cmp)$/.test(this.steps.at(-1)?.words[1] ?? '');
    this.steps.push(step);
    return (found) => step.found.push(found) > 0;
  }
}

export function find(call: Call): Text {
  const { shell } = call;
  const args = call.args.filter((arg, index) => index > 0 || !/^-[HLP]$/.test(arg));
  const first = args.findIndex((arg) => /^[-(!]/.test(arg));
  const [starts, words] = first < 0 ? [args, []] : [args.slice(0, first), args.slice(first)];
  const acts = words.some((word) => /^-(delete|exec)/.test(word));
  if (!acts && !shell.heard) return undefined;
  const expression = new Expression(acts || words.some((word) => word.startsWith('-print')) ? words : ['(', ...words, ')', '-print'], call);
  const test = expression.either();
  // A search by age that names its folder is aimed at what is in there, whichever files are old enough today.
  const aimed = !expression.byAge || (starts.length > 0 && !starts.includes('.'));
  const isSure = expression.isSure && aimed && args.every((arg) => isKnown(arg)) && shell.scope.cwd !== undefined;
  for (const name of isSure ? (starts.length > 0 ? starts : ['.']) : []) {
    const start = shell.resolve(name);
    const visit = (file: string, isFolder: boolean): boolean => {
      const parts = path.relative(start ?? '', file).split(path.sep).filter(Boolean);
      const found: Found = { name: [parts.length > 0 ? name.replace(/\/$/, '') : name, ...parts].join('/'), file, isFolder };
      if (parts.length >= expression.depth['-mindepth'] && shell.budget.spend('matching', words.length * 100)) test(found);
      return !found.pruned && parts.length < expression.depth['-maxdepth'] && (file === start || !isClosed(file));
    };
    const kind = start && shell.disk.kindOf(start);
    if (start && kind && visit(start, kind === 'folder')) shell.disk.walk(start, visit);
  }
  const outputs = expression.steps.map(({ words: [verb, ...command], found }): Text => {
    const names = found.map(({ name }) => name);
    if (verb === '-delete') {
      for (const { file, isFolder } of found.toReversed()) if (!isFolder || shell.disk.list(file)?.length === 0) shell.disk.remove(file);
      return '';
    }
    if (command.length === 0) return names.map((name) => `${name}\n`).join('');
    const items = names.length > 0 ? names : [UNKNOWN];
    return command.pop() === '+' ? shell.fork().start([...command.slice(0, -1), ...items]) : startEach(command, '{}', items, shell);
  });
  return isSure ? joined(outputs) : undefined;
}
