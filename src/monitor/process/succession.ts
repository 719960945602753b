// A window's worker starts more slowly than a headless monitor, so hooks that keep coming would win every election. A marker has them wait.
import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { statOf } from '../../platform/files';
import type { Home } from '../../platform/home';
import { hasOwner } from './election';

/** Within our folder. */
export const STANDING = 'run/standing';
/** The window may have crashed, and a hook has eight seconds in all. */
const HEAD_START_MS = 3000;

/** Where the folder is missing or cannot be written, there is only no head start. */
const leniently = (work: Promise<void>): Promise<void> => work.catch(() => undefined);

export const stand = (home: Home): Promise<void> => leniently(fs.promises.writeFile(home.at(STANDING), ''));
export const standDown = (home: Home): Promise<void> => leniently(fs.promises.rm(home.at(STANDING)));

/** Whether there is no monitor, once a window that stands for election has had its chance. */
export async function isVacant(home: Home): Promise<boolean> {
  while (!(await hasOwner(home))) {
    const marker = statOf(home.at(STANDING));
    if (!marker) return true;
    if (Math.abs(Date.now() - marker.mtimeMs) > HEAD_START_MS) return standDown(home).then(() => true);
    await sleep(10);
  }
  return false;
}
