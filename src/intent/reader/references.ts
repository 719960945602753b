// What a clause takes from its neighbours.
import { clip } from '../../platform/text';
import { isAside, isName } from './clauses';
import type { Frame } from './frames';
import type { Deed } from './nouns';
import type { Ground } from './paths';
import { verbsOf } from './phrases';
import { quoteOf } from './quotes';
import { isTalk } from './statement';
import { has, isA, type Token } from './tokens';
import { type Thing, thingsOfWord } from './words';

const LOOK_BACK = 3;

export const verbsIn = (frame: Frame | undefined): Deed[] => frame?.predicates.flatMap(verbsOf) ?? [];

/** It leans on "it" or "that". In "that helper", "that" is only an article. */
export const isDeictic = ({ clause: { tokens } }: Frame): boolean =>
  tokens.some((token, at) => has(token, 'its') || (has(token, 'pronoun') && !(has(token, 'article') && tokens[at + 1]?.tags.length === 0)));

function namesOf(token: Token, isSubject: boolean, ground: Ground): Thing[] {
  const things = thingsOfWord(token, ground);
  const isNamed = things.some(({ kind }) => kind === 'path' || kind === 'package' || kind === 'symbol' || kind === 'command' || kind === 'aspect' && isName(token));
  return isNamed || (isSubject && (isA(token, 'group', 'construct') || (token.tags.length === 0 && !token.common))) ? things : [];
}

/** What "it" stands for: the subject of one of the last clauses, or the only name in the last. */
export function antecedentOf(frames: readonly Frame[], at: number, ground: Ground): { things: Thing[]; frame: Frame } | undefined {
  const possessive = frames[at]?.body.some((token) => has(token, 'its'));
  for (const frame of frames.slice(Math.max(0, at - LOOK_BACK), at).reverse()) {
    if (frame.force === 'permit' && !isTalk(verbsIn(frame))) break;
    const words = frame.clause.tokens.filter((token) => !isAside(token) && !has(token, 'article', 'noun:files', 'noun:anything', 'folder', 'prep:in'));
    const named = words.map((token, index) => namesOf(token, index === 0 && has(words[1], 'is') && (isA(token, 'group') || !has(frame.clause.tokens[0], 'article')), ground));
    const [only, second] = named.filter((things) => things.length > 0);
    if (named[0]?.length && frame.force === 'remark') return { things: named[0], frame };
    // What the agent is told to change is not what it is then told to leave alone.
    const isWorkedOn = frame.force === 'request' && only?.[0]?.kind !== 'package' && verbsIn(frame).some((verb) => !['inspect', 'use', 'choose', 'delete'].includes(verb)) && !frame.body.some((token) => has(token, 'prep:except'));
    if (only && !second && (possessive || ((named.at(-1) === only || frame.force !== 'request') && !isWorkedOn))) return { things: only, frame };
    // A clause about something else ends the search. "It is generated" and "we sync it" are about the same thing.
    if (!words.some((token) => has(token, 'pronoun', 'its', 'subject')) && !has(words[0], 'is') && words[0]?.inflected !== 'done') break;
  }
  return undefined;
}

/** A clause with no verb borrows one: "edit a.ts, not b.ts". */
export function deedOf(frames: readonly Frame[], at: number): Deed {
  const { force, verb, clause } = frames[at] as Frame;
  if (force !== 'contrast') return verb ?? 'none';
  const verbs = verbsIn(frames[clause.joint === 'start' ? at + 1 : at - 1]);
  const same = (['use', 'change', 'run', 'create'] as const).find((each) => verbs.includes(each));
  return same ?? (verbs.includes('implement') ? 'change' : verbs.length === 0 ? 'use' : 'none');
}

/** The clause beside a ban that says what to do instead. */
export function alternativeTo(frames: readonly Frame[], at: number): string | undefined {
  const [before, frame, after, next] = [frames[at - 1], frames[at] as Frame, frames[at + 1], frames[at + 2]];
  const near = (other: Frame | undefined): boolean => other?.sentence === frame.sentence;
  const offers = (other: Frame | undefined): boolean => other !== undefined && ['request', 'restrict', 'prefer'].includes(other.force)
    && (other.marks.has('instead') || other.force === 'restrict' || verbsIn(other).includes('choose'));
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
