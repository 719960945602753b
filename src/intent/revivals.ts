// An approach that was rejected in an earlier session, in words that yield no check, is known again by those words in new code.
import { CODE, languageOf } from '../gate/code/languages';
import type { Effect, FileEffect } from '../gate/effect';
import { filesOf } from '../gate/effects/changes';
import type { Finding } from '../gate/finding';
import { matches } from '../gate/globs';
import { without } from '../gate/lists';
import { covers } from '../gate/verdict';
import type { Anchor } from './anchor';
import { stemsOf } from './mentions';
import { type Frame, framesOf } from './reader/frames';
import { Repository } from './reader/repository';
import { speaksOf } from './reader/themes';
import { has, isA, type Token } from './reader/tokens';

const MAX_TEXT = 200_000;
const MAX_FILES = 20;
const MAX_WORDS = 4;
/** A word by itself must be at least this long. */
const MIN_ALONE = 6;

/** They name no approach. */
const EMPTY = new Set(stemsOf('approach pattern solution technique strategy design architecture mechanism logic code thing stuff based side way'));
/** These are in all code, and tell an approach only together with a rarer word. */
const COMMON = new Set(stemsOf(`
  function method class object string number array value variable constant const type interface module import export default return error exception
  request response result data state config option setting param parameter argument index item element component service client server handler helper
  util user file path name message event model query table field test assert comment library package dependency feature change update create delete
  console logger public private static global local async await promise callback context content format status output input length header style`));

/** "Store", in "don't store tokens in localStorage": the code will say it otherwise. */
const isLightVerb = (token: Token): boolean =>
  has(token, 'verb:use', 'verb:choose', 'verb:create', 'verb:write', 'verb:implement') || /^(stor|sav|keep|persist)(e|ing)?$/i.test(token.text);
const isGrammar = (token: Token): boolean =>
  token.kind === 'pause' || token.kind === 'stop' || isA(token, 'cue', 'prep', 'mark')
  || has(token, 'article', 'pronoun', 'filler', 'is', 'and', 'adjective:new', 'speaker');

function wordsIn(text: string): string[] {
  return stemsOf(text.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, ' ')).filter((word) => word.length > 1);
}

/** For each approach that a clause rejects, the words that must all be there. What it was for is left out: "no polling for the status". */
function approachesIn({ body }: Frame): string[][] {
  const verb = body.find((token) => !isGrammar(token));
  // "Don't change the layout" and "don't break the build" guard something, and reject nothing.
  if (verb && !isLightVerb(verb) && has(verb, 'verb:change', 'verb:delete', 'verb:break', 'verb:rename', 'verb:move', 'verb:run', 'verb:skip')) return [];
  const purpose = body.findIndex((token) => has(token, 'prep:for', 'prep:if', 'prep:except', 'prep:until', 'because'));
  const groups: Token[][] = [[]];
  for (const token of body.slice(0, purpose < 0 ? undefined : purpose)) {
    if (has(token, 'or')) groups.push([]);
    else if (!isGrammar(token) && !(token === verb && isLightVerb(token))) groups.at(-1)?.push(token);
  }
  return groups.flatMap((tokens) => {
    const words = [...new Set(tokens.flatMap(({ text: typed }) => wordsIn(typed)))].filter((word) => !EMPTY.has(word));
    const tells = words.length > 1 || tokens.some(({ text: typed }) => typed.length >= MIN_ALONE && wordsIn(typed)[0] === words[0]);
    return tells && words.length <= MAX_WORDS && words.some((word) => !COMMON.has(word)) ? [words] : [];
  });
}

const readings = new WeakMap<readonly string[], string[][][]>();

/** The approaches of each clause that rejects something. */
function readingOf({ topics, statement, project = '' }: Anchor): string[][][] {
  if (!readings.has(topics)) {
    const frames = framesOf(statement, new Repository(project), false);
    readings.set(topics, frames.filter((frame) => frame.force === 'ban' || frame.force === 'reject' || speaksOf(frame, 'verdict')).map(approachesIn));
  }
  return readings.get(topics) ?? [];
}

const approachesOf = (anchor: Anchor): string[][] => readingOf(anchor).flat();
const isAmong = (words: readonly string[], text: string): boolean => words.every((word) => wordsIn(text).includes(word));

/** It says what not to do. */
export const isRejection = (anchor: Anchor): boolean => anchor.role === 'avoid' || readingOf(anchor).length > 0;

/** A text names all that an anchor rejects. */
export const takesUp = (text: string, anchor: Anchor): boolean =>
  approachesOf(anchor).length > 0 && approachesOf(anchor).every((words) => isAmong(words, text));

interface Line {
  text: string;
  line: number;
  /** Taken apart only when asked for, as most lines of a file never are. */
  words?: Set<string>;
}

const linesOf = (text: string): Line[] => text.split('\n').map((each, at) => ({ text: each.trim(), line: at + 1 }));

/** A comment that names an approach often says that it is not taken. */
const wordsOf = (line: Line): Set<string> => (line.words ??= new Set(wordsIn(line.text.replace(/^\*\s.*|(^|\s)(\/\/|\/\*|#\s|--\s|""").*/, ''))));

function sightingsIn({ path, before = '', after = '' }: FileEffect): (words: readonly string[]) => Finding[] {
  const old = linesOf(before);
  const fresh = without(linesOf(after), old, ({ text }) => text);
  return (words) => {
    const shows = (line: Line): boolean => words.every((word) => wordsOf(line).has(word));
    const seen = fresh.find(shows);
    // A file that takes the approach already is only being kept up.
    return seen && !old.some(shows) ? [{ problem: 'looks like that approach', redo: 'Take another.', path, line: seen.line, excerpt: seen.text }] : [];
  };
}

const isCode = ({ path, scratch, generated, moved, before, after }: FileEffect): boolean =>
  !scratch && !generated && moved === undefined && before !== undefined && after !== undefined && before.length + after.length <= MAX_TEXT
  && CODE.includes(languageOf(path));

/** The rejected approaches that `effects` reach for, as material for a note and never for a send-back. `anchors` are those in force. */
export function revivals(effects: readonly Effect[], anchors: readonly Anchor[]): { rule: Anchor; findings: Finding[] }[] {
  const files = filesOf(effects).filter(isCode).slice(0, MAX_FILES);
  const rejections = files.length === 0 ? [] : anchors.filter((anchor) =>
    anchor.scope !== 'session' && anchor.checks.length === 0 && anchor.status !== 'disputed' && approachesOf(anchor).length > 0);
  if (rejections.length === 0) return [];
  const requests = anchors.filter(({ scope, role }) => scope === 'session' && ['goal', 'todo', 'decision'].includes(role));
  const isAskedFor = (words: readonly string[]): boolean => requests.some(({ quote }) => isAmong(words, quote));
  const sightings = files.map(sightingsIn);
  return rejections.flatMap((rule) => {
    const findings = approachesOf(rule).filter((words) => !isAskedFor(words)).flatMap((words) => sightings.flatMap((sighting) => sighting(words)))
      .filter((finding) => matches(finding.path ?? '', rule.within ?? ['**']) && !rule.exceptions.some((exception) => covers(exception, finding)));
    return findings.length > 0 ? [{ rule, findings }] : [];
  });
}
