import type { Shell } from '../shell/shell';
import { joined } from '../unknown';
import { alternativeOf, blockEnd, exits, startsLine } from './branches';
import { invoke, type Value } from './calls';
import { condition, literalTruth } from './conditions';
import { definesFunction, type Helper, helperAt } from './helpers';
import { type Token, tokensOf } from './tokens';

const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const NAME = /^[$a-z_][$\w]*$/i;
/** What may follow a whole expression. Anything else is an operator that is not followed here. */
const ENDS = /^([,;:)\]}{\n]|as|do|)$/;
const MAX_BOUND = 10;
const KEYWORDS = /^(const|let|var|my|with|await|return|if|elif|else|not|and|or|new|try|in|import|from|assert)$/;

/** Follows strings through variables to the calls that write files. Each statement is taken to run once, unless it plainly cannot. */
class Evaluator {
  private at = 0;
  private variables = new Map<string, Value>();
  private readonly helpers = new Map<string, Helper>();
  /** With a condition anywhere, a loop may pass over some of its values. */
  private readonly chooses: boolean;
  /** The names that are called as plain functions. */
  private readonly called: Set<string>;
  /** The names that are spelt anywhere but in their `def`. */
  private readonly used: Set<string>;
  /** The functions that the code defines, which may share a name with those on files. */
  private readonly own: Set<string>;
  /** Where to go on from, past the blocks ahead that will not run. */
  private readonly jumps = new Map<number, number>();

  constructor(private readonly tokens: readonly Token[], private readonly language: string, argv: readonly string[], private readonly shell: Shell) {
    this.chooses = tokens.some(({ text }) => /^(if|unless|continue|filter)$/.test(text));
    this.called = new Set(tokens.filter((_, at) => tokens[at + 1]?.text === '(' && !/^(def|\.)$/.test(tokens[at - 1]?.text ?? '')).map(({ text }) => text));
    this.used = new Set(tokens.filter((_, at) => tokens[at - 1]?.text !== 'def').map(({ text }) => text));
    this.own = new Set(tokens.filter((_, at) => definesFunction(tokens, at)).map(({ text }) => text));
    for (const name of ['sys.argv', 'process.argv']) this.variables.set(name, { items: argv.map((text) => ({ text })) });
  }

  /** The items up to a closing bracket, or the statements up to an index. */
  sequence(closer?: string, end = this.tokens.length): Value[] {
    return this.shell.budget.nested(() => {
      const values: Value[] = [];
      let count = 0;
      while (this.at < end && !(closer !== undefined && this.accept(closer))) {
        if (this.accept(',')) count = 0;
        else if (!this.jump() && !this.accept('\n') && !this.branch(closer)) {
          const value = this.statement(closer);
          if (count++ === 0) values.push(value);
          // An item of several pieces is one that was not understood.
          else if (closer !== undefined) values[values.length - 1] = value.handle ? value : {};
        }
      }
      return values;
    });
  }

