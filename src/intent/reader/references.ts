// What a clause takes from its neighbours.
import { clip } from '../../platform/text';
import { firstWord, isAside, isName, isThing } from './clauses';
import type { Frame } from './frames';
import { type Deed, onNoun } from './nouns';
import type { Ground } from './paths';
import { partsOf } from './phrases';
import { quoteOf } from './quotes';
import { endsInColon } from './sentences';
import { speaksOf } from './themes';
import { anyHas, has, isA, type Token } from './tokens';
import { type Thing, thingsOfWord } from './words';

const LOOK_BACK = 4;

/** It leans on "it" or "that". In "that helper", "that" is only an article. */
export const isDeictic = ({ clause: { tokens } }: Frame): boolean =>
  tokens.some((token, at) => has(token, 'its') || (has(token, 'pronoun') && !(has(token, 'article') && tokens[at + 1]?.tags.length === 0)));

interface Antecedent {
  things: Thing[];
  frame: Frame;
}

const isNamed = ({ kind }: Thing): boolean => ['path', 'package', 'symbol', 'command'].includes(kind);
const contentOf = ({ clause: { tokens } }: Frame): Token[] =>
  tokens.filter((token) => !isAside(token) && !has(token, 'article', 'noun:files', 'noun:anything', 'folder', 'prep:in'));

/** The things that a clause names, each with its readings. A common word counts only as the subject of "is". */
function namesIn(frame: Frame, ground: Ground): Thing[][] {
  const words = contentOf(frame);
  return words.map((token, at) => {
    const things = thingsOfWord(token, ground);
    const isSubject = at === 0 && has(words[1], 'is') && isA(token, 'group', 'construct');
    // "Confirm" and "gets" are functions only where code is expected.
    const isEveryday = !isName(token) && things.every(({ kind }) => kind === 'symbol') && /^[a-z]+$/.test(token.text) && !has(words[at + 1], 'is');
    // "The manager classes" are not all classes.
    const isKind = isA(token, 'construct') && token.common === true && !(words[at - 1]?.tags.length === 0 && words[at - 1]?.end === token.start - 1);
    return isSubject || isKind || (things.some(isNamed) && !isEveryday) || (isName(token) && things.length > 0) ? things : [];
  });
}

/** What the agent is told to change is not what it is then told to leave alone. */
function isWorkedOn(frame: Frame, things: readonly Thing[]): boolean {
  const changes = frame.verbs.some((verb) => !['inspect', 'tell', 'use', 'choose', 'delete'].includes(verb));
  const excepts = anyHas(frame.body, 'prep:except');
  return (frame.force === 'request' || frame.force === 'permit') && changes && things[0]?.kind !== 'package' && !excepts;
}

/** "Frobnic is deprecated": a subject that we do not know, but which "it" stands for all the same. */
function plainSubject(frame: Frame, ground: Ground): Thing[] {
  const [subject, verb] = frame.clause.tokens.filter((token) => !isAside(token));
  return subject?.tags.length === 0 && !subject.common && has(verb, 'is') ? thingsOfWord(subject, ground) : [];
}

/** The first thing named, or both files of "a.sql and b.sql". "The readme badges" are not the readme. */
function subjectOf([first = [], , second = []]: readonly Thing[][], words: readonly Token[]): Thing[] {
  if (words[1]?.tags.length === 0 && !isName(words[1]) && has(words[2], 'is') && words[1].text.endsWith('s')) return [];
  const paths = [first, second].map((things) => things.flatMap((thing) => (thing.kind === 'path' ? thing.paths : [])));
  return has(words[1], 'and') && paths.every(({ length }) => length > 0) ? [{ kind: 'path', paths: paths.flat() }] : first;
}

/** After "there is a hack in a.ts", "it" is the hack. After "the keys are in .env", it is the file. */
function namesPartOfFile({ clause: { tokens } }: Frame, [thing]: readonly Thing[]): boolean {
  const at = tokens.findIndex((token, index) => has(token, 'prep:in', 'prep:to') && isName(tokens[index + 1]));
  const noun = tokens[at - 1];
  const isGeneral = has(noun, 'is', 'pronoun', 'noun:code', 'noun:anything', 'noun:files') || isA(noun, 'group') || noun?.inflected !== undefined;
  return thing?.kind === 'path' && thing.paths.every((path) => /\.\w+$/.test(path)) && !isGeneral && anyHas(tokens.slice(Math.max(0, at - 3), Math.max(0, at - 1)), 'article');
}

