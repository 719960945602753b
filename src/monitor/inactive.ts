import { realPath } from '../platform/files';
import type { Home } from '../platform/home';
import { offBy, readMode } from '../platform/settings';

const OFF_HERE = 'CodeDouble is switched off in this folder';

/** Switched off everywhere, or in this folder. */
export const isOff = (home: Home, folder: string): boolean => readMode(home) === 'off' || offBy(home, folder) !== undefined;

/** For a request that would read or keep something of the folder. */
export function refuseIfOff(home: Home, folder: string): void {
  if (offBy(home, realPath(folder))) throw new Error(`${OFF_HERE}.`);
}

/** Why an agent in this folder is neither steered nor sent back just now, as a clause. */
export function whyInactive(home: Home, folder: string, paused = false): string | undefined {
  const mode = readMode(home);
  if (offBy(home, realPath(folder))) return OFF_HERE;
  if (mode !== 'enforce') return `the mode is ${mode}`;
  return paused ? 'the session is paused' : undefined;
}

/** All that an agent is told then, whichever tool it called. */
export const inactiveText = (why: string): string => `Nothing is told, checked or recorded while ${why}. Go by what the user has said to you.`;
