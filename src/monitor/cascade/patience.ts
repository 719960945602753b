// Waiting for a model, and not waiting.
import type { Session } from '../../intent/session';
import { messageOf } from '../../platform/files';
import { offBy, readMode } from '../../platform/settings';
import type { Monitor } from '../monitor';

/** All waiting for models in one hook. The hook itself gives up at eight seconds. */
export const DEADLINE_MS = 7000;
const STARTING_MS = 3000;

/** The hook that started this monitor has been waiting since before its clock began. */
export const deadlineOfHook = (now = performance.now()): number => (now < STARTING_MS ? DEADLINE_MS - 500 : now + DEADLINE_MS);

/** The session as it is after a wait. */
export const current = ({ memory }: Monitor, session: Session): Session => memory.sessions.get(session.id) ?? session;

/** A model is slow, and meanwhile the monitor may have closed, or the user paused or switched off. Nothing more is then sent or written. */
export const isLive = ({ models, memory, home }: Monitor, { id, worktree }: Session): boolean =>
  !models.closed && !memory.sessions.get(id)?.paused && readMode(home) !== 'off' && !offBy(home, worktree);

/** The work that is done when all is, when one has a result, or at `deadline`. */
export function within<T>(deadline: number, works: readonly Promise<T>[]): Promise<{ work: Promise<T>; value: T }[]> {
  return new Promise((resolve, reject) => {
    const done: { work: Promise<T>; value: T }[] = [];
    const finish = (): void => (clearTimeout(timer), resolve([...done]));
    const timer = setTimeout(finish, Math.max(0, deadline - performance.now()));
    for (const work of works) {
      work.then((value) => {
        if (done.push({ work, value }) === works.length || value !== undefined) finish();
      }, reject);
    }
  });
}

export function inBackground(monitor: Monitor, work: Promise<unknown>): Promise<unknown> {
  return work.catch((error: unknown) => monitor.warn(`A model's answer could not be used: ${messageOf(error)}`));
}
