// The ways in which a user calls off a todo, or anything else that they had asked for.
import type { Anchor } from './anchor';
import { shared, stemsOf } from './mentions';
import { says, sayingsIn } from './reader/sayings';
import type { Statement } from './reader/statement';

/** A set phrase may lie anywhere in `around`, but a need and its denial belong together only within a clause. */
export const isWaiver = ({ quote }: Statement, around = quote): boolean => says(around, 'waiver') || (says(quote, 'need') && says(quote, 'denial'));

/** The stems of the words that only do the calling off. */
export const fillerIn = (quote: string): string[] => stemsOf([...sayingsIn(quote, 'anyTodo'), ...sayingsIn(quote, 'waiver')].join(' '));

/** It names nothing that the todo does not. */
function names({ topics, quote }: Statement, todo: Anchor): string[] | undefined {
  const filler = fillerIn(quote);
  const words = topics.flatMap((topic) => stemsOf(topic.replace(/(?<=\w)\.\w{1,4}$/, ''))).filter((word) => !filler.includes(word));
  const said = stemsOf(`${todo.quote} ${todo.topics.join(' ')}`);
  return words.every((word) => said.includes(word)) ? words : undefined;
}

/**
 * The words by which a statement calls a todo off, if it does: none for "never mind", which means what was asked for last.
 * A ban must name all that the todo does, as it may be about something else.
 */
export function callOff(statement: Statement, todo: Anchor, isLatest: boolean): string[] | undefined {
  const { force, cue, verbs, topics, marks, quote, hearsay } = statement;
  const postpones = (marks.has('yet') && !/\bfirst\b/i.test(todo.quote)) || marks.has('until');
  if (force === 'question' || hearsay || postpones || says(quote, 'stillWanted')) return undefined;
  const words = names(statement, todo);
  if (!words) return undefined;
  const waives = force === 'reject' || cue === 'retract' || isWaiver(statement);
  if (words.length === 0) return waives && isLatest && !statement.rule ? words : undefined;
  const bans = force === 'ban' && shared(todo.topics, topics) >= new Set(todo.topics).size
    && verbs.every((verb) => ['change', 'upgrade', 'create', 'write', 'run'].includes(verb));
  return waives || bans || (force === 'request' && verbs.includes('skip')) ? words : undefined;
}
