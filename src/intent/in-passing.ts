// What only the weights take for a rule is kept until its task ends, for an agent that has lost the conversation. No check, judge or reminder uses it.
import type { Source } from '../protocol';
import { type Anchor, isActive, isInPassing } from './anchor';
import type { Memory } from './memory';
import { shared } from './mentions';
import type { Statement } from './reader/statement';
import type { Session } from './session';

const MAX_OF_PROMPT = 6;
const MAX_OF_SESSION = 15;

/** The user now permits, or rules on, the same things. */
const isOvertaken = ({ topics }: Anchor, statements: readonly Statement[]): boolean => statements.some((each) =>
  (each.force === 'permit' || each.rule !== undefined) && each.topics.length > 0 && shared(each.topics, topics) * 2 >= each.topics.length);

/** Ends what a prompt has overtaken. With `newTask`, that is all that was said of the last one. */
export function endInPassing(memory: Memory, { id }: Session, statements: readonly Statement[], newTask: boolean): void {
  for (const anchor of memory.forming(id).filter(isInPassing)) if (!anchor.pinned && (newTask || isOvertaken(anchor, statements))) memory.delete(anchor.id);
}

/** The likeliest of a prompt's suspected rules take the place of the oldest. Words that are already a goal or a todo are not kept twice. */
export function keepInPassing(memory: Memory, { id, project }: Session, statements: readonly Statement[], source: Source): void {
  const suspected = statements.flatMap((statement) => statement.suspected ?? []);
  if (suspected.length === 0) return;
  const held = [...memory.ofSession(id), ...memory.forming(id)].filter(isActive);
  const fresh = [...new Map(suspected.map((each) => [each.quote, each])).values()].filter(({ quote }) => !held.some((anchor) => anchor.quote.includes(quote)));
  for (const { quote, topics } of fresh.sort((a, b) => b.odds - a.odds).slice(0, MAX_OF_PROMPT)) {
    memory.add({ role: 'preference', status: 'inferred', tied: 'task', quote, topics, source, session: id, project });
  }
  for (const anchor of memory.forming(id).filter((each) => isInPassing(each) && !each.pinned).slice(0, -MAX_OF_SESSION)) memory.delete(anchor.id);
}
