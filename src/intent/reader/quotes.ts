// The user's exact words.
import { clip } from '../../platform/text';
import { type Frame, spanOf } from './frames';

const MAX_QUOTE = 600;
/** How much of a long sentence is quoted on each side of a rule. */
const MARGIN = 200;
/** A sentence this short belongs with the next: "No. No redis." */
const INTERJECTION = 12;

/** Takes in the rest of an emphasis or a parenthesis that the span would cut in half. */
function slice(line: string, start: number, end: number): string {
  const text = line.slice(start, end);
  if (line[end] === ')' && text.lastIndexOf('(') > text.lastIndexOf(')')) return `${text})`;
  if (!text.includes('**')) return text;
  const isOpen = (at: number): boolean => line.slice(0, at).split('**').length % 2 === 0;
  return line.slice(isOpen(start) && line.endsWith('**', start) ? start - 2 : start, isOpen(end) && line.startsWith('**', end) ? end + 2 : end);
}

/** From one frame to another, if they are on the same line. */
export function quoteOf(from: Frame, to = from): string {
  const { line } = to.sentence;
  return clip(slice(line, spanOf((from.sentence.line === line ? from : to).clause.tokens)[0], spanOf(to.clause.tokens)[1]), MAX_QUOTE);
}

export function sentenceAround(frame: Frame): string {
  const { line, tokens } = frame.sentence;
  const [start, end] = spanOf(frame.clause.tokens);
  const first = tokens.find((token) => token.start >= start - MARGIN)?.start ?? start;
  const last = tokens.findLast((token) => token.end <= end + MARGIN)?.end ?? end;
  const stop = /^[.!。！]/.test(line.slice(last)) ? 1 : 0;
  return slice(line, first <= INTERJECTION ? 0 : first, last + stop);
}
