// Turns live only in memory. The anchors that an unread one may have lifted are stored, so that losing it brings no send-back.
import * as z from 'zod';
import { type Anchor, isRule } from '../../intent/anchor';
import { mentionedIn } from '../../intent/mentions';
import type { Turn } from '../../intent/model-reader/turn';
import type { Session } from '../../intent/session';
import type { Monitor } from '../monitor';

/** By session. `at` is the time of the turn. */
export const Doubts = z.object({ id: z.string(), doubts: z.array(z.object({ anchor: z.string(), at: z.number() })) });
export type Doubts = z.infer<typeof Doubts>;

const isListed = (monitor: Monitor, session: Session, at: number): boolean => monitor.activity(session).turns.some(({ source }) => source.at === at);

/** It may take a model to understand how it is lifted. */
export const restsOnModel = (anchor: Anchor): boolean => isRule(anchor) && (anchor.modelRead === true || anchor.traces !== undefined);

export function mayLift({ sendBacks }: Monitor, session: Session, { text, agent = '', source: { at, turn = 0 } }: Turn, anchor: Anchor): boolean {
  const followsSendBack = (): boolean => sendBacks.of(session.id).some((each) => each.anchor === anchor.id && each.at <= at && each.turn >= turn - 1);
  return at > anchor.lastConfirmed && (anchor.lifetime === 'hold' || mentionedIn(`${text} ${agent}`, [anchor]).length > 0 || followsSendBack());
}

/** `unkept` is a turn that no model will ever read. */
export function storeDoubts(monitor: Monitor, session: Session, unkept?: Turn): void {
  const table = monitor.doubts;
  const stored = table.get(session.id)?.doubts ?? [];
  const lost = new Map(stored.filter(({ at }) => !isListed(monitor, session, at)).map((doubt) => [doubt.anchor, doubt]));
  const anchors = monitor.memory.inForce(session, []).filter(restsOnModel);
  const fresh = [...monitor.activity(session).turns, unkept].flatMap((turn) =>
    (turn?.unread ? anchors.filter((anchor) => mayLift(monitor, session, turn, anchor)).map(({ id }) => ({ anchor: id, at: turn.source.at })) : []));
  const doubts = [...lost.values(), ...fresh];
  if (doubts.length > 0) table.put({ id: session.id, doubts });
  else table.delete(session.id);
}

/** The times of the unread turns that may have lifted it. */
export const doubtsOn = (monitor: Monitor, session: Session, { id, lastConfirmed }: Anchor): number[] =>
  (monitor.doubts.get(session.id)?.doubts ?? []).filter(({ anchor, at }) => anchor === id && at > lastConfirmed).map(({ at }) => at);

/** Whether the judge is shown all that bears on it. Whatever the user asked for since a goal was set serves that goal. */
export function isInFullView(monitor: Monitor, session: Session, anchor: Anchor): boolean {
  if (anchor.role !== 'goal') return doubtsOn(monitor, session, anchor).every((at) => isListed(monitor, session, at));
  const { turns } = monitor.activity(session);
  const first = turns.findLast(({ source }) => source.at <= anchor.validFrom)?.source.turn;
  if (first === undefined) return false;
  const since = turns.filter(({ source: { turn = 0 } }) => turn >= first);
  return new Set(since.map(({ source }) => source.turn)).size === session.turn - first + 1 && since.every(({ whole }) => whole);
}
