import { forEachChild, type HereDoc, type ParameterExpansionPart, parse, type SyntaxNode, type Word, type WordPart } from 'unbash';
import { replaced } from '../edits';
import { MAX_FILES, MAX_PATH_LENGTH } from '../limits';
import { isKnown, UNKNOWN } from '../unknown';
import { escapeWildcards, fitsName, hasWildcard } from '../wildcard';
import { capture } from './bash';
import type { Shell } from './shell';

/** Stands between the words that one expansion yields. */
const BREAK = '\uFFFF';

function valuesOf(name: string, shell: Shell): readonly string[] | undefined {
  if (name === '@' || name === '*') return name === '@' ? shell.positional : [shell.positional.join(' ')];
  return /^[1-9]$/.test(name) ? [shell.positional[Number(name) - 1] ?? UNKNOWN] : shell.variable(name);
}

/** `${name#pattern}` and its three relatives. */
function trimmed(value: string, operator: string, pattern: string, shell: Shell): string {
  if (value.length > MAX_PATH_LENGTH || !shell.budget.spend('matching', value.length ** 2 * pattern.length)) return UNKNOWN;
  const lengths = Array.from({ length: value.length + 1 }, (_, index) => (operator.length === 2 ? value.length - index : index));
  const cut = (length: number): [string, string] => (operator.startsWith('#')
    ? [value.slice(0, length), value.slice(length)]
    : [value.slice(value.length - length), value.slice(0, value.length - length)]);
  return lengths.map(cut).find(([removed]) => fitsName(removed, pattern))?.[1] ?? value;
}

