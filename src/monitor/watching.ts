import fs from 'node:fs';
import type { Home } from '../platform/home';

const POLL_MS = 500;

/** Calls `look` when the sockets' folder may have changed or gone, until `signal` aborts. It polls only where the system has no watcher to give. */
export function watchRun(home: Home, look: () => void, signal: AbortSignal): void {
  let timer: NodeJS.Timeout | undefined;
  const poll = (): void => {
    if (!signal.aborted) timer ??= setInterval(look, POLL_MS);
  };
  signal.addEventListener('abort', () => clearInterval(timer));
  try {
    // Ours is watched too, as moving it away changes nothing in the other.
    for (const folder of [home.run, home.folder]) fs.watch(folder, { signal }, look).on('error', poll);
  } catch {
    poll();
  }
}
