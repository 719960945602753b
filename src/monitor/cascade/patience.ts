// Waiting for a model, and not waiting.
import { messageOf } from '../../platform/files';
import type { Monitor } from '../monitor';

/** All waiting for models in one hook. The hook itself gives up at eight seconds. */
export const DEADLINE_MS = 7000;
const STARTING_MS = 3000;

/** The hook that started this monitor has been waiting since before its clock began. */
export const deadlineOfHook = (now = performance.now()): number => (now < STARTING_MS ? DEADLINE_MS - 500 : now + DEADLINE_MS);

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
