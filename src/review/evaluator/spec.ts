// A spec is only ever text: nothing in it is run or fetched.
import { isDeepStrictEqual, stripVTControlCharacters } from 'node:util';
import { oneLine } from '../../platform/text';
import type { Spec } from '../../protocol';
import { mapText, redact } from '../../store/redact';

export const MAX_REQUIREMENTS = 40;
export const REQUIREMENT_LENGTH = 2000;
const MAX_SPEC = 20_000;
const ITEM = /^\s*(?:[-*+–]\s|[•◦▪·]|\d{1,3}(?:[.)]\s|、))\s*(?:\[[ x]\]\s)?/i;
const FENCE = /^\s*(```|~~~)/;
const HEADING = /^#+\s/;
const RULE = /^ {0,3}(?:[-*_] ?){3,}$/;
/** Front matter and comments, which no reader of the rendered page sees. */
const HIDDEN = /(?<![^])---\n(?=[\w-]+:)[^]*?\n---$|^ {0,3}<!--[^]*?(?:-->|(?![^]))/gm;

export type Unversioned = Omit<Spec, 'version'>;

/** The same lines, however the file was saved. */
function linesOf(file: string, saved: string): string[] {
  const lines = saved.normalize().split(/\r\n?|\n/).map((line) => line.trimEnd());
  const odd = lines.findIndex((line) => /[\0\uFFFD]/.test(line));
  if (odd >= 0) throw new Error(`${file} has a character that is not UTF-8 on line ${odd + 1}. Save it as UTF-8.`);
  const shown = stripVTControlCharacters(lines.join('\n')).replace(HIDDEN, '').replace(/^(?=\p{L})(.+)\n(?:={3,}|-{3,})$/gmu, '# $1');
  return shown.split('\n').map((line) => (RULE.test(line) ? '' : line));
}

/** Each list item is a requirement, and the rest is background. In a file with no list, each paragraph is one. */
export function specIn(file: string, text: string): Unversioned {
  if (text.length > MAX_SPEC) throw new Error(`${file} has ${text.length} characters. A spec may have ${MAX_SPEC} at most.`);
  const [items, rest]: [string[], string[]] = [[], []];
  let [fenced, inItem] = [false, false];
  for (const line of linesOf(file, text)) {
    if (FENCE.test(line)) fenced = !fenced;
    const opens = !fenced && ITEM.test(line);
    inItem = opens || (inItem && line.trim() !== '' && !HEADING.test(line) && !FENCE.test(line));
    if (inItem) items.push(opens ? line.replace(ITEM, '') : `${items.pop()} ${line}`);
    else rest.push(line);
  }
  const listed = items.length > 0;
  const texts = (listed ? items : rest.filter((line) => !HEADING.test(line)).join('\n').split(/\n[ \t]*\n/)).map(oneLine).filter(Boolean);
  if (texts.length === 0) throw new Error(`${file} holds no requirement.`);
  if (texts.length > MAX_REQUIREMENTS) throw new Error(`${file} holds ${texts.length} requirements. An evaluation takes ${MAX_REQUIREMENTS} at most.`);
  if (texts.some((each) => each.length > REQUIREMENT_LENGTH)) throw new Error(`A requirement may have ${REQUIREMENT_LENGTH} characters at most.`);
  const background = rest.filter((line) => listed || HEADING.test(line)).join('\n').trim();
  return { file, background, requirements: texts.map((each) => ({ text: each })) };
}

/** The version goes up when the words change. */
export function versioned(given: Unversioned, last?: Spec): Spec {
  const spec = mapText(given, redact);
  const wordsOf = ({ background = '', requirements }: Unversioned): unknown => [background, requirements.map(({ text }) => text)];
  return { ...spec, version: (last?.version ?? 0) + Number(!last || !isDeepStrictEqual(wordsOf(spec), wordsOf(last))) };
}