function parameter({ parameter: name, prefix, index, operation }: ParameterExpansionPart, shell: Shell): string {
  const values = valuesOf(name, shell);
  if (!values || prefix) return UNKNOWN;
  const item = name === '@' ? name : index?.text ?? '0';
  const value = /^[@*]$/.test(item) ? values.join(item === '@' ? BREAK : ' ') : values[Number(item)] ?? UNKNOWN;
  if (!operation || !isKnown(value) || (operation.type === 'Default' && value && !operation.operator.endsWith('+'))) return value;
  if (operation.type === 'Remove') return trimmed(value, operation.operator, textOf(operation.operand, shell), shell);
  if (operation.type !== 'Replace' || hasWildcard(operation.pattern.text) || /[#%]/.test(operation.operator)) return UNKNOWN;
  return replaced(value, textOf(operation.pattern, shell), textOf(operation.replacement, shell), operation.operator === '//') ?? value;
}

/** Runs the substitutions below a node whose own value does not matter. */
export function substitute(node: SyntaxNode, shell: Shell): void {
  if (node.type === 'Script') capture(node, shell);
  else if (!node.type.startsWith('Arithmetic')) forEachChild(node, (child) => substitute(child, shell));
}

function expansion(part: WordPart, shell: Shell): string {
  switch (part.type) {
    case 'SimpleExpansion': return valuesOf(part.text.slice(1), shell)?.join(BREAK) ?? UNKNOWN;
    case 'ParameterExpansion': return parameter(part, shell);
    case 'CommandExpansion': {
      const output = part.script && capture(part.script, shell);
      return output?.replace(/(?<!\n)\n+$/, '') ?? UNKNOWN;
    }
    default:
      substitute(part, shell);
      return UNKNOWN;
  }
}

function valueOf(part: WordPart, shell: Shell): string {
  if ('value' in part) return part.value;
  if (part.type === 'BraceExpansion') return part.text;
  if (part.type === 'DoubleQuoted' || part.type === 'LocaleString') return part.parts.map((child) => valueOf(child, shell)).join('');
  const value = expansion(part, shell);
  return shell.budget.spend('text', value.length) ? value : UNKNOWN;
}

/** A part as a pattern, in which only what is unquoted can split or be a wildcard. */
function patternOf(part: WordPart, shell: Shell): string {
  const value = valueOf(part, shell);
  if (part.type === 'Glob') return value;
  return /^(Simple|Parameter|Command)Expansion$/.test(part.type) ? value.replaceAll('\\', '\\\\').replace(/\s+/g, BREAK) : escapeWildcards(value);
}

const homed = (word: Word, value: string, shell: Shell): string => (word.text.startsWith('~') ? shell.withHome(value) : value);

/** A word as one string, as in an assignment. */
export function textOf(word: Word, shell: Shell): string {
  return homed(word, word.parts?.map((part) => valueOf(part, shell)).join('').replaceAll(BREAK, ' ') ?? word.value, shell);
}

/** A word as the pattern of a `case` or a comparison, in which what is quoted is plain. */
export function globOf(word: Word, shell: Shell): string {
  const partOf = (part: WordPart): string => (/Quoted|String/.test(part.type) ? escapeWildcards(valueOf(part, shell)) : valueOf(part, shell));
  return word.parts?.map(partOf).join('').replaceAll(BREAK, ' ') ?? word.text;
}

export function bodyOf({ body, delimiter, operator }: HereDoc, shell: Shell): string {
  const plain = (): string => (delimiter?.quoted ? body.text : body.text.replace(/\\([$`\\])|\\\n/g, '$1'));
  const text = body.parts?.map((part) => valueOf(part, shell)).join('').replaceAll(BREAK, ' ') ?? plain();
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

function alternatives(braces: string): string[] {
  const [, from, to] = /^\{(\d{1,9})\.\.(\d{1,9})\}$/.exec(braces) ?? [];
  if (from && to) {
    const [span, width] = [Number(to) - Number(from), [from, to].some((end) => /^0./.test(end)) ? Math.max(from.length, to.length) : 0];
    return Array.from({ length: Math.min(Math.abs(span) + 1, MAX_FILES) }, (_, index) => String(Number(from) + index * Math.sign(span)).padStart(width, '0'));
  }
  const choices = [''];
  let depth = 0;
  for (const character of braces.slice(1, -1)) {
    depth += character === '{' ? 1 : character === '}' ? -1 : 0;
    choices.push(character === ',' && depth === 0 ? '' : `${choices.pop()}${character}`);
  }
  return choices.length > 1 ? choices : ['$_'];
}

/** Braces are expanded on the text, before anything else, so each result is read as a word again. */
function withoutBraces(word: Word, shell: Shell): Word[] {
  const braces = word.parts?.find(({ type }) => type === 'BraceExpansion');
  if (!braces) return [word];
  return shell.budget.nested(() => alternatives(braces.text).flatMap((choice) => {
    if (!shell.budget.spend('repeated', word.text.length + 20)) return [];
    const command = parse(`: ${word.text.slice(0, braces.pos - word.pos)}${choice}${word.text.slice(braces.end - word.pos)}`).commands[0]?.command;
    return command?.type === 'Command' ? command.args.flatMap((arg) => (arg.type === 'Word' ? withoutBraces(arg, shell) : [])) : [];
  }));
}

/** Agents on Windows write `src\app.ts` whichever shell they are given. */
function windowsPath({ text }: Word, shell: Shell): string | undefined {
  const folder = /^([\w.-]+)\\[\w.*][\w.*\\-]*$/.exec(text)?.[1];
  return folder && shell.kindOf(folder) === 'folder' ? text.replaceAll('\\', '/') : undefined;
}

/** The arguments that a word becomes. */
export function expand(whole: Word, shell: Shell): string[] {
  return withoutBraces(whole, shell).flatMap((word) => {
    const pattern = windowsPath(word, shell) ?? word.parts?.map((part) => patternOf(part, shell)).join('') ?? escapeWildcards(word.value);
    // Quotes keep an empty word, but not an empty list.
    const keepsEmpty = pattern === '' && /['"]/.test(word.text) && !word.text.includes('@');
    const fields = homed(word, pattern, shell).split(BREAK).filter((field) => field !== '' || keepsEmpty);
    if (fields.length > 1 && !shell.budget.spend('repeated', fields.length * 10)) return [UNKNOWN];
    return fields.flatMap((field) => {
      const found = hasWildcard(field) ? shell.glob(field) : [];
      if (found.length > 0) return found;
      // A pattern that fits nothing here is passed on as it is.
      return [field.replace(/\\(.)/gs, '$1')];
    });
  });
}
