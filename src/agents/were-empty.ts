// What the user had in a settings file before us, and disconnecting therefore leaves even if it is empty.
import type { Home } from '../platform/home';
import { readSettings, updateSettings } from '../platform/settings';

/** Marks a file that was there with no settings in it, such as one of comments alone. */
export const BLANK = 'blank';

/** Broken settings of our own must not keep the user from leaving. At worst, an empty list or file goes or stays that should not. */
export function wereEmpty(home: Home, key: string): string[] | undefined {
  try {
    return readSettings(home).wereEmpty?.[key];
  } catch {
    return undefined;
  }
}

export function noteEmpty(home: Home, key: string, names: string[]): void {
  updateSettings(home, { wereEmpty: { ...readSettings(home).wereEmpty, [key]: names } });
}
