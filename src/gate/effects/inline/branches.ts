// Where the blocks of Python and JavaScript end, so that one which cannot run is passed over.
import type { Token } from './tokens';

/** A longer block is taken to run, which keeps deep nesting linear. */
const MAX_TOKENS = 2000;

const DEPTHS = new Map([['(', 1], ['[', 1], ['{', 1], [')', -1], [']', -1], ['}', -1]]);

/** The first index from `from`, outside the brackets that open there, at which `ends` holds. */
function firstOutside(tokens: readonly Token[], from: number, ends: (token: Token, at: number) => boolean): number | undefined {
  let depth = 0;
  for (let at = from; at < from + MAX_TOKENS; at++) {
    const token = tokens[at];
    if (!token) return at;
    depth += DEPTHS.get(token.text) ?? 0;
    if (depth < 0 || (depth === 0 && ends(token, at))) return at;
  }
  return undefined;
}

export const startsLine = (tokens: readonly Token[], at: number): boolean => at === 0 || tokens[at - 1]?.text === '\n';

/** Just past the block that the keyword at an index opens. */
export function blockEnd(tokens: readonly Token[], at: number, language: string): number | undefined {
  if (language === 'python') {
    const indent = tokens[at - 1]?.indent ?? 0;
    return firstOutside(tokens, at, (token, index) => (token.indent ?? Infinity) <= indent && tokens[index + 1]?.text !== '\n');
  }
  const header = firstOutside(tokens, at, ({ text }, index) => text === ')' || (/^(else|catch)$/.test(text) && !/^(if|\()$/.test(tokens[index + 1]?.text ?? '')));
  if (header === undefined) return undefined;
  const body = header + (tokens[header + 1]?.text === '\n' ? 2 : 1);
  const end = firstOutside(tokens, body, ({ text }) => (tokens[body]?.text === '{' ? text === '}' : text === ';' || text === '\n'));
  return end === undefined || (tokens[body]?.text !== '{' && tokens[end]?.text !== ';') ? end : end + 1;
}

/** The `else` or `elif` that goes with the block from `at` to `end`. */
export function alternativeOf(tokens: readonly Token[], at: number, end: number, language: string): number | undefined {
  const next = tokens[end]?.text === '\n' ? end + 1 : end;
  const aligned = language !== 'python' || tokens[end]?.indent === (tokens[at - 1]?.indent ?? 0);
  return aligned && /^(else|elif)$/.test(tokens[next]?.text ?? '') ? next : undefined;
}

/** It is an `if` outside all blocks, with no `if` of its own, that ends the program. */
export function exits(tokens: readonly Token[], at: number, end: number): boolean {
  const [first, ...rest] = tokens.slice(at, end).map(({ text }) => text);
  return first === 'if' && startsLine(tokens, at) && !tokens[at - 1]?.indent
    && rest.some((text) => /^(exit|quit|raise|throw)$/.test(text)) && !rest.some((text) => /^(if|for|while|try)$/.test(text));
}
