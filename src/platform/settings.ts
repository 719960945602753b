import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { Mode, type Snapshot } from '../protocol';
import { readText, statOf, upward } from './files';
import { Home } from './home';
import { parseJson, readSaved } from './json';
import { checkoutOf } from './project';
import { replaceFile } from './replace';

export const OFF_FILE = '.codedouble.off';

const Settings = z.looseObject({
  /** The editor's globalStorage folder, once one has run. */
  store: z.string().optional(),
  /** Folders that the user switched, and to what. The nearest decides. */
  folders: z.record(z.string(), z.enum(['on', 'off'])).default({}),
  /** By settings file, the lists and objects that the user had empty before we put hooks in them. Disconnecting leaves those. */
  wereEmpty: z.record(z.string(), z.array(z.string())).optional(),
  /** The agents that the user disconnected, and has not connected since. */
  disconnected: z.array(z.string()).optional(),
  /** The folder whose doubles are borrowed. Absent is off. */
  receiving: z.string().optional(),
  /** The folder that the user's contribution is written to. Absent is off. */
  contributing: z.string().optional(),
});
type Settings = z.infer<typeof Settings>;

let last: { text: string; settings: Settings } | undefined;

/** Each hook asks several times, so a text is parsed only once. */
export function readSettings(home: Home): Readonly<Settings> {
  const file = home.at('settings.json');
  const { text } = readSaved(file);
  if (last?.text !== text) last = { text, settings: parseJson(file, text, Settings) };
  return last.settings;
}

export function updateSettings(home: Home, change: Partial<Settings>): void {
  home.create();
  replaceFile(home.at('settings.json'), `${JSON.stringify({ ...readSettings(home), ...change }, null, 2)}\n`);
}

/** The mode has a file to itself, so that the hook can read it without starting a program. */
export const readMode = (home: Home): Mode => Mode.safeParse(readText(home.at('mode'))?.trim()).data ?? 'enforce';

export function writeMode(home: Home, mode: Mode): void {
  home.create();
  replaceFile(home.at('mode'), `${mode}\n`);
}

/** An editor deletes its folder on uninstall, and the database then comes back home. */
export function storeFolder(home: Home): string {
  const { store } = readSettings(home);
  return store && statOf(store) ? store : home.folder;
}

export function adoptStore(home: Home, store: string): void {
  if (storeFolder(home) !== home.folder) return;
  fs.mkdirSync(store, { recursive: true });
  updateSettings(home, { store });
}

/** What switches a folder off, if anything does. A worktree follows its project. */
export function offBy(home: Home, folder: string): Snapshot['offBy'] {
  const around = [...upward(folder)];
  if (around.some((each) => statOf(path.join(each, OFF_FILE)))) return 'file';
  const { folders } = readSettings(home);
  if (Object.keys(folders).length === 0) return undefined;
  const nearest = [...around, ...upward(checkoutOf(folder).project)].find((each) => folders[each]);
  return nearest && folders[nearest] === 'off' ? 'user' : undefined;
}

export const liesOff = (file: string, home = new Home()): boolean => offBy(home, path.dirname(file)) !== undefined;
