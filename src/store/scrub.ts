// Finds purged words as they may have been stored: in other capitals, wrapped, in a diff, or cut short.
import { oneLine } from '../platform/text';

export const ERASED = '[erased]';
/** Fewer characters than this, such as "too long", may be part of anything, and count only as they were written. */
export const DISTINCTIVE = 16;
/** Less than this of the words, beside a cut, says nothing. */
const FRAGMENT = 10;
/** Only a longer text may have lost its start without a mark. */
const MAY_BE_CUT = 400;
const CUT = '…';

type Scrub = (text: string) => string;

const plain = (text: string): string => oneLine(text).toLowerCase();
const escaped = (word: string): string => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
const patternOf = (words: string): RegExp => new RegExp(words.trim().split(/\s+/).map(escaped).join(String.raw`\s+(?:[+-]\s*)?`), 'gi');

/** Where a text was cut within the words, and kept their start. */
function withoutStart(words: string): Scrub {
  const [whole, start] = [plain(words), patternOf(words.slice(0, FRAGMENT))];
  const before = (part: string): string => {
    const from = Math.max(0, part.length - 2 * words.length);
    const found = [...part.slice(from).matchAll(start)].find(({ index }) => whole.startsWith(plain(part.slice(from + index))));
    return found ? part.slice(0, from + found.index) + ERASED : part;
  };
  return (text) => (text.includes(CUT) ? text.split(CUT).map((part, index, { length }) => (index < length - 1 ? before(part) : part)).join(CUT) : text);
}

/** Where it kept their end. */
function withoutEnd(words: string): Scrub {
  const [whole, end] = [plain(words), patternOf(words.slice(-FRAGMENT))];
  return (text) => {
    const mark = text.startsWith(CUT) ? CUT : '';
    if (!mark && text.length < MAY_BE_CUT) return text;
    const ends = [...text.slice(0, 2 * words.length).matchAll(end)].map(({ index, 0: { length } }) => index + length);
    const until = ends.findLast((each) => whole.endsWith(plain(text.slice(mark.length, each))));
    return until ? mark + ERASED + text.slice(until) : text;
  };
}

function stepsFor(words: string): Scrub[] {
  if (words.length < DISTINCTIVE) return [(text) => text.replaceAll(words, ERASED)];
  const pattern = patternOf(words);
  return [(text) => text.replace(pattern, ERASED), withoutStart(words), withoutEnd(words)];
}

/** Replaces each of `texts`, and what a cut has left of one. */
export function scrubber(texts: readonly string[]): Scrub {
  // A longer text goes first, or one that is part of it would leave the rest behind.
  const steps = texts.map((text) => text.trim()).filter(Boolean).sort((a, b) => b.length - a.length).flatMap(stepsFor);
  return (text) => steps.reduce((rest, step) => step(rest), text);
}

export function someText(value: unknown, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some((item) => someText(item, test));
}
