import fs from 'node:fs';
import type { Home } from '../platform/home';

/** Long enough for a folder that is being deleted to be gone. */
const PAUSE_MS = 500;

/** Calls `look` soon after the sockets' folder may have changed or gone, until `signal` aborts. It polls only where the system has no watcher to give. */
export function watchRun(home: Home, look: () => void, signal: AbortSignal): void {
  let soon: NodeJS.Timeout | undefined;
  let poll: NodeJS.Timeout | undefined;
  const onChange = (): void => {
    soon ??= setTimeout(() => ((soon = undefined), signal.aborted || look()), PAUSE_MS);
  };
  const onError = (): void => {
    if (!signal.aborted) poll ??= setInterval(look, PAUSE_MS);
  };
  signal.addEventListener('abort', () => (clearTimeout(soon), clearInterval(poll)));
  try {
    // Ours is watched too, as moving it away changes nothing in the other.
    for (const folder of [home.run, home.folder]) fs.watch(folder, { signal }, onChange).on('error', onError);
  } catch {
    onError();
  }
}
