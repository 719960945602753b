import type { Language } from './language';
import { PROGRAMS } from './names';
import { anyHas, byTags, has, isA, isOnly, isPast, retagged, type Token } from './tokens';

const JOINTS = ['so', 'because', 'or', 'and', 'but'] as const;
type Joint = (typeof JOINTS)[number] | 'start' | 'comma' | 'colon' | 'aside' | 'run-on';

export interface Clause {
  /** What ties it to the clause before. */
  joint: Joint;
  /** The token that does, where there is one. */
  link?: Token;
  /** The place or time that was said before it, and is now its end. */
  front?: Token[];
  tokens: Token[];
}

/** Looking further ahead or behind than this would make a long line cost more than its length. */
const REACH = 12;
const MAX_CLAUSE = 200;

export const isThing = byTags((token) => isA(token, 'noun', 'group', 'construct', 'aspect', 'opposite'));
export const isVerb = byTags((token) => isA(token, 'verb', 'act'));
export const isCue = byTags((token) => isA(token, 'cue'));
export const isSeparator = (token: Token | undefined): boolean => token?.kind === 'pause' || has(token, 'and', 'or');

/** Politeness, emphasis and marks: a clause means the same without them. */
export const isAside = byTags((token) =>
  !isCue(token) && (has(token, 'filler', 'request', 'you', 'answer:yes') || (isA(token, 'mark') && !isA(token, 'prep') && !isVerb(token) && !isThing(token))));

export const verbIn = (tokens: readonly Token[]): Token | undefined => tokens.find((token) => isVerb(token) && !isThing(token)) ?? tokens.find(isVerb);

/** Plainly the name of something, by its shape or because we know it. */
export const isName = (token: Token | undefined): boolean => token !== undefined
  && (token.kind === 'code' || (token.tags.length === 0 && token.spelling.looksLikeName));

export const firstWord = (tokens: readonly Token[]): Token | undefined => tokens.find((token) => !isAside(token));

/** Without its accent, Spanish "yes" is "if". */
export const opensCondition = (tokens: readonly Token[]): boolean =>
  has(firstWord(tokens), 'prep:if') || (tokens.length > 2 && has(tokens[0], 'prep:if') && !/í/i.test(tokens[0]?.text ?? ''));

const isCommandWord = (token: Token): boolean => !isAside(token) && !has(token, 'wish');

/** It opens with a verb in the form that gives a command. */
export function isCommand(tokens: readonly Token[]): boolean {
  if (!isVerb(tokens.find(isCommandWord))) return false;
  const [first, second, ...rest] = tokens.filter(isCommandWord);
  if (first?.inflected || (has(second, 'is') && !has(second, 'its'))) return false;
  // "build on main fails" and "test two is red" only look like commands.
  const inner = rest.findIndex((token) => has(token, 'that', 'prep:if', 'question', 'subject', 'we'));
  // "Commit what you have"
  const opensInner = has(second, 'question') && !has(second, 'is');
  const hasOwnVerb = !opensInner && [second, ...rest.slice(0, inner < 0 ? undefined : inner)].some((token) => has(token, 'is', 'idiom') && !has(token, 'its'));
  return !((isThing(first) || isA(first, 'act')) && hasOwnVerb && !has(second, 'article', 'pronoun'));
}

const isJoint = byTags((token) => has(token, ...JOINTS));

function jointOf(token: Token, previous: Token | undefined): Joint | undefined {
  if (token.kind === 'pause') return /[:：]/.test(token.text) ? 'colon' : /[,，]/.test(token.text) ? 'comma' : 'aside';
  return !isJoint(token) || (has(token, 'that') && isThing(previous)) ? undefined : JOINTS.find((joint) => has(token, joint));
}

