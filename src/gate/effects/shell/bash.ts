import { parse } from 'unbash';
import type { AndOr, Assignment, Case, Command, If, ParsedScript, Pipeline, Redirection, SyntaxNode, While } from 'unbash';
import { MAX_NESTING, tooDeep } from '../limits';
import { isKnown, joined, linesOf, type Text, UNKNOWN } from '../unknown';
import { fitsName } from '../wildcard';
import { bracketTest } from './questions';
import type { Shell } from './shell';
import { bodyOf, expand, globOf, substitute, textOf } from './words';

/** What a round of a loop costs besides its text. */
const ROUND = 100;

const mayRepeat = (node: SyntaxNode, shell: Shell): boolean => shell.budget.spend('repeated', node.end - node.pos + ROUND);

const QUESTIONS = new Set(['[', 'test', 'grep', 'rg', 'cmp', 'diff']);

/** After a question that cannot be answered, a loop no longer surely acts on the value of this round. */
function answer(status: boolean | undefined, shell: Shell): void {
  shell.status = status;
  if (status === undefined && shell.counter !== undefined) shell.assign(shell.counter, undefined);
}

function assign({ name, value, append }: Assignment, shell: Shell): void {
  const values = value.type === 'Word' ? [textOf(value, shell)] : value.elements.flatMap((word) => expand(word, shell));
  shell.assign(name, append ? undefined : values);
}

function redirected(redirects: readonly Redirection[], shell: Shell, piped: Text, run: (stdin: Text) => Text): Text {
  let stdin = piped;
  const targets: { file?: string; append: boolean; isOutput: boolean }[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') stdin = bodyOf(redirect, shell);
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') stdin = `${textOf(redirect.target, shell)}\n`;
    else if (redirect.operator.startsWith('<')) {
      const [part] = redirect.target.parts ?? [];
      stdin = part?.type === 'ProcessSubstitution' && part.script ? capture(part.script, shell) : shell.read(textOf(redirect.target, shell));
    } else {
      const [name] = expand(redirect.target, shell);
      const isCopy = redirect.operator === '>&' && /^(\d+|-)$/.test(name ?? '');
      const isOutput = redirect.descriptor?.type !== 'FileDescriptor' || redirect.descriptor.value === 1;
      targets.push({ file: isCopy ? undefined : shell.resolve(name), append: redirect.operator.endsWith('>>'), isOutput });
    }
  }
  const { heard } = shell;
  shell.heard ||= targets.some(({ file, isOutput }) => isOutput && file !== undefined && file !== '/dev/null');
  const output = run(stdin);
  shell.heard = heard;
  for (const { file, append, isOutput } of targets) {
    if (file) shell.disk[append ? 'append' : 'write'](file, isOutput ? output : undefined);
  }
  return targets.some(({ isOutput }) => isOutput) ? '' : output;
}

function callFunction(name: string, body: SyntaxNode, args: readonly string[], shell: Shell, stdin: Text): Text {
  if (!mayRepeat(body, shell)) return undefined;
  const { positional, shadowed } = shell;
  // A function that calls itself is followed once.
  shell.functions.delete(name);
  shell.positional = args;
  shell.shadowed = new Map();
  const output = evaluate(body, shell, stdin);
  for (const [variable, values] of shell.shadowed) shell.assign(variable, values);
  [shell.positional, shell.shadowed] = [positional, shadowed];
  if (shell.leaving === 'return') shell.leaving = undefined;
  shell.functions.set(name, body);
  return output;
}

function simple(node: Command, shell: Shell, piped: Text): Text {
  const words = [...(node.name ? [node.name] : []), ...node.args].flatMap((arg) => {
    if (arg.type === 'Word') return expand(arg, shell);
    if (node.name?.text === 'local' && !shell.shadowed.has(arg.name)) shell.shadowed.set(arg.name, shell.variable(arg.name));
    assign(arg, shell);
    return [];
  });
  const assignments = node.prefix.filter((each) => each.type === 'Assignment');
  const scope = node.name && assignments.length > 0 ? shell.fork() : shell;
  for (const each of assignments) assign(each, scope);
  return redirected(node.redirects, shell, piped, (stdin) => {
    const [name = '', ...args] = words;
    const body = shell.functions.get(name);
    if (body) return callFunction(name, body, args, scope, stdin);
    const output = scope.start(words, stdin);
    if (QUESTIONS.has(name)) answer(scope.status, shell);
    else shell.status = scope.status;
    return output;
  });
}

/** A branch that may not be taken is followed, but does not end what comes after it. */
function branch(node: SyntaxNode, certain: boolean, shell: Shell, stdin: Text): Text {
  const output = evaluate(node, shell, stdin);
  if (!certain) shell.leaving = shell.status = undefined;
  return output;
}

function andOr({ commands, operators }: AndOr, shell: Shell, stdin: Text): Text {
  return joined(commands.map((command, index) => {
    if (index === 0) return evaluate(command, shell, stdin);
    const [needs, known] = [operators[index - 1] === '&&', shell.status !== undefined];
    if (shell.leaving || shell.status === !needs) return '';
    const output = branch(command, known, shell, stdin);
    return known || needs ? output : undefined;
  }));
}

function conditional(node: If, shell: Shell, stdin: Text): Text {
  const outputs: Text[] = [];
  let certain = true;
  for (const { clause, then } of [node, ...node.elif, ...(node.else ? [{ clause: undefined, then: node.else }] : [])]) {
    if (clause) evaluate(clause, shell, stdin);
    const holds = clause ? shell.status : true;
    certain &&= holds !== undefined;
    if (holds !== false) outputs.push(branch(then, certain, shell, stdin));
    if (holds) break;
  }
  shell.status = undefined;
  return certain ? joined(outputs) : undefined;
}

