// What is borrowed gives way to any signal of the user's own.
import { type Anchor, isActive, keyOf } from './anchor';
import { clash } from './distills';
import type { Memory } from './memory';
import { shared } from './mentions';
import { holesIn } from './openings';
import { read } from './reader';
import { Repository } from './reader/repository';
import type { Statement } from './reader/statement';
import type { Session } from './session';

/** Those that the user's `own` anchors neither contradict nor repeat. `said` are the keys of all that the user has said. */
export function unopposed(borrowed: readonly Anchor[], own: readonly Anchor[], said: ReadonlySet<string>): Anchor[] {
  const active = borrowed.filter((anchor) => isActive(anchor) && !said.has(keyOf(anchor)));
  const rules = active.length > 0 ? own.filter(isActive) : [];
  const choices = rules.filter(({ role }) => role === 'decision');
  const opposed = active.filter((anchor) => (anchor.role === 'decision' ? rules : choices).some((rule) => clash(anchor, rule)));
  // "Use yarn, not npm" is two anchors, and goes whole.
  return active.filter(({ quote }) => !opposed.some((each) => quote.includes(each.quote)));
}

/** A hint is cheap to lose, so the user need only speak of its subject. */
const goesAgainst = ({ wants, topics }: Statement, anchor: Anchor): boolean =>
  (wants !== undefined && holesIn(anchor.checks, wants).length > 0) || shared(topics, anchor.topics) * 2 > anchor.topics.length;

/** A permission ends a borrowed rule, and any other word on its subject sets it aside for the session. */
export function yieldToWords(memory: Memory, session: Session, text: string): void {
  const borrowed = memory.bearingOn(session, []).filter((anchor) => anchor.borrowed && isActive(anchor));
  for (const statement of borrowed.length > 0 ? read(text, { repository: new Repository(session.worktree) }) : []) {
    const { force, marks, quote } = statement;
    const ends = force === 'permit' && !marks.has('once') && !marks.has('task');
    for (const anchor of borrowed.filter((each) => goesAgainst(statement, each))) {
      if (ends) memory.update(anchor, { status: 'superseded' });
      else memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: [...exceptions, { anchor: anchor.id, quote }] }));
    }
  }
}
