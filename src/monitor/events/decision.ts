// What becomes of one action: the exact checks first, which wait for nothing, and then the models.
import type { Situation } from '../../gate/finding';
import type { Exception } from '../../gate/verdict';
import { type Anchor, isEnforced } from '../../intent/anchor';
import type { Session } from '../../intent/session';
import { cascade } from '../cascade';
import { type Attempt, changeOf } from '../cascade/change';
import { deadlineOfHook } from '../cascade/patience';
import { awaitReading } from '../cascade/readings';
import { blocks, inUse } from '../cascade/trust';
import type { Monitor } from '../monitor';
import { current } from '../sessions';
import { judgeHere } from './situation';
import type { Violation } from './wording';

export interface Decision {
  blocking: Violation[];
  /** Those that are worth a note. */
  steering: Violation[];
  excused: Exception[];
  /** All that bear on the action. */
  anchors: Anchor[];
}

async function byChecks(monitor: Monitor, known: Session, attempt: Attempt, situation: Situation): Promise<Decision> {
  const session = current(monitor, known);
  const { turns, talk } = monitor.activity(session);
  const unread = turns.filter((turn) => turn.unread);
  const { violations, excused, anchors } = await judgeHere(monitor, session, attempt.effects, situation);
  // A reading may have lifted an anchor while a grammar was loading.
  if (unread.some((turn) => !turn.unread)) return byChecks(monitor, known, attempt, situation);
  const isAskedFor = ({ rule, findings }: Violation): boolean => talk.covers(rule, findings, attempt.effects, session);
  const blocking = violations.filter((each) => blocks(monitor, session, each.rule) && !isAskedFor(each));
  const steering = violations.filter((each) => !blocking.includes(each))
    .filter(({ rule }) => isEnforced(rule) || (rule.status === 'inferred' && !rule.agentEdit));
  return { blocking, steering, excused: excused.map(({ exception }) => exception), anchors };
}

export async function decide(monitor: Monitor, known: Session, attempt: Attempt, situation: Situation, shadow: boolean): Promise<Decision> {
  const deadline = deadlineOfHook();
  const { models } = monitor;
  await monitor.activity(known).listing;
  let decision = await byChecks(monitor, known, attempt, situation);
  const change = decision.blocking.length === 0 && inUse(monitor) ? changeOf(attempt) : undefined;
  if (!change) return decision;

  const mayBlock = !shadow && models.use === 'on' && (['judge', 'local'] as const).some((role) => models.ready(role) && models.trusted(role));
  const inQuestion = decision.steering.some(({ rule }) => isEnforced(rule));
  if (mayBlock && (inQuestion || !change.programs) && (await awaitReading(monitor, known, inQuestion, deadline))) {
    decision = await byChecks(monitor, known, attempt, situation);
    if (decision.blocking.length > 0) return decision;
  }
  const { violations, excused } = await cascade({ monitor, session: current(monitor, known), attempt, change, shadow }, deadline);
  return { ...decision, blocking: violations, excused: [...decision.excused, ...excused] };
}
