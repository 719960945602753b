// The guises in which a clause asks for something.
import { says } from '../reader/sayings';
import { asksForWork, isTalk, type Statement } from '../reader/statement';
import { anyHas, has, isPast, type Token } from '../reader/tokens';

/** A remark of so few words, and with no verb of its own, is a request: "straight to main", "one commit for the lot". */
export const MAX_BARE = 5;
const MAX_AHEAD = 3;

/** It is the user's own, asks for more than talk, and is for now. */
export const isOwnWish = ({ force, cue, hearsay, rule, verbs, marks, upToAgent }: Statement): boolean =>
  !hearsay && force !== 'ban' && !(cue === 'permit' && force === 'remark') && !rule?.checks.length && !isTalk(verbs) && !marks.has('hedge') && (!marks.has('later') || upToAgent);

export const denies = ({ tokens }: Statement): boolean => anyHas(tokens, 'cue:not', 'cue:no', 'cue:without', 'cue:mustNot', 'cue:ban', 'cue:cannot');

export const reports = ({ tokens }: Statement): boolean => anyHas(tokens, 'symptom') || tokens.some(isPast);

const isFinite = (token: Token): boolean => has(token, 'is', 'subject') || token.inflected === 'does';

export const isFragment = (statement: Statement): boolean =>
  statement.force === 'remark' && statement.tokens.length <= MAX_BARE && !statement.tokens.some(isFinite) && !denies(statement) && !reports(statement)
  && !statement.signs.has('stalls');

/** In "axios, why not again?" the first clause only says what the question is about. */
export const opensQuestion = (statement: Statement, next: Statement | undefined): boolean =>
  next?.force === 'question' && !next.opens && isFragment(statement) && !statement.imperative;

/** "The Dockerfile should use node 22" */
export const prescribes = (statement: Statement): boolean =>
  statement.force === 'remark' && anyHas(statement.tokens, 'ought', 'wish') && !denies(statement) && !anyHas(statement.tokens, 'mark:asIs');

export function orders(statement: Statement): boolean {
  const { force, tokens, commandLike, imperative, quote } = statement;
  if (force !== 'remark') return ['request', 'require', 'remind', 'permit'].includes(force);
  return imperative || (commandLike && !anyHas(tokens, 'modal')) || anyHas(tokens, 'request') || isFragment(statement) || says(quote, 'afterAll')
    || (has(tokens[0], 'answer:ok') && !anyHas(tokens, 'is'));
}

function leansBack(statement: Statement): boolean {
  const { deictic, topics, tokens, commandLike, force } = statement;
  const namesNothing = topics.every((topic) => topic === 'one') || (topics.length === 1 && anyHas(tokens, 'folder', 'noun:files'));
  return (asksForWork(statement) || commandLike || force === 'go') && (deictic || namesNothing);
}

/** The "fix it" or "add one" that follows a clause, and is about what that told. */
export const mendOf = (statement: Statement, all: readonly Statement[]): Statement | undefined =>
  all.slice(all.indexOf(statement) + 1).slice(0, MAX_AHEAD).find(leansBack);

/** "The readme says 3000, fix it" */
export const isReportToMend = (statement: Statement, all: readonly Statement[]): boolean =>
  statement.hearsay && !denies(statement) && mendOf(statement, all)?.hearsay === false;

/** "Let me ask the team", "yes, let me think about it". In "yes, I'll think about the name later", that is another matter. */
export const ponders = (statements: readonly Statement[]): boolean => statements.some(({ quote, topics, deictic }) =>
  says(quote, 'pondering') && (topics.length === 0 || deictic || statements.every(({ answer }) => answer === undefined || answer === 'no')));
