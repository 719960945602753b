import type { Token } from './tokens';

/** A Python function that the code defines and calls. Its body is a range of tokens. */
export interface Helper {
  name: string;
  parameters: string[];
  start: number;
  end: number;
}

/** A condition that does more than give up may spare a file, and a global outlives the call. */
const UNFORESEEN = /\bif\b(?!.*\n?.*\b(?:raise|exit)\b)|\b(?:global|nonlocal|yield)\b/;
const MAX_TOKENS = 400;

const spelt = (tokens: readonly Token[]): string => tokens.map(({ text, string }) => (string ? '""' : text)).join(' ');

/** The function whose `def` is at an index, if what a call of it does can be foreseen. */
export function helperAt(tokens: readonly Token[], at: number): Helper | undefined {
  const near = tokens.slice(at, at + MAX_TOKENS);
  const indent = tokens[at - 1]?.indent ?? 0;
  const [header, name = '', list = ''] = /^def (\w+) \(([^()]*)\)[^:\n]*:/.exec(spelt(near)) ?? [];
  if (!header) return undefined;
  const start = header.split(' ').length;
  const after = near.findIndex((token, index) => index >= start && (token.indent ?? Infinity) <= indent && near[index + 1]?.text !== '\n');
  if (after < 0 || UNFORESEEN.test(spelt(near.slice(start, after)))) return undefined;
  const parameters = list.replace(/\[[^[\]]*\]/g, '').split(',').map((each) => /^\s*(\w+)/.exec(each)?.[1] ?? '');
  return { name, parameters, start: at + start, end: at + after };
}

/** Whether the name at an index is being given to a function. */
export function definesFunction(tokens: readonly Token[], at: number): boolean {
  const [before, , sign, first, second] = [-1, 0, 1, 2, 3].map((offset) => tokens[at + offset]?.text ?? '');
  return /^(def|function|sub)$/.test(before ?? '') || (sign === '=' && (/^(\(|async|function|lambda)$/.test(first ?? '') || second === '=>'));
}