/** In a rule that has its object, the word that starts something else: "dont use axios its too big". */
function endsRule(previous: Token, token: Token, [next, after]: readonly Token[]): boolean {
  if (has(previous, 'definite') || (has(previous, 'you') && has(token, 'idiom'))) return false;
  if (isCue(previous) || (isVerb(previous) && !isA(previous, 'act') && !isThing(previous))) return false;
  // After a common noun, "you" and "I" narrow it: "the tests you wrote".
  if (has(token, 'subject', 'we', 'you', 'idiom')) {
    // In "don't tag users in it", they are the object.
    if (token.common && !has(token, 'is', 'idiom') && isVerb(previous) && !isVerb(next) && !has(next, 'is')) return false;
    // "Don't commit anything I'm on main"
    const tellsWhere = has(token, 'subject') && !has(token, 'speaker', 'pronoun') && !token.common && isA(next, 'prep');
    const tellsWhy = has(token, 'is', 'idiom') || (has(next, 'idiom', 'cue:cannot') && !(has(token, 'you') && (previous.common || isThing(previous))));
    // A clause that narrows has no object of its own, as "I have it running" does.
    const isWhole = has(token, 'subject') && has(after, 'pronoun', 'one') && !has(after, 'article');
    return isWhole || (!isPast(next) && (tellsWhere || tellsWhy || !isThing(previous)));
  }
  // A name needs no narrowing: "… a.ts which is generated". Nor does "… those are my copies" narrow.
  if ((isName(previous) && has(token, 'nonDefining')) || (has(token, 'pronoun') && !has(token, 'that', 'subject') && has(next, 'is') && !isA(previous, 'cue'))) return true;
  // "Leave a.ts alone those numbers are agreed"
  if (has(previous, 'mark:asIs') && !isVerb(previous) && !has(previous, 'article') && has(token, 'article') && has(token, 'pronoun')) return true;
  if ((has(token, 'wish') && !isThing(previous)) || (has(token, 'question') && has(previous, 'noun:anything') && has(next, 'is'))) return true;
  const followsNoun = isThing(previous) || isName(previous);
  // "Don't run the suite it takes forever"
  const isPredicate = next?.tags.length === 0 || next?.inflected === 'does' || (isName(previous) && has(next, 'is'));
  if (has(token, 'pronoun') && !has(token, 'that', 'article') && followsNoun && isPredicate) return true;
  if (has(token, 'mark:just') && isA(next, 'prep') && isThing(previous)) return false;
  if (has(token, 'mark:just', 'cue:mine') || (has(token, 'verb:choose') && !token.inflected && next !== undefined)) return true;
  // "Don't use npm pnpm only"
  if (isName(previous) && isName(token) && has(next, 'cue:only')) return true;
  const goesWithName = isThing(token) || has(token, 'padding', 'folder', 'library', 'definition', 'verb:change') || isA(token, 'mark', 'cue');
  return isName(previous) && !goesWithName && (has(token, 'article') || (isVerb(token) && !token.inflected && next !== undefined));
}

/** A cue in the middle starts a clause when what went before is whole. Otherwise that is its subject: "the tests dont run". */
function startsRule(sofar: readonly Token[], token: Token, next: Token | undefined, { objectFirst, commonNoun }: Language): boolean {
  const previous = sofar.at(-1) as Token;
  const setsAgainst = objectFirst ? isName(previous) && isName(next) : next !== undefined && (!isVerb(next) || isThing(next) || sofar.some(isCue));
  const contrasts = has(token, 'cue:not') && setsAgainst;
  // "Push no tags" is one clause, and "commit no push" two.
  const takesIt = isVerb(previous) && (isA(previous, 'verb') || !isA(next, 'act') || isThing(next));
  const opensAlone = !objectFirst && has(token, 'cue:permit', 'cue:no', 'cue:keep', 'cue:shun') && !takesIt && (next !== undefined || !has(token, 'sign:rule'));
  const opens = contrasts || has(token, 'cue:ban', 'cue:askFirst') || opensAlone;
  if (!opens || sofar.some((each) => has(each, 'prep:if', 'question', 'reported') || (has(each, 'that') && each !== previous))) return false;
  const presents = has(sofar[0], 'here') && has(sofar[1], 'is') && has(sofar[2], 'article') && sofar.length === 4;
  const endsReport = isName(previous) || !commonNoun?.test(previous.text) || has(previous, 'symptom') || presents || (has(sofar.at(-2), 'is') && isPast(previous));
  const describes = has(token, 'cue:ban') && anyHas(sofar, 'is', 'wish') && endsReport;
  const isNumbered = /^\d$/.test(previous.text) && sofar[0]?.text === '1';
  const takesNoSubject = isNumbered || (has(token, 'cue:ban') && (has(token, 'addressed') || has(previous, 'mark:please')));
  return sofar.some(isCue) || isCommand(sofar) || describes || takesNoSubject;
}

/** A "no" that bans stands right before its noun. In "no please commit" and "no we should push" it answers. */
function followsAnswer(sofar: readonly Token[], token: Token, next: Token | undefined): boolean {
  if (sofar.length !== 1 || !has(sofar[0], 'answer:no') || isThing(token)) return false;
  const speaks = has(token, 'request', 'speaker', 'we', 'is', 'wish', 'answer:go', 'mark:please', 'mark:just', 'mark:also')
    || has(token, 'cue:no', 'cue:ban', 'cue:permit', 'cue:require');
  return speaks || (has(token, 'filler', 'cue:only') && isVerb(next) && !next?.inflected && !isThing(next));
}