/** Few things are run or skipped: "write the migration but don't run it", "the tests fail, don't skip them". */
function fittingIn({ clause: { tokens } }: Frame, own: Frame, ground: Ground): Thing[] {
  const deed = (['run', 'skip'] as const).find((each) => own.verbs[0] === each);
  const isPlural = own.body.some(({ text }) => /them$/.test(text));
  const things = deed ? tokens.filter((token) => isThing(token) && token.text.endsWith('s') === isPlural).flatMap((token) => thingsOfWord(token, ground)) : [];
  return things.filter((thing) => thing.kind === 'noun' && thing.noun !== 'anything' && deed && onNoun(thing.noun, deed, [])).slice(-1);
}

/** What "it" stands for: the subject of one of the last clauses, or the only name in one. */
export function antecedentOf(frames: readonly Frame[], at: number, ground: Ground): Antecedent | undefined {
  const own = frames[at] as Frame;
  const possessive = anyHas(own.body, 'its');
  // With no pronoun to point back, the object can only just have been named. A heading's is still to come.
  const points = possessive || anyHas(own.clause.tokens, 'pronoun');
  if (!points && endsInColon(own.sentence.line)) return undefined;
  const uses = own.verbs.includes('use') || own.marks.has('out');
  for (const frame of frames.slice(Math.max(0, at - LOOK_BACK), at).reverse()) {
    // "Files outside src/" are not src/, and what "only" allows is not what is then banned.
    if (anyHas(frame.body, 'prep:outside') || frame.force === 'restrict' || (!points && frame.sentence.line !== own.sentence.line)) break;
    // Nor is "everything in locales/ but en.json" that file.
    if (frame.clause.joint === 'but' && frame.force === 'remark' && has(firstWord(frame.sentence.tokens), 'universal')) break;
    // "I use react, so don't write code, no edits" has moved on from react.
    if (!points && frame.force === 'ban') break;
    const fitting = points ? fittingIn(frame, own, ground) : [];
    if (fitting.length > 0) return { things: fitting, frame };
    // With no word that points back at it, what the agent is told to use is not what it is then told not to.
    if (uses && !points && frame.verbs.includes('choose') && ['request', 'require', 'prefer'].includes(frame.force)) break;
    const named = namesIn(frame, ground);
    const [only, second] = named.filter((things) => things.length > 0);
    if (named[0]?.length && frame.force === 'remark') return { things: subjectOf(named, contentOf(frame)), frame };
    // "The logs are in /tmp. No changes." is not about the logs.
    const reaches = points || own.verbs.includes('implement') || frame.sentence === own.sentence;
    if (only && namesPartOfFile(frame, only)) return { things: [], frame };
    if (only) return !second && reaches && (possessive || !isWorkedOn(frame, only)) ? { things: only, frame } : undefined;
    // "I removed the old packages, don't use them"
    if (anyHas(own.body, 'plural') && frame.clause.tokens.some(({ common, text }) => common && text.endsWith('s'))
      && !anyHas(frame.clause.tokens, 'is', 'plural')) break;
    if (speaksOf(frame, 'verdict')) return { things: [], frame };
    if (uses && plainSubject(frame, ground).length > 0) return { things: plainSubject(frame, ground), frame };
    // A new sentence about something else ends the search. "It is generated" and "we sync it" are about the same thing.
    const words = contentOf(frame);
    const lacksSubject = has(words[0], 'is') || words[0]?.inflected === 'done';
    const goesOn = frame.sentence === own.sentence || anyHas(words, 'pronoun', 'its', 'subject') || lacksSubject;
    if (!goesOn || (has(frame.clause.tokens[0], 'article') && !anyHas(frame.clause.tokens, 'pronoun') && frame.force === 'remark')) break;
  }
  return undefined;
}

export const followsError = (frames: readonly Frame[], at: number): boolean => frames.slice(Math.max(0, at - LOOK_BACK), at)
  .some(({ force, cue, clause: { tokens } }) => (force === 'remark' || cue === 'no') && tokens.some((token) => has(token, 'paste') && has(token, 'symptom')));

