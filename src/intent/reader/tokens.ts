import { perObject } from '../../gate/memo';
import type { Form, Tag } from './language';
import { type Spelling, spellingOf } from './spelling';

export interface Token {
  /** As typed, without its quotes or backticks. */
  text: string;
  start: number;
  end: number;
  /** `code` was in backticks or quotes, or is a command. `speech` is a quoted sentence, which means nothing to us. */
  kind: 'word' | 'code' | 'speech' | 'pause' | 'stop';
  tags: readonly Tag[];
  senses: Senses;
  spelling: Spelling;
  /** It looks like a plural or an abstract noun. */
  common?: boolean;
  inflected?: Form;
}

/** What follows from a set of tags. All the tokens that have the set share it. */
interface Senses {
  /** The first halves of the tags: `verb`, for `verb:use`. */
  classes: readonly string[];
  /** The second halves, for each of those. */
  meanings: readonly (readonly string[])[];
  /** Those of the tests that `byTags` made. */
  results: (boolean | undefined)[];
}

/** The place of a token that a list item takes from its heading. */
export const BORROWED = -1;
const UNTAGGED: readonly Tag[] = [];
let tests = 0;

const sensesOf = perObject((tags: readonly Tag[]): Senses => {
  const byClass = new Map<string, string[]>();
  for (const [name = '', meaning] of tags.map((tag) => tag.split(':'))) if (meaning) byClass.set(name, [...byClass.get(name) ?? [], meaning]);
  return { classes: [...byClass.keys()], meanings: [...byClass.values()], results: new Array<undefined>(tests).fill(undefined) };
});
const NO_SENSES = sensesOf(UNTAGGED);

/** All tokens have one shape, which keeps the engine's look-ups fast. */
export const tokenOf = (text: string, start: number, end: number, kind: Token['kind']): Token =>
  ({ text, start, end, kind, tags: UNTAGGED, senses: NO_SENSES, spelling: spellingOf(text, kind === 'word'), inflected: undefined, common: undefined });

export const withTags = ({ text, start, end, kind, spelling }: Token, tags = UNTAGGED, inflected?: Form, common?: boolean): Token =>
  ({ text, start, end, kind, tags, senses: tags === UNTAGGED ? NO_SENSES : sensesOf(tags), spelling, inflected, common });

/** The same word in another sense. */
export const retagged = (token: Token, ...tags: Tag[]): Token => withTags(token, tags, token.inflected, token.common);

type Meaning<Class extends string, T = Tag> = T extends `${Class}:${infer Rest}` ? Rest : never;

/** It runs thousands of times for a prompt, mostly before the engine has optimised it. Until then an iterator costs more than the loop. */
export function overlap(these: readonly string[], those: readonly string[]): boolean {
  for (let at = 0; at < these.length; at++) if (those.includes(these[at] as string)) return true;
  return false;
}

export const has = (token: Token | undefined, ...tags: Tag[]): boolean => token !== undefined && overlap(token.tags, tags);

export const isA = (token: Token | undefined, ...classes: string[]): boolean => token !== undefined && overlap(token.senses.classes, classes);

/** A test that depends on nothing but a word's tags, and is asked of every word many times, is made once for each set of them. */
export function byTags(test: (token: Token) => boolean): (token: Token | undefined) => boolean {
  const at = tests++;
  return (token) => token !== undefined && (token.senses.results[at] ??= test(token));
}

export function anyHas(tokens: readonly Token[], ...tags: Tag[]): boolean {
  for (let at = 0; at < tokens.length; at++) if (overlap((tokens[at] as Token).tags, tags)) return true;
  return false;
}

/** The meanings of one class that tokens have: `meaningsIn(tokens, 'verb')`. */
export function meaningsIn<Class extends string>(tokens: readonly Token[], wanted: Class): Meaning<Class>[] {
  const found: string[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const { classes, meanings: all } = (tokens[at] as Token).senses;
    if (classes.includes(wanted)) found.push(...all[classes.indexOf(wanted)] ?? []);
  }
  return found as Meaning<Class>[];
}

export const meanings = <Class extends string>(token: Token | undefined, wanted: Class): Meaning<Class>[] => (token ? meaningsIn([token], wanted) : []);

export const isOnly = (tokens: readonly Token[], ...tags: Tag[]): boolean => tokens.length === 1 && has(tokens[0], ...tags);

/** A past form, even of a verb that no table has. */
export const isPast = (token: Token | undefined): boolean => token?.inflected === 'done' || (token?.tags.length === 0 && /...ed$/.test(token.text));

/** People type a cue in capitals when they lay down a rule. */
export const isStressed = ({ text }: Token): boolean => /^[A-Z]{2,}$/.test(text);