const startsChoice = (token: Token, next: Token | undefined): boolean =>
  (has(token, 'wish') ? has(next, 'verb:choose') : has(token, 'verb:choose') && !token.inflected && next !== undefined && !isA(next, 'prep'));

/** "She loves it okay ship it", "I like that let's do that", "LGTM commit it" */
function turnsToAssent(sofar: readonly Token[], token: Token, next: Token | undefined): boolean {
  if (isOnly(sofar, 'answer:go')) return !isVerb(sofar[0]) && isVerb(token) && !token.inflected;
  const agrees = has(token, 'answer:ok') && (has(next, 'answer:go') || (has(sofar[0], 'subject') && isA(next, 'act')));
  return (agrees || (!next && has(token, 'answer:go') && /^let/i.test(token.text))) && !sofar.some(isCue);
}

/** "I'm on my phone can you push this" */
const turnsToRequest = (sofar: readonly Token[], token: Token, next: Token | undefined): boolean =>
  has(token, 'inverted') && isVerb(next) && !sofar.some(isCue) && !anyHas(sofar, 'question', 'prep:if', 'reported');

/** A few words with no verb, and then a clause: "for the table use …", "apart from a.ts don't …", "… or b.ts I just …" */
function followsPhrase(sofar: readonly Token[], token: Token, next: Token | undefined): boolean {
  const [first, previous] = [sofar[0], sofar.at(-1)];
  if (has(first, 'prep:for')) return sofar.length > 1 && !standsAlone(sofar) && startsChoice(token, next);
  if (!isName(previous)) return false;
  return has(first, 'prep:except') ? has(token, 'cue:ban', 'never') : sofar.length === 1 && has(token, 'subject') && has(token, 'speaker');
}

