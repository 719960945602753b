import { isAside, isCue, isName, isSeparator, isThing, isVerb } from './clauses';
import type { Adjective, Mark, Preposition, Verb } from './language';
import { byTags, has, isA, meanings, meaningsIn, type Token } from './tokens';

type Part = 'object' | 'purpose' | 'without' | Exclude<Preposition, 'inBefore'>;

/** A noun phrase, and the part it plays. */
export interface Phrase {
  part: Part;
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

export const verbsOf = ({ heads }: Predicate): Verb[] => meaningsIn(heads, 'verb');
export const adjectivesOf = (phrase: Phrase | undefined): Adjective[] => meaningsIn(phrase?.trimmings ?? [], 'adjective');
export const partsOf = ({ phrases }: Predicate, ...parts: Part[]): Phrase[] => phrases.filter(({ part }) => parts.includes(part));
export const phrasesOf = ({ predicates }: { predicates: readonly Predicate[] }, ...parts: Part[]): Phrase[] =>
  predicates.flatMap((predicate) => partsOf(predicate, ...parts));
export const wordsIn = (phrases: readonly Phrase[]): Token[] => phrases.flatMap(({ words, trimmings }) => [...trimmings, ...words]);

/** "… before changing anything". "Before these changes" is a time that has passed. */
export function comesBeforeWork(predicate: Predicate): boolean {
  const words = wordsIn(partsOf(predicate, 'before')).filter((token) => !isAside(token));
  const [verb, ...object] = words.filter((token) => !has(token, 'article'));
  return !has(words[0], 'here', 'definite') && has(verb, 'verb:change', 'verb:implement', 'verb:write')
    && object.every((token) => has(token, 'noun:anything', 'noun:code', 'noun:files', 'pronoun'));
}

/** In "the first row", "the same default" and "unrelated code", the word describes a noun. */
function isMark(tokens: readonly Token[], at: number): boolean {
  if (!isA(tokens[at], 'mark')) return false;
  const [previous, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (has(token, 'article') && next?.tags.length === 0) return false;
  if (isA(token, 'adjective') && (isThing(next) || next?.tags.length === 0 || next?.inflected === 'does')) return false;
  return !(has(token, 'mark:yet') && has(previous, 'article') && !has(previous, 'pronoun', 'construct:any-type'));
}

export function marksOf(tokens: readonly Token[]): Set<Mark> {
  // To "leave it for me" is to leave it undone, and to "fix it for me" is to fix it.
  const isPolite = (token: Token): boolean => has(token, 'mark:toMe') && has(token, 'filler') && !tokens.some(isCue);
  return new Set(meaningsIn(tokens.filter((token, at) => isMark(tokens, at) && !isPolite(token) && !(isVerb(token) && has(token, 'mark:asIs'))), 'mark'));
}

const isTrimming = byTags((token) => has(token, 'article', 'padding', 'its') || isA(token, 'adjective'));

/** Before a word for files at large, one that elsewhere adds nothing says which are meant: "the api code", "the prod config", "the agent files". */
function selects(previous: Token | undefined, token: Token, next: Token | undefined): boolean {
  if (has(next, 'noun:dependencies')) return has(token, 'selector');
  if (!isA(next, 'group') && !has(next, 'noun:files', 'noun:code', 'folder') && !(has(next, 'verb:change') && has(previous, 'article'))) return false;
  return has(token, 'selector', 'foreign', 'adjective:runtime') || (has(previous, 'definite') && has(token, 'filler', 'you')) || (isVerb(previous) && has(token, 'you'));
}

/** These take a whole clause, which says when a rule applies and not what it is about. */
const TAKE_CLAUSE: readonly Part[] = ['purpose', 'without', 'if', 'before', 'until'];

interface Manner {
  /** The clause is a noun phrase, whose verb comes last if it has one: "no schema changes". */
  nominal?: boolean;
  objectFirst?: boolean;
}

/** Groups the words of a clause, its cue taken out, in whatever order they come. */
class Grouping {
  readonly predicates: Predicate[] = [{ heads: [], phrases: [] }];
  private phrase: Phrase = { part: 'object', words: [], trimmings: [] };

  constructor(private readonly tokens: readonly Token[], private readonly manner: Manner) {
    tokens.forEach((token, at) => this.take(token, at));
    this.open('object');
  }

  private get predicate(): Predicate {
    return this.predicates.at(-1) as Predicate;
  }

  private take(token: Token, at: number): void {
    const { phrase, predicate, tokens } = this;
    const preposition = has(token, 'cue:without') ? 'without' : meanings(token, 'prep')[0];
    if (TAKE_CLAUSE.includes(phrase.part)) return void phrase.words.push(token);
    if (isSeparator(token)) return this.open(phrase.part);
    if (this.isHead(token, at)) {
      this.open('object');
      if (isSeparator(tokens[at - 1]) && predicate.phrases.length > 0) this.predicates.push({ heads: [], phrases: [] });
      return void this.predicate.heads.push(token);
    }
    const followsAct = predicate.phrases.length === 0 && predicate.heads.some((head) => isA(head, 'act'));
    // "no rebasing or sudo" is two bans.
    if (isSeparator(tokens[at - 1]) && followsAct) this.predicates.push({ heads: [], phrases: [] });
    // "except in tests"
    if (preposition && (phrase.part === 'except' || phrase.part === 'outside') && phrase.words.length === 0) return;
    if (preposition === 'inBefore') phrase.part = 'in';
    if (preposition) return this.open(preposition === 'inBefore' ? 'object' : preposition === 'to' && this.isPurpose(at) ? 'purpose' : preposition);
    if (selects(tokens[at - 1], token, tokens[at + 1])) return void phrase.words.push(token);
    if (isAside(token) && !isThing(token) && (isMark(tokens, at) || !isA(token, 'mark'))) return;
    const isConstruct = isA(token, 'construct') && !isA(token, 'noun', 'aspect') && !has(token, 'definition');
    // "in tests any is fine"
    if (phrase.part === 'in' && phrase.words.length > 0 && isConstruct && partsOf(predicate, 'object').length === 0) this.open('object');
    (isTrimming(token) && !(has(token, 'that') && phrase.words.length > 0) ? this.phrase.trimmings : this.phrase.words).push(token);
  }

  private open(part: Part): void {
    const { phrase } = this;
    if (phrase.words.length + phrase.trimmings.length > 0 || TAKE_CLAUSE.includes(phrase.part)) this.predicate.phrases.push(phrase);
    this.phrase = { part, words: [], trimmings: [] };
  }

  /** "to make it pass" and "to shut it up", but not "to main" or "to the tests". */
  private isPurpose(at: number): boolean {
    const [next, after] = [this.tokens[at + 1], this.tokens[at + 2]];
    if (this.manner.objectFirst || has(this.tokens[at], 'upon') || !next || isName(next) || (isThing(next) && !isVerb(next))) return false;
    return isA(next, 'verb') || (next.tags.length === 0 && has(after, 'article', 'pronoun'));
  }

  private isHead(token: Token, at: number): boolean {
    if (!isVerb(token)) return false;
    const { phrase, predicate: { heads, phrases }, manner: { nominal, objectFirst } } = this;
    const [listed, last] = [isSeparator(this.tokens[at - 1]), at === this.tokens.length - 1];
    // "Breaking changes" has an adjective, and "breaking the build" a verb.
    if (isTrimming(token) && !last && (nominal || token.inflected) && !has(this.tokens[at + 1], 'article')) return false;
    // "Nie git rebase benutzen" has its verb last.
    if (objectFirst && heads.length === 0 && !last && !isA(token, 'verb') && has(this.tokens[at + 1], 'verb:use', 'verb:run')) return false;
    const noun = isThing(token) || token.kind === 'code';
    if (heads.length > 0 || (listed && phrases.length > 0 && !objectFirst)) {
      // "don't edit it or commit" has a second verb. "don't touch docs or code" has a second object, as has "hagas commit ni push".
      const object = (isThing(token) && (phrases.length > 0 || nominal)) || (objectFirst && !isA(token, 'verb') && heads.some((head) => isA(head, 'verb')));
      // "a message like wip or fix" has a second example.
      return listed && !object && !(phrase.part === 'like' && last && !isA(token, 'act'));
    }
    if (phrase.words.length > 0) {
      // "In a.py don't touch …"
      if (phrase.part === 'in' && phrases.length === 0 && !nominal && !noun && !token.inflected) return true;
      const deed = nominal && has(token, 'verb:change', 'verb:upgrade', 'verb:rename', 'verb:install');
      return !noun && (objectFirst === true || deed === true || (token.inflected === 'done' && last));
    }
    if (noun && nominal && !isA(token, 'act')) return false;
    return objectFirst ? !noun || last : phrase.part === 'object' && (phrase.trimmings.length === 0 || (nominal === true && !noun));
  }
}

export const predicatesOf = (tokens: readonly Token[], manner: Manner): Predicate[] => new Grouping(tokens, manner).predicates;
