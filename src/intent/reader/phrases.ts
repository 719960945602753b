import { isAside, isSeparator, isThing, isVerb } from './clauses';
import type { Adjective, Mark, Preposition, Verb } from './language';
import { has, isA, meanings, type Token } from './tokens';

/** A noun phrase, and the part it plays. */
export interface Phrase {
  part: 'object' | 'purpose' | 'without' | Exclude<Preposition, 'inBefore'>;
  /** The words that name something. */
  words: Token[];
  /** Articles, adjectives and padding. */
  trimmings: Token[];
}

/** A verb with its phrases. Verbs in a list share them: "skip or delete tests". */
export interface Predicate {
  heads: Token[];
  phrases: Phrase[];
}

export const verbsOf = ({ heads }: Predicate): Verb[] => heads.flatMap((head) => meanings(head, 'verb'));
export const adjectivesOf = ({ trimmings }: Phrase): Adjective[] => trimmings.flatMap((token) => meanings(token, 'adjective'));
export const partsOf = ({ phrases }: Predicate, ...parts: Phrase['part'][]): Phrase[] => phrases.filter(({ part }) => parts.includes(part));

/** After an article, "first" and "manual" describe a noun. */
const isMark = (token: Token, previous: Token | undefined): boolean => isA(token, 'mark') && !(previous && /^(the|a)$/i.test(previous.text) && token.text === 'first');

export function marksOf(tokens: readonly Token[]): Set<Mark> {
  return new Set(tokens.flatMap((token, at) => (isMark(token, tokens[at - 1]) && !(isVerb(token) && has(token, 'mark:asIs')) ? meanings(token, 'mark') : [])));
}

const isTrimming = (token: Token): boolean => has(token, 'article', 'padding', 'its') || isA(token, 'adjective');

/** These take a whole clause, which says when a rule applies and not what it is about. */
const OPENS_CLAUSE: readonly Phrase['part'][] = ['purpose', 'without', 'if', 'before', 'until'];

/**
 * Groups the words of a clause, its cue taken out, in whatever order they come.
 * With `nominal` the clause is a noun phrase, whose verb comes last if it has one: "no schema changes".
 */
export function predicatesOf(tokens: readonly Token[], { nominal = false, objectFirst = false }): Predicate[] {
  const predicates: Predicate[] = [];
  let predicate: Predicate = { heads: [], phrases: [] };
  let phrase: Phrase = { part: 'object', words: [], trimmings: [] };
  const next = (part: Phrase['part']): void => {
    if (phrase.words.length + phrase.trimmings.length > 0 || OPENS_CLAUSE.includes(phrase.part)) predicate.phrases.push(phrase);
    phrase = { part, words: [], trimmings: [] };
  };

  const isHead = (token: Token, previous: Token | undefined, following: Token | undefined): boolean => {
    if (!isVerb(token)) return false;
    const noun = isThing(token) || token.kind === 'code';
    if (predicate.heads.length > 0 || (isSeparator(previous) && predicate.phrases.length > 0 && !objectFirst)) {
      // "don't edit it or commit" has a second verb. "don't touch docs or build" has a second object, and so does "hagas commit ni push".
      return isSeparator(previous) && !(isThing(token) && predicate.phrases.length > 0) && !(objectFirst && !isA(token, 'verb') && predicate.heads.some((head) => isA(head, 'verb')));
    }
    if (phrase.words.length === 0) return !(noun && nominal && !isA(token, 'act')) && (objectFirst ? !noun || !following : phrase.part === 'object' && (phrase.trimmings.length === 0 || (nominal && !noun)));
    return !noun && (objectFirst || (nominal && has(token, 'verb:change', 'verb:upgrade', 'verb:rename', 'verb:install')) || (token.inflected === true && !following));
  };

  tokens.forEach((token, at) => {
    const [preposition] = has(token, 'cue:without') ? ['without' as const] : meanings(token, 'prep');
    if (OPENS_CLAUSE.includes(phrase.part)) phrase.words.push(token);
    else if (isSeparator(token)) next(phrase.part);
    else if (isHead(token, tokens[at - 1], tokens[at + 1])) {
      next('object');
      if (predicate.heads.length > 0 && predicate.phrases.length > 0) predicate = (predicates.push(predicate), { heads: [], phrases: [] });
      predicate.heads.push(token);
    } else if (preposition === 'inBefore') {
      phrase.part = 'in';
      next('object');
    } else if (preposition) next(preposition === 'to' && isVerb(tokens[at + 1]) && !isThing(tokens[at + 1]) && !objectFirst ? 'purpose' : preposition);
    else if (isAside(token) && !isThing(token) && (isMark(token, tokens[at - 1]) || !isA(token, 'mark'))) return;
    else if (isTrimming(token) && !(has(token, 'that') && phrase.words.length > 0)) phrase.trimmings.push(token);
    else phrase.words.push(token);
  });
  next('object');
  return [...predicates, predicate];
}
