// Leave for an act that is given apart from the request for it: early, late or a second time.
import { END_LENGTH } from '../agent-message';
import type { Anchor } from '../anchor';
import type { Lifting } from '../lifting';
import { stemsOf } from '../mentions';
import { says } from '../reader/sayings';
import type { Statement } from '../reader/statement';
import { anyHas, has } from '../reader/tokens';
import type { Turn } from '.';
import { onlyAsks, stillRaised } from './assent';
import { denies } from './guises';
import { spokenOf } from './subjects';

/** "Try again", of what was allowed once and did not work. After a send-back, that means "another way". */
export function retried({ statements }: Turn, rules: readonly Anchor[], { session: { used }, sentBack, message }: Lifting): Anchor[] {
  const isAsked = used && !sentBack && says(message.slice(-END_LENGTH), 'failure')
    && statements.some((each) => each.force !== 'question' && !denies(each) && !each.verbs.includes('create') && says(each.quote, 'retry'));
  return isAsked ? rules.filter(({ id }) => used.includes(id)) : [];
}

/** The rules that the agent has asked leave under, while the user asks back, thinks or says "not yet". */
export function awaiting(turn: Turn, rules: readonly Anchor[], { asked }: Lifting): Anchor[] {
  const [first] = turn.statements;
  const waits = first?.answer === 'no' ? anyHas(first.tokens, 'notYet') : onlyAsks(turn) && turn.statements.every(({ answer }) => !answer);
  return asked.length > 0 && waits ? spokenOf(asked.flat(), [...rules, ...turn.fresh]) : [];
}

/** "Oh, then sure", "ok now". A bare "ok" only takes note of the agent's answer. */
export const grants = ({ force, answer, topics, tokens, quote, signs }: Statement): boolean => topics.length === 0 && !signs.has('stalls')
  && (force === 'go' || (force === 'remark' && (anyHas(tokens, 'answer:yes') || (tokens.length > 1 && (answer === 'yes' || says(quote, 'goingOn'))))));

/** Unless the agent has asked something else since, a yes is for what it asked before. So is "approved", or the word that a rule said to wait for. */
export function approved({ statements }: Turn, rules: readonly Anchor[], lifting: Lifting): Anchor[] {
  const [first, second] = statements;
  if (!first || lifting.asked.length > 0 || statements.some((each) => denies(each) || each.force === 'question')) return [];
  const isWord = ({ quote }: Anchor): boolean => !second && first.tokens.length === 1 && stemsOf(quote).at(-1) === stemsOf(first.quote)[0];
  // Not "approved users …"
  const approves = has(first.tokens[0], 'approves') && first.tokens[1]?.tags.length !== 0 && !anyHas(first.tokens, 'is', 'subject');
  const waiting = rules.filter((rule) => rule.approval && (isWord(rule) || (approves && (lifting.told.length === 0 || spokenOf(lifting.told, [rule]).length > 0))));
  return [...(waiting.length === 1 ? waiting : []), ...(statements.some(grants) && !lifting.proposes ? stillRaised(rules, lifting) : [])];
}