  private peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.text ?? '';
  }

  private accept(text: string): boolean {
    return this.peek() === text && ++this.at > 0;
  }

  private jump(): boolean {
    const to = this.jumps.get(this.at);
    if (to === undefined) return false;
    this.jumps.delete(this.at);
    this.at = to;
    return true;
  }

  /** Reads the header of a block that may not run, and passes over whatever will not. False if no such block starts here. */
  private branch(closer?: string): boolean {
    const { tokens, language, at } = this;
    const isPython = language === 'python';
    if (isPython ? closer !== undefined || !startsLine(tokens, at) : language !== 'javascript') return false;
    // What handles an error is not what the code sets out to do. Methods and decorated functions are called unseen.
    const isUncalled = this.peek() === 'def' && !this.used.has(this.peek(1)) && !tokens[at - 1]?.indent && !this.used.has('@');
    const isIdle = isUncalled || (this.peek() === (isPython ? 'except' : 'catch') && this.peek(-1) !== '.');
    const keywords = this.peek() === 'else' && this.peek(1) === 'if' ? 2 : Number(/^(if|elif|while)$/.test(this.peek()));
    const end = isIdle || keywords > 0 ? blockEnd(tokens, at, language) : undefined;
    if (end === undefined || !this.shell.budget.spend('repeated', end - at)) return false;
    const truth = !isIdle && this.test(at + keywords);
    if (truth === false) this.at = Math.max(this.at, end);
    if (truth) this.passAlternatives(at, end);
    return this.at > at;
  }

  private test(from: number): boolean | undefined {
    const closer = this.language === 'python' ? ':' : ')';
    this.at = from;
    if (closer === ')') this.accept('(');
    const truth = condition({ peek: (ahead) => this.peek(ahead), accept: (text) => this.accept(text), operand: () => this.operand() });
    if (this.accept(closer)) return truth;
    if (closer === ')') this.sequence(')');
    return undefined;
  }

  private passAlternatives(at: number, end: number): void {
    const { tokens, language } = this;
    if (exits(tokens, at, end)) return void this.jumps.set(end, tokens.length);
    let [start, last]: (number | undefined)[] = [at, end];
    while (last !== undefined && (start = alternativeOf(tokens, start ?? at, last, language)) !== undefined) {
      last = blockEnd(tokens, start, language);
      if (last !== undefined && this.shell.budget.spend('repeated', last - start)) this.jumps.set(end, last);
      else return;
    }
  }

  private statement(closer?: string): Value {
    while (KEYWORDS.test(this.peek())) this.at++;
    if (this.accept('for')) return this.loop();
    if (this.peek() === 'def' && this.define()) return {};
    if (/^(def|function|lambda)$/.test(this.peek())) return this.parameters();
    this.forgetBound();
    const name = this.peek();
    const isAnnotated = closer === undefined && this.peek(1) === ':' && this.peek(3) === '=';
    const sign = this.peek(isAnnotated ? 3 : 1);
    const operator = NAME.test(name) && /^\+?=$/.test(sign) ? sign : undefined;
    if (operator) {
      this.at += isAnnotated ? 4 : 2;
      this.forgetBound();
    }
    const value = this.expression();
    const isArgument = closer === ')' && this.language === 'python';
    if (operator && !isArgument) this.variables.set(name, operator === '=' ? value : this.combined([this.variables.get(name) ?? {}, value]));
    if (this.accept('as')) this.variables.set(this.tokens[this.at++]?.text ?? '', value);
    return { ...value, keyword: operator && isArgument ? name : value.keyword };
  }

  /** A helper's body is passed over here, and followed at each call. */
  private define(): boolean {
    const helper = this.language === 'python' ? helperAt(this.tokens, this.at) : undefined;
    this.helpers.delete(this.peek(1));
    if (!helper || !this.called.has(helper.name)) return false;
    this.helpers.set(helper.name, helper);
    this.at = helper.end;
    return true;
  }

  private follow(helper: Helper): Value {
    const outer = new Map(this.variables);
    const args = this.sequence(')');
    const { at } = this;
    this.variables = new Map(outer);
    const positional = args.filter(({ keyword }) => keyword === undefined);
    for (const [index, name] of helper.parameters.entries()) {
      this.variables.set(name, { ...args.find(({ keyword }) => keyword === name) ?? positional[index], keyword: undefined });
    }
    // A helper that calls itself is followed once.
    this.helpers.delete(helper.name);
    this.at = helper.start;
    if (this.shell.budget.spend('repeated', helper.end - helper.start + outer.size)) this.sequence(undefined, helper.end);
    this.helpers.set(helper.name, helper);
    [this.at, this.variables] = [at, outer];
    return {};
  }

  /** `a, b = …` and `(a, b) => …` give each name a value that is not followed. */
  private forgetBound(): void {
    const opens = this.peek() === '(' ? 1 : 0;
    let end = opens + 1;
    while (end < MAX_BOUND * 2 && this.peek(end) === ',') end += 2;
    if (this.peek(end + opens) === '=>') for (let at = opens; at < end; at += 2) this.variables.delete(this.peek(at));
    else if (end > opens + 1 && this.peek(end) === '=' && /^[;\n]?$/.test(this.peek(-1))) this.parameters(/^=$/);
  }

  /** Names that are bound up to the end of a header hide those outside. */
  private parameters(end = /^[:{)\n]$/): Value {
    while (this.at < this.tokens.length && !end.test(this.peek())) this.variables.delete(this.tokens[this.at++]?.text ?? '');
    return {};
  }

  private loop(): Value {
    this.accept('(');
    while (/^(const|let|var)$/.test(this.peek())) this.at++;
    const [name, isSingle] = [this.peek(), /^(in|of)$/.test(this.peek(1))];
    this.parameters(/^(in|of|;|\n)$/);
    this.at++;
    const each = this.expression().items?.map(({ text }) => text).filter((text) => text !== undefined);
    this.variables.set(name, isSingle && !this.chooses ? { each } : {});
    return {};
  }

  private combined(values: readonly Value[]): Value {
    const fits = this.shell.budget.spend('text', values.reduce((sum, { text = '' }) => sum + text.length, 0));
    return { text: fits ? joined(values.map(({ text }) => text)) : undefined };
  }

  private expression(): Value {
    const parts = [this.operand()];
    while (this.peek() === '+' || this.peek() === '/' || this.tokens[this.at]?.string) {
      if (this.accept('/')) parts.push({ text: '/' });
      else this.accept('+');
      parts.push(this.operand());
    }
    const [first = {}] = parts;
    return !ENDS.test(this.peek()) ? { handle: first.handle } : parts.length === 1 ? first : this.combined(parts);
  }

  private operand(): Value {
    if (/^[^\w$([{'"`]/.test(this.peek())) return this.primary();
    let [value, receiver, method] = [this.primary(), { name: '' } as Value, this.peek(-1)];
    // Perl and Ruby call without brackets.
    if (/^(perl|ruby)$/.test(this.language) && /^(open|unlink|rename|chdir)$/.test(method) && this.peek() !== '(') return this.call(method, receiver, ';');
    for (;;) {
      if (this.accept('(')) [value, receiver, method] = [this.call(method, receiver, ')'), {}, ''];
      else if (this.accept('[')) {
        const index = Number(this.peek());
        value = (this.sequence(']').length === 1 && this.peek(-3) === '[' && value.items?.[index]) || {};
      } else if ((this.peek() === '.' || this.peek() === '::') && NAME.test(this.peek(1))) {
        [receiver, method] = [value, this.peek(1)];
        this.at += 2;
        const name = receiver.name === undefined || receiver.name.length > 100 ? undefined : `${receiver.name}.${method}`;
        value = this.variables.get(name ?? '') ?? { name };
      } else return value;
    }
  }

  private call(method: string, receiver: Value, closer: string): Value {
    const helper = receiver.name === '' ? this.helpers.get(method) : undefined;
    if (helper) return this.follow(helper);
    const args = this.sequence(closer);
    return receiver.name === '' && this.own.has(method) ? {} : invoke({ method, receiver, args, language: this.language, shell: this.shell });
  }

  private primary(): Value {
    const { text = '', string } = this.tokens[this.at++] ?? {};
    if (string) return { text: string((name) => this.combined([this.variables.get(name) ?? {}]).text) };
    if (literalTruth(text) !== undefined) return { truth: literalTruth(text) };
    if (!Object.hasOwn(CLOSERS, text)) return NAME.test(text) ? this.variables.get(text) ?? { name: text } : {};
    const start = this.at;
    const items = this.sequence(CLOSERS[text]);
    // An object of options is not read, so a folder that it names is not known.
    if (text === '{') return this.tokens.slice(start, this.at).some((token) => /^\W?cwd\W?$/.test(token.text)) ? { keyword: 'cwd' } : {};
    return text === '(' && items.length === 1 ? items[0] ?? {} : { items };
  }
}

export function runInline(code: string, program: string, argv: readonly string[], shell: Shell): void {
  const language = /^(python|ruby|perl|php)$/.test(program) ? program : 'javascript';
  if (shell.budget.spend('repeated', code.length)) new Evaluator(tokensOf(code, language), language, argv, shell.fork()).sequence();
}
