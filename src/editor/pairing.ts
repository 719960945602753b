import type { SessionView } from '../protocol';

/** An agent that is killed never says that its session ended. */
const IDLE_MS = 20 * 60_000;

export interface Pairing {
  session?: string;
  /** When the user chose it. It then gives way only once something has happened in it, or a later session starts. */
  pickedAt?: number;
}

/** The session to show: the same one while it lives, so that two agents in a folder do not make the panel flicker. */
export function pair(current: Pairing, latestFirst: readonly SessionView[], now: number): Pairing {
  const live = ({ ended, lastAt }: SessionView): boolean => !ended && now - lastAt < IDLE_MS;
  const shown = latestFirst.find(({ id }) => id === current.session);
  if (shown && live(shown)) return current;
  const { pickedAt = 0 } = current;
  const candidates = latestFirst.filter(({ startedAt }) => !shown || Math.max(startedAt, shown.lastAt) > pickedAt);
  const next = candidates.find(live) ?? candidates[0] ?? shown;
  return next?.id === current.session ? current : { session: next?.id };
}
