import type { Language } from './language';
import { PACKAGES, PROGRAMS } from './names';
import { has, isA, type Token } from './tokens';

export type Joint = 'start' | 'comma' | 'colon' | 'aside' | 'and' | 'or' | 'but' | 'because' | 'run-on';

export interface Clause {
  /** What ties it to the clause before. */
  joint: Joint;
  /** The token that does, where there is one. */
  link?: Token;
  tokens: Token[];
}

export const isThing = (token: Token | undefined): boolean => isA(token, 'noun', 'group', 'construct', 'aspect');
export const isVerb = (token: Token | undefined): boolean => isA(token, 'verb', 'act');
export const isCue = (token: Token): boolean => token.tags.some((tag) => tag.startsWith('cue:') && tag !== 'cue:yes');
export const isSeparator = (token: Token | undefined): boolean => token?.kind === 'pause' || has(token, 'and', 'or');

/** Politeness, emphasis and marks: a clause means the same without them. */
export const isAside = (token: Token): boolean =>
  has(token, 'filler', 'request', 'you') || (isA(token, 'mark') && !isA(token, 'prep') && !isVerb(token) && !isThing(token));

/** Plainly the name of something, by its shape or because we know it. */
export const isName = (token: Token | undefined): boolean => token !== undefined
  && (token.kind === 'code' || (token.tags.length === 0 && (/\w[./_(]|[a-z][A-Z]|^[.@*]\S/.test(token.text) || PACKAGES.has(token.text) || PROGRAMS.has(token.text))));

const firstWord = (tokens: readonly Token[]): Token | undefined => tokens.find((token) => !isAside(token));

/** It opens with a verb in the form that gives a command. */
export function isCommand(tokens: readonly Token[]): boolean {
  const first = firstWord(tokens.filter((token) => !has(token, 'wish')));
  const subordinate = tokens.findIndex((token) => has(token, 'that', 'prep:if', 'question', 'subject', 'we', 'you') && token !== first && !isAside(token));
  const main = subordinate < 0 ? tokens : tokens.slice(0, subordinate);
  // "build fails" and "test is red" only look like commands.
  const couldBeNoun = isThing(first) || isA(first, 'act');
  return isVerb(first) && !first?.inflected && !(couldBeNoun && main.some((token) => has(token, 'is', 'negative', 'cue:not', 'cue:ban', 'idiom')))
    && !has(main[main.findIndex((token) => token === first) + 1], 'is');
}

function jointOf(token: Token, previous: Token | undefined): Joint | undefined {
  if (token.kind === 'pause') return /[:：]/.test(token.text) ? 'colon' : /[,，]/.test(token.text) ? 'comma' : 'aside';
  if (has(token, 'that') && isThing(previous)) return undefined;
  return (['because', 'or', 'and', 'but'] as const).find((joint) => has(token, joint));
}

/** People leave out punctuation: "add retries dont use axios its too big". This finds where the next clause begins. */
function runsOn(sofar: readonly Token[], token: Token, next: Token | undefined, { objectFirst }: Language): boolean {
  const previous = sofar.at(-1);
  if (!firstWord(sofar) || (isA(previous, 'prep', 'adjective') && !has(previous, 'adjective:other')) || has(previous, 'subject', 'we', 'is', 'request')) return false;
  if (has(token, 'cue:insteadOf')) return true;
  const isRule = sofar.some(isCue);
  if (has(token, 'cue:without')) return !isRule;
  if (isRule && !objectFirst && !isCue(previous as Token) && (!isVerb(previous) || isA(previous, 'act'))) {
    // After a common noun, "you" and "I" narrow it: "the tests you wrote".
    if (has(token, 'subject', 'we', 'you', 'idiom')) return has(token, 'is', 'idiom') || !isThing(previous);
    if (has(token, 'mark:just') || (token.text === 'use' && next !== undefined)) return true;
    if (isName(previous) && !isThing(token) && !has(token, 'padding', 'folder', 'library', 'definition') && !isA(token, 'mark', 'cue')) {
      if (has(token, 'article') || (isVerb(token) && !token.inflected && next !== undefined && !has(token, 'verb:change'))) return true;
    }
  }
  const isNot = has(token, 'cue:not') && next !== undefined && (objectFirst ? isName(previous) && isName(next) : !has(previous, 'pronoun') && !isVerb(token));
  const opens = isNot || has(token, 'cue:ban', 'cue:askFirst') || (!objectFirst && has(token, 'cue:permit', 'cue:no', 'cue:keep') && !isVerb(previous));
  if (!opens || sofar.some((each) => has(each, 'prep:if', 'question', 'reported') || (has(each, 'that') && each !== previous))) return false;
  // What went before must be whole, or it is the subject: "the tests dont run".
  const describes = sofar.some((each) => has(each, 'is', 'negative', 'wish', 'cue:yes')) && !/s$/.test(previous?.text ?? '') && has(token, 'cue:ban');
  return isRule || isCommand(sofar) || describes;
}

function cut(tokens: readonly Token[], language: Language): Clause[] {
  const pieces: Clause[] = [{ joint: 'start', tokens: [] }];
  tokens.forEach((token, at) => {
    const piece = pieces.at(-1) as Clause;
    const joint = jointOf(token, tokens[at - 1]);
    if (joint && piece.tokens.length > 0) pieces.push({ joint, link: token, tokens: [] });
    else if (joint && piece.joint !== 'start' && token.kind !== 'pause') Object.assign(piece, { joint, link: token });
    else if (joint) return;
    else if (piece.tokens.length < 60 && runsOn(piece.tokens, token, tokens[at + 1], language)) pieces.push({ joint: 'run-on', tokens: [token] });
    else piece.tokens.push(token);
  });
  return pieces.filter((piece) => piece.tokens.length > 0);
}

const hasSubject = (tokens: readonly Token[]): boolean => tokens.some((token) => isCue(token) || has(token, 'subject', 'we', 'is', 'negative', 'idiom', 'question', 'wish'));
/** Only names things, and so belongs to a list. */
const isBare = ({ tokens }: Clause): boolean => !hasSubject(tokens) && !isCommand(tokens) && firstWord(tokens) !== undefined && tokens.length <= 12;
const isModifier = ({ tokens }: Clause): boolean => !firstWord(tokens) && !tokens.some((token) => has(token, 'cue:yes'));
const isCondition = ({ tokens }: Clause): boolean => has(firstWord(tokens), 'prep:except', 'prep:until', 'prep:outside') || /^unless/i.test(firstWord(tokens)?.text ?? '');
const followsObject = (token: Token): boolean => has(token, 'cue:untouchable', 'cue:forbidden', 'cue:rejected', 'cue:stays', 'cue:fine', 'cue:mustNot');

/** Whether `pieces[at]` goes on with the clause before it. */
function continues(pieces: readonly Clause[], at: number, { tokens: sofar }: Clause, { objectFirst }: Language): boolean {
  const piece = pieces[at] as Clause;
  if (isModifier(piece) || isCondition(piece)) return true;
  const listed = (each: Clause): boolean => ['comma', 'and', 'or'].includes(each.joint);
  // "strcpy, strcat and sprintf are forbidden"
  if (!hasSubject(sofar) && !isCommand(sofar)) {
    const last = pieces.slice(at, at + 12).find((each) => !listed(each) || !isBare(each));
    return last !== undefined && listed(last) && last.joint !== 'comma' && last.tokens.some((token) => followsObject(token) || (objectFirst && isCue(token)));
  }
  if (piece.joint === 'or') return !hasSubject(piece.tokens);
  if (piece.joint === 'and') return isBare(piece) || (!hasSubject(piece.tokens) && isVerb(sofar.at(-1)) && piece.tokens.length === 1);
  if (piece.joint === 'colon') return isBare(piece) && sofar.some(isCue);
  if (piece.joint === 'but') return isBare(piece) && sofar.some((token) => has(token, 'noun:anything', 'noun:files', 'noun:dependencies'));
  if (piece.joint !== 'comma' || hasSubject(piece.tokens)) return false;
  // A comma makes a list only if the list ends in "and" or "or", or holds nothing but names.
  const rest = pieces.slice(at + 1, at + 12).find((each) => each.joint !== 'comma' || hasSubject(each.tokens));
  const ending = rest && !hasSubject(rest.tokens) ? rest.joint : undefined;
  const namesOnly = piece.tokens.length === 1 && isName(piece.tokens[0]) && isName(sofar.at(-1)) && !PROGRAMS.has(piece.tokens[0]?.text ?? '');
  return namesOnly || (isBare(piece) ? ending === 'or' || ending === 'and' : ending === 'or' && !piece.tokens.some((token) => token.text === 'use'));
}

/** Splits one sentence into clauses, each with at most one force. */
export function clausesOf(tokens: readonly Token[], language: Language): Clause[] {
  const pieces = cut(tokens, language);
  const clauses: Clause[] = [];
  pieces.forEach((piece, at) => {
    const last = clauses.at(-1);
    if (last && isModifier(last)) last.tokens.push(...piece.tokens);
    else if (last && last.tokens.length < 200 && continues(pieces, at, last, language)) {
      const link = piece.link && piece.joint === 'but' && isBare(piece) && !isCondition(piece) ? { ...piece.link, tags: ['prep:except' as const] } : piece.link;
      last.tokens.push(...(link && !isModifier(piece) && !isCondition(piece) ? [link] : []), ...piece.tokens);
    } else clauses.push(piece);
  });
  return clauses;
}
