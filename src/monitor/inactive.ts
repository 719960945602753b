import { realPath } from '../platform/files';
import type { Home } from '../platform/home';
import { offBy, readMode } from '../platform/settings';

/** Why an agent in this folder is neither steered nor sent back just now, as a clause. */
export function whyInactive(home: Home, folder: string, paused = false): string | undefined {
  const mode = readMode(home);
  if (offBy(home, realPath(folder))) return 'CodeDouble is switched off in this folder';
  if (mode !== 'enforce') return `the mode is ${mode}`;
  return paused ? 'the session is paused' : undefined;
}

/** All that an agent is told then, whichever tool it called. */
export const inactiveText = (why: string): string => `Nothing is told, checked or recorded while ${why}. Go by what the user has said to you.`;