function choice({ word, items }: Case, shell: Shell, stdin: Text): Text {
  const value = textOf(word, shell);
  if (!isKnown(value) || !shell.budget.spend('matching', value.length * items.length * 100)) {
    for (const { body } of items) branch(body, false, shell, stdin);
    return undefined;
  }
  const item = items.find(({ pattern }) => pattern.some((each) => fitsName(value, globOf(each, shell))));
  return item ? evaluate(item.body, shell, stdin) : '';
}

function loop(body: SyntaxNode, counter: string | undefined, values: readonly string[], shell: Shell): Text {
  const [outputs, outer] = [[] as Text[], shell.counter];
  shell.counter = counter;
  for (const [index, value] of values.entries()) {
    if (index > 0 && !mayRepeat(body, shell)) {
      outputs.push(undefined);
      break;
    }
    if (counter !== undefined) shell.assign(counter, [value]);
    outputs.push(evaluate(body, shell, undefined));
    if (shell.leaving === 'continue') shell.leaving = undefined;
    if (shell.leaving) break;
  }
  if (shell.leaving === 'break') shell.leaving = undefined;
  shell.counter = outer;
  shell.status = undefined;
  return joined(outputs);
}

/** Only `while read name` has rounds that can be foreseen. Any other is followed once. */
function whileLoop({ clause, body, kind }: While, shell: Shell, stdin: Text): Text {
  evaluate(clause, shell, undefined);
  if (shell.status === (kind === 'until')) return '';
  const first = clause.commands[0]?.command;
  const names = first?.type === 'Command' && first.name?.text === 'read' ? first.args.filter(({ text }) => /^\w+$/.test(text)) : [];
  if (names.length === 1 && isKnown(stdin)) return loop(body, names[0]?.text, linesOf(stdin), shell);
  loop(body, undefined, [UNKNOWN], shell);
  return undefined;
}

const VIEWERS = /^(head|tail|wc|sort|uniq|grep|rg|less|cat|cut|jq|tr|awk|column)$/;

function pipeline({ commands, prefixes }: Pipeline, shell: Shell, stdin: Text): Text {
  let last = shell;
  const listener = commands.findLastIndex((node) => node.type !== 'Command' || node.redirects.length > 0 || !VIEWERS.test(node.name?.text ?? ''));
  const output = commands.reduce((input, command, index) => {
    if (commands.length > 1) last = shell.fork();
    last.heard ||= index < listener;
    return evaluate(command, last, input);
  }, stdin);
  answer(last.status === undefined ? undefined : last.status !== prefixes.some(({ type }) => type === 'Negation'), shell);
  return output;
}

function evaluate(node: SyntaxNode, shell: Shell, stdin: Text): Text {
  if (shell.leaving) return '';
  shell.status = undefined;
  switch (node.type) {
    case 'Command': return simple(node, shell, stdin);
    case 'Statement':
      // Naming the job shows later that a `kill` is for the command's own.
      if (node.background) shell.assign('!', ['%1']);
      return evaluate(node.command, node.background ? shell.fork() : shell, stdin);
    case 'CompoundList': return shell.budget.nested(() => joined(node.commands.map((each) => evaluate(each, shell, stdin))));
    case 'Subshell': case 'Coproc': return evaluate(node.body, shell.fork(), stdin);
    case 'BraceGroup': return evaluate(node.body, shell, stdin);
    case 'Redirected': return redirected(node.redirects, shell, stdin, (input) => evaluate(node.command, shell, input));
    case 'Pipeline': return pipeline(node, shell, stdin);
    case 'AndOr': return andOr(node, shell, stdin);
    case 'If': return conditional(node, shell, stdin);
    case 'Case': return choice(node, shell, stdin);
    case 'While': return whileLoop(node, shell, stdin);
    case 'For': return loop(node.body, node.name.value, node.wordlist?.flatMap((word) => expand(word, shell)) ?? [UNKNOWN], shell);
    case 'ArithmeticFor': case 'Select':
      loop(node.body, undefined, [UNKNOWN], shell);
      return undefined;
    case 'Function':
      shell.functions.set(node.name.value, node.body);
      return '';
    case 'TestCommand':
      answer(bracketTest(node.expression, shell), shell);
      return '';
    default:
      substitute(node, shell);
      return '';
  }
}

/** Bash runs nothing from the statement with a syntax error on. */
function runScript({ commands, errors = [] }: ParsedScript, shell: Shell, stdin?: string): Text {
  if (errors.some(({ message }) => message.includes('nesting depth'))) throw tooDeep();
  const stop = errors.reduce((first, { pos }) => Math.min(first, pos), Infinity);
  return shell.budget.nested(() => joined(commands.map((each) => (each.end < stop ? evaluate(each, shell, stdin) : undefined))));
}

/** What a substitution prints. */
export function capture(script: ParsedScript, shell: Shell): Text {
  const child = shell.fork();
  child.heard = true;
  return runScript(script, child);
}

/** The parser reads a substitution again at each level, which for a long text takes seconds before it gives up. */
const PLAINLY_TOO_DEEP = new RegExp(`(?:[$<>]\\([^()]*){${MAX_NESTING + 1}}`);

export function runBash(source: string, shell: Shell, stdin: Text): Text {
  if (PLAINLY_TOO_DEEP.test(source)) throw tooDeep();
  return runScript(parse(source), shell, stdin);
}
