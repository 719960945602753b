// What may be a rule, but likely is not, is kept until its task ends, for an agent that has lost the conversation. No check, judge or reminder uses it.
import type { Source } from '../protocol';
import { type Anchor, isActive, isInPassing, isRule } from './anchor';
import type { Memory } from './memory';
import { mentionedIn, shared } from './mentions';
import type { Statement } from './reader/statement';
import type { Session, Standpoint } from './session';

const MAX_OF_PROMPT = 12;
const MAX_OF_SESSION = 15;

const keptOf = (memory: Memory, id: string | undefined): Anchor[] => memory.forming(id).filter(isInPassing);

/** The user now permits, or rules on, the same things. */
const isOvertaken = ({ topics }: Anchor, statements: readonly Statement[]): boolean => statements.some((each) =>
  (each.force === 'permit' || each.rule !== undefined) && each.topics.length > 0 && shared(each.topics, topics) * 2 >= each.topics.length);

/** Ends what a prompt has overtaken. A new task ends all that was said of the last one, and a go-ahead all that may have held work back. */
export function endInPassing(memory: Memory, { id }: Session, statements: readonly Statement[], setsGoal: boolean): void {
  const newTask = setsGoal || statements.some(({ marks }) => marks.has('switch'));
  const goes = statements.some(({ force, answer, verbs }) => force === 'go' || answer === 'go' || answer === 'yes' || verbs.includes('implement'));
  for (const anchor of keptOf(memory, id)) {
    if (newTask || (goes && anchor.lifetime === 'hold') || isOvertaken(anchor, statements)) memory.delete(anchor.id);
  }
}

/** The likeliest of a prompt's suspected rules take the place of the oldest. Words that are already a goal or a todo are not kept twice. */
export function keepInPassing(memory: Memory, { id, project }: Session, statements: readonly Statement[], source: Source): void {
  const suspected = statements.flatMap((statement) => statement.suspected ?? []);
  if (suspected.length === 0) return;
  const held = [...memory.ofSession(id), ...memory.forming(id)].filter(isActive);
  const fresh = [...new Map(suspected.map((each) => [each.quote, each])).values()].filter(({ quote }) => !held.some((anchor) => anchor.quote.includes(quote)));
  for (const { quote, topics, waits } of fresh.sort((a, b) => b.odds - a.odds).slice(0, MAX_OF_PROMPT)) {
    memory.add({ role: 'preference', status: 'inferred', tied: 'task', lifetime: waits ? 'hold' : 'session', quote, topics, source, session: id, project });
  }
  for (const anchor of keptOf(memory, id).slice(0, -MAX_OF_SESSION)) memory.delete(anchor.id);
}

/**
 * Those that may still be told. One may be a rule in other words, so it is left out once a rule that it names or came with has been loosened,
 * by whatever means, and while its words are a rule themselves.
 */
export function inPassing(memory: Memory, standpoint: Standpoint): Anchor[] {
  const { id, project, exceptions = [] } = standpoint;
  const kept = keptOf(memory, id).filter(isActive);
  if (kept.length === 0) return [];
  const rules = [...memory.ofSession(id), ...memory.distills(project), ...memory.fromFiles(standpoint, [])].filter(isRule);
  const opened = new Set(exceptions.map(({ anchor }) => anchor));
  const loosened = rules.filter((rule) => opened.has(rule.id) || rule.exceptions.length > 0 || rule.status === 'superseded' || rule.status === 'disputed');
  return kept.filter(({ quote, source, validFrom }) => {
    const since = loosened.filter((rule) => opened.has(rule.id) || (rule.changedAt ?? 0) >= validFrom);
    const endsWith = (rule: Anchor): boolean => rule.session === id && rule.source.turn === source.turn && !isActive(rule) && !rule.forgotten;
    const repeats = (rule: Anchor): boolean => rule.validFrom >= validFrom && rule.status !== 'superseded' && rule.quote.includes(quote);
    const isReread = (rule: Anchor): boolean => rule.modelRead === true && rule.source.turn === source.turn && quote.includes(rule.quote);
    return !since.some(endsWith) && mentionedIn(quote, since).length === 0 && !rules.some((rule) => repeats(rule) || isReread(rule));
  });
}
