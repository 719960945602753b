// A file as numbers that no formatter changes, so that it can be followed without keeping a copy of it.
import { isProse } from '../../intent/reader/statement';
import { redact } from '../../store/redact';

/** Formatters add and remove space, quotes, separators and brackets, and in prose any mark at all. */
const TOKEN = /[\p{L}\p{N}_$]+|[^\s'"`;,(){}|\\]/gu;
const WORD = /[\p{L}\p{N}]+/gu;
const MASK = 2 ** 30 - 1;

/** A row that holds tokens. */
export interface Line {
  /** The sum of its tokens' hashes. However rows are wrapped or sorted, their prints add up to the same. */
  print: number;
  row: number;
  /** With the blank rows and closing brackets that follow it. */
  text: string;
}

export const sum = (a: number, b: number): number => (a + b) & MASK;
export const firstRow = (text: string): string => text.split('\n', 1)[0] ?? '';
export const tokensOf = (row: string, path: string): string[] => row.match(isProse(path) ? WORD : TOKEN) ?? [];
export const printsOf = (lines: readonly Line[]): number[] => lines.map(({ print }) => print);

export const pack = (prints: readonly number[]): string => prints.map((print) => print.toString(36)).join(' ');
export const unpack = (packed: string): number[] => (packed ? packed.split(' ').map((print) => parseInt(print, 36)) : []);

function hash(token: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < token.length; at++) value = Math.imul(value ^ token.charCodeAt(at), 0x01000193);
  // Without this mixing, names that differ in their last letter would have sums in common.
  value = Math.imul(value ^ (value >>> 15), 0x85ebca6b);
  return (value ^ (value >>> 13)) & MASK;
}

export function linesOf(text: string, path: string): Line[] {
  const lines: Line[] = [];
  text.split(/\r?\n/).forEach((each, row) => {
    const [tokens, last] = [tokensOf(each, path), lines.at(-1)];
    if (tokens.length > 0) lines.push({ print: tokens.map(hash).reduce(sum), row, text: each });
    else if (last) last.text += `\n${each}`;
  });
  return lines;
}

/** Lines as one text, less the last brackets that close what they did not open. */
export function excerpt(texts: readonly string[]): string {
  const rows = texts.filter(Boolean).join('\n').split('\n');
  let unopened = rows.reduce((open, row) => open + row.split(/[)}]/).length - row.split(/[({]/).length, 0);
  while (rows.length > 1 && (/^\s*$/.test(rows.at(-1) ?? '') || (unopened > 0 && /^[\s)};,]*$/.test(rows.at(-1) ?? '')))) {
    unopened -= (rows.pop() ?? '').split(/[)}]/).length - 1;
  }
  return rows.join('\n');
}

/** The store redacts each text by itself, so none is kept where a secret spans several. */
export function storable(texts: readonly string[]): string[] {
  const whole = texts.join('\n');
  const redacted = redact(whole);
  if (redacted === whole) return [...texts];
  const each = texts.map(redact);
  return each.join('\n') === redacted ? each : texts.map(() => '');
}