/** People leave out punctuation. This finds where the next clause begins all the same. */
function runsOn(sofar: readonly Token[], token: Token, ahead: readonly Token[], language: Language): boolean {
  const [previous, next] = [sofar.at(-1), ahead[0]];
  if (!previous || sofar.length > 5 * REACH || !firstWord(sofar)) return false;
  // "A banner like // DO NOT EDIT"
  if (/^(\/\/|#|\/\*)$/.test(previous.text)) return false;
  if (language.inflect && followsAnswer(sofar, token, next)) return true;
  // "Add a banner that says …" is a task before it is a quotation, and "I meant don't …" a correction before it is a ban.
  if ((has(token, 'reported') && has(firstWord(sofar), 'verb:create') && isCommand(sofar)) || (has(previous, 'sign:relents') && has(token, 'cue:ban'))) return true;
  if ((isA(previous, 'prep', 'adjective') && !has(previous, 'adjective:other')) || has(previous, 'subject', 'we', 'is', 'request')) return false;
  // The capital of "… and so on Don't code yet" stands for a full stop.
  const opensSentence = has(token, 'auxiliary') && /^\p{Lu}\p{Ll}/u.test(token.text) && /^\p{Ll}/u.test(previous.text) && /^\p{Ll}/u.test(next?.text ?? '');
  if (opensSentence || has(token, 'cue:insteadOf') || turnsToAssent(sofar, token, next) || turnsToRequest(sofar, token, next) || followsPhrase(sofar, token, next)) return true;
  // In a ban, "without" gives its condition.
  if (has(token, 'cue:without')) return !sofar.some(isCue);
  // In "don't curl the api", the program is a verb.
  const isObject = has(token, 'article') && isName(previous) && has(sofar.at(-2), 'auxiliary', 'never');
  // "A migration you can't roll back", "a commit that's on the remote", "anything that's exported"
  const isAny = has(previous, 'noun:anything') && /ed$/.test(next?.text ?? '');
  if ((isAny || (has(sofar.at(-2), 'indefinite') && (isThing(previous) || isA(previous, 'act')))) && sofar.some(isCue) && has(token, 'relative')) return false;
  const ends = !language.objectFirst && sofar.some(isCue) && !isObject && endsRule(previous, token, ahead);
  return ends || (isCue(token) && (!isCue(previous) || isA(previous, 'act')) && startsRule(sofar, token, next, language));
}

function cut(tokens: readonly Token[], language: Language): Clause[] {
  const pieces: Clause[] = [{ joint: 'start', tokens: [] }];
  tokens.forEach((token, at) => {
    const piece = pieces.at(-1) as Clause;
    const joint = jointOf(token, tokens[at - 1]);
    const orAfterBracket = piece.link?.text === ')' && joint === 'or';
    if (joint && piece.tokens.length > 0) pieces.push({ joint, link: token, tokens: [] });
    else if (joint && piece.joint !== 'start' && token.kind !== 'pause' && !orAfterBracket) Object.assign(piece, { joint, link: token });
    else if (joint) return;
    else if (runsOn(piece.tokens, token, tokens.slice(at + 1, at + 3), language)) pieces.push({ joint: 'run-on', tokens: [token] });
    else if (piece.tokens.length < MAX_CLAUSE) piece.tokens.push(token);
  });
  return pieces.filter((piece) => piece.tokens.length > 0);
}

const makesClause = byTags((token) => isCue(token) || (has(token, 'subject', 'we', 'is', 'modal', 'idiom', 'question', 'wish', 'request') && !has(token, 'its')));
const standsAlone = (tokens: readonly Token[]): boolean => tokens.some(makesClause);
/** "Share it": a verb, though we do not know it. */
const takesPronoun = ([first, second]: readonly Token[]): boolean =>
  first?.tags.length === 0 && !isName(first) && !first.common && has(second, 'pronoun') && !has(second, 'article', 'subject');
/** "It takes ages", "it steals my focus" */
const givesReason = ([first, second]: readonly Token[]): boolean =>
  has(first, 'pronoun') && !has(first, 'article') && (second?.inflected === 'does' || second?.common === true);
/** Only names things, and so belongs to a list. */
const isBare = ({ tokens }: Clause): boolean => tokens.length <= REACH && firstWord(tokens) !== undefined
  && !standsAlone(tokens) && !isCommand(tokens) && !takesPronoun(tokens) && !givesReason(tokens);
const isModifier = ({ tokens }: Clause): boolean => !firstWord(tokens) && !tokens.some((token) => isA(token, 'answer'));
const isProviso = ({ tokens }: Clause): boolean => has(firstWord(tokens), 'prep:except', 'prep:until', 'prep:outside', 'unless');
const isPlace = ({ tokens }: Clause): boolean => tokens.length === 2 && has(tokens[0], 'prep:in') && isName(tokens[1]);
const followsObject = (token: Token): boolean => has(token, 'cue:untouchable', 'cue:forbidden', 'cue:rejected', 'cue:stays', 'cue:fine', 'cue:mustNot');

/** "strcpy, strcat and sprintf are forbidden": a list whose cue comes at its end. */
function leadsUpToCue(ahead: readonly Clause[], { objectFirst }: Language): boolean {
  const last = ahead.find((piece) => !['comma', 'and', 'or'].includes(piece.joint) || !isBare(piece));
  const isLateCue = (token: Token, { tokens }: Clause): boolean => followsObject(token) || (objectFirst === true && isCue(token) && token !== tokens[0]);
  return (last?.joint === 'and' || last?.joint === 'or') && last.tokens.some((token) => isLateCue(token, last));
}

/** "a.sql and b.sql have run": two names with one verb. */
const sharesVerb = (sofar: readonly Token[], { joint, tokens }: Clause): boolean =>
  joint === 'and' && sofar.length === 1 && isName(sofar[0]) && isName(tokens[0]);

/** A comma makes a list only if the list ends in "and" or "or", or holds nothing but names. */
function listsOn(piece: Clause, after: readonly Clause[], previous: Token | undefined): boolean {
  const [first] = piece.tokens;
  if (piece.tokens.length === 1 && isName(first) && isName(previous) && !PROGRAMS.has(first?.text ?? '')) return true;
  const last = after.find(({ joint, tokens }) => joint !== 'comma' || standsAlone(tokens));
  if (!last || standsAlone(last.tokens) || has(piece.tokens[1], 'deed')) return false;
  return isBare(piece) ? last.joint === 'or' || last.joint === 'and' : last.joint === 'or' && !has(first, 'verb:choose');
}

/** In Chinese a command may have its object first: "并把 a.js 加入路由". */
const endsInVerb = ({ tokens }: Clause, { script }: Language): boolean => script !== undefined && tokens.slice(1).some((token) => isVerb(token) && !isThing(token));

const isCatchAll = (token: Token): boolean => has(token, 'noun:anything', 'noun:files', 'noun:dependencies');

/** Whether the first of `ahead` goes on with the clause so far. */
function continues(sofar: readonly Token[], ahead: readonly Clause[], language: Language): boolean {
  const [piece, ...after] = ahead as [Clause, ...Clause[]];
  if (isModifier(piece) || isProviso(piece)) return true;
  // "Do not, under any circumstances, push"
  if (has(sofar[0], 'cue:ban', 'never') && sofar.length > 1 && sofar.slice(1).every(isAside) && piece.joint === 'comma') return isCommand(piece.tokens);
  // "Vergiss nicht, die Doku zu ändern"
  if (language.objectFirst && isOnly(sofar.filter((token) => !isAside(token)), 'cue:remind') && piece.joint === 'comma') return true;
  if (!standsAlone(sofar) && !isCommand(sofar) && !sofar.some(isCue)) return leadsUpToCue(ahead, language) || sharesVerb(sofar, piece);
  // In "don't skip or delete tests to get it green", the purpose has a verb of its own.
  const purpose = piece.joint === 'or' ? piece.tokens.findIndex((token, at) => has(token, 'prep:to') && isVerb(piece.tokens[at + 1])) : -1;
  if (standsAlone(purpose > 0 ? piece.tokens.slice(0, purpose) : piece.tokens)) return false;
  switch (piece.joint) {
    case 'or': return true;
    case 'and': return (isBare(piece) && !endsInVerb(piece, language)) || (piece.tokens.length === 1 && isVerb(sofar.at(-1)));
    case 'colon': return (isBare(piece) && sofar.some(isCue)) || isOnly(sofar, 'never', 'auxiliary');
    case 'but': return isBare(piece) && !piece.tokens.some(({ inflected }) => inflected === 'does') && sofar.some(isCatchAll);
    case 'comma': return listsOn(piece, after, sofar.at(-1)) || (after.length === 0 && isPlace(piece) && isCommand(sofar));
    default: return false;
  }
}

/** The token that joins a piece to its clause. The "but" of "anything but a.ts" means "except". */
function linkOf(piece: Clause): Token[] {
  if (!piece.link || isModifier(piece) || isProviso(piece) || (piece.joint === 'colon' && isCommand(piece.tokens))) return [];
  return [piece.joint === 'but' ? retagged(piece.link, 'prep:except') : piece.link];
}

/** "Before you commit, …" and "in tests, …" are read as if they came last. */
function isFronted({ tokens }: Clause): boolean {
  const first = firstWord(tokens);
  const excepts = has(first, 'prep:except') && isName(tokens.at(-1)) && !standsAlone(tokens);
  return excepts || has(first, 'prep:before', 'prep:until')
    || (has(first, 'prep:in', 'prep:to', 'prep:for', 'prep:outside') && tokens.length <= 5 && !standsAlone(tokens));
}

const takesFronted = ({ joint, tokens }: Clause): boolean =>
  (joint === 'comma' && tokens.some(isCue)) || ((joint === 'comma' || joint === 'run-on') && (isCommand(tokens) || has(tokens[0], 'cue:ban', 'never')));

/** "In tests, no mocks and no sleeps" limits both. */
function withFront(piece: Clause, { front }: Clause): Clause {
  if (!front || piece.joint !== 'and' || !isCue(firstWord(piece.tokens)) || piece.tokens.some((token) => isA(token, 'prep'))) return piece;
  return { ...piece, front, tokens: [...piece.tokens, ...front] };
}

/** Splits one sentence into clauses, each with at most one force. */
export function clausesOf(tokens: readonly Token[], language: Language): Clause[] {
  const pieces = cut(tokens, language);
  const clauses: Clause[] = [];
  pieces.forEach((piece, at) => {
    const last = clauses.at(-1);
    if (!last || last.tokens.length > MAX_CLAUSE) clauses.push(piece);
    else if (isModifier(last)) last.tokens.push(...piece.tokens);
    else if (isFronted(last) && takesFronted(piece)) Object.assign(last, { front: last.tokens, tokens: [...piece.tokens, ...last.tokens] });
    else if (has(firstWord(last.tokens), 'prep:if') && has(firstWord(piece.tokens), 'cue:askFirst')) last.tokens.push(...piece.tokens);
    else if (continues(last.tokens, pieces.slice(at, at + REACH), language)) last.tokens.push(...linkOf(piece), ...piece.tokens);
    else clauses.push(withFront(piece, last));
  });
  return clauses;
}