/** The clause before that says when this one holds: "if it fails, …", "when you edit migrations, …". */
export function leadInOf(frames: readonly Frame[], at: number): Frame | undefined {
  const [before, frame] = [frames[at - 1], frames[at]];
  const isOccasion = before?.force === 'remark' && before.sentence === frame?.sentence && frame.clause.joint === 'comma' && speaksOf(before, 'recurring');
  return frame?.condition ?? (isOccasion ? before : undefined);
}

/** It does no more than lead in the clause after it. */
export const isLeadIn = (frames: readonly Frame[], at: number): boolean => frames[at + 1]?.force !== 'remark' && leadInOf(frames, at + 1) === frames[at];

/** The clause that "instead of …" is set against. */
const counterpartOf = (frames: readonly Frame[], at: number): Frame | undefined => frames[frames[at]?.clause.joint === 'start' ? at + 1 : at - 1];

/** The contrast is within what a task is to bring about: "update the loader to use a instead of b". */
export function isNested(frames: readonly Frame[], at: number): boolean {
  const { verbs = [], predicates = [], body = [] } = counterpartOf(frames, at) ?? {};
  // "The tables that we will use instead of …"
  if (verbs[0] !== 'use' && body.some((token, index) => has(token, 'that') && anyHas(body.slice(index + 1, index + 4), 'verb:choose'))) return true;
  return verbs[0] !== 'use' && verbs[0] !== 'run' && predicates.some((predicate) => partsOf(predicate, 'purpose').length > 0);
}

/** The clause against which a contrast is set opens with its verb: "use a, not b", but not "a, not b" or "suggest using a, not b". */
export function followsCommand(frames: readonly Frame[], at: number): boolean {
  const means = frames[at]?.clause.joint === 'start' ? 'choose' : 'use';
  return counterpartOf(frames, at)?.verbs.some((verb) => verb === means || verb === 'run') ?? false;
}

/** A clause with no verb borrows one: "edit a.ts, not b.ts". */
export function deedOf(frames: readonly Frame[], at: number): Deed {
  const { force, cue, verb } = frames[at] as Frame;
  if (cue === 'likewise') return frames[at - 1]?.verbs[0] ?? deedOf(frames, at - 1);
  // "A small fix, only a.ts", "no new files, and only a.ts"
  const before = force === 'restrict' && frames[at - 1]?.sentence === frames[at]?.sentence ? frames[at - 1] : undefined;
  if (!verb && (before?.cue === 'no' || anyHas(before?.clause.tokens ?? [], 'verb:implement')) && !before?.verbs.includes('run')) return 'change';
  if (force !== 'contrast') return verb ?? 'none';
  const other = counterpartOf(frames, at);
  // In "update the docs to use a instead of b", the nearer verb counts.
  if (other?.body.slice(1).some((token) => has(token, 'verb:choose')) && cue === 'insteadOf') return 'use';
  const verbs = other?.verbs ?? [];
  const same = (['use', 'change', 'run', 'create'] as const).find((each) => verbs.includes(each));
  return same ?? (verbs.includes('implement') ? 'change' : other?.predicates.some(({ heads }) => heads.length > 0) ? 'none' : 'use');
}

/** The clause beside a ban that says what to do instead. */
export function alternativeTo(frames: readonly Frame[], at: number): string | undefined {
  const [before, frame, after, next] = [frames[at - 1], frames[at] as Frame, frames[at + 1], frames[at + 2]];
  const near = (other: Frame | undefined): boolean => other?.sentence === frame.sentence;
  const offers = (other: Frame | undefined): boolean => other !== undefined && ['request', 'restrict', 'prefer'].includes(other.force)
    && (other.marks.has('instead') || other.force === 'restrict' || other.verbs.includes('choose'));
  const candidates = [
    frame.force === 'contrast' && near(before) && before?.force !== 'remark' && before,
    offers(after) && after,
    offers(next) && near(next) && next,
    offers(before) && near(before) && before,
    near(after) && after?.force === 'request' && after.clause.joint !== 'and' && after,
  ];
  const other = candidates.find(Boolean);
  return other ? clip(quoteOf(other), 200) : undefined;
}
