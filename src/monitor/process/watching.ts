import fs from 'node:fs';
import { statOf } from '../../platform/files';
import type { Home } from '../../platform/home';

/** Long enough for a folder that is being deleted to be gone. */
const PAUSE_MS = 500;

/** A folder that is made anew may get the old one's number. */
function identityOf(folder: string): string {
  const stat = statOf(folder);
  return `${stat?.ino} ${stat?.birthtimeMs}`;
}

/** Calls `look` soon after the sockets' folder may have changed, until `signal` aborts. It polls only with no folder, or no watcher to be had. */
export function watchRun(home: Home, look: () => void, signal: AbortSignal): void {
  const watched = identityOf(home.run);
  let soon: NodeJS.Timeout | undefined;
  let polling: NodeJS.Timeout | undefined;

  function poll(): void {
    if (!signal.aborted) polling ??= setInterval(look, PAUSE_MS);
  }

  function onChange(): void {
    if (signal.aborted) return;
    soon ??= setTimeout(() => {
      soon = undefined;
      look();
      if (identityOf(home.run) !== watched) poll();
    }, PAUSE_MS);
  }

  signal.addEventListener('abort', () => (clearTimeout(soon), clearInterval(polling)));
  try {
    // Ours is watched too, as moving it away changes nothing in the other.
    for (const folder of [home.run, home.folder]) fs.watch(folder, { signal }, onChange).on('error', poll);
  } catch {
    poll();
  }
}
