// Each editor installs its own copy of the extension, and all copies share one monitor.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import { name, publisher } from '../../package.json';
import { readText, realPath, statOf } from '../platform/files';
import { Home } from '../platform/home';
import { parseJson } from '../platform/json';

const COPY = new RegExp(`^${publisher}\\.${name}-\\d`);
const namesIn = (folder: string): string[] => (statOf(folder)?.isDirectory() ? fs.readdirSync(folder) : []);

function holdsCopy(extensions: string): boolean {
  const copies = namesIn(extensions).filter((each) => COPY.test(each));
  if (copies.length === 0) return false;
  // An editor lists what is uninstalled here, and deletes it at its next start.
  const file = path.join(extensions, '.obsolete');
  const obsolete = parseJson(file, readText(file) ?? '', z.record(z.string(), z.unknown()));
  return copies.some((each) => !obsolete[each]);
}

/** A copy that has never run is found where VS Code, its forks and code-server keep extensions by default. */
export function anotherEditorHasCopy(copy: string, home = new Home()): boolean {
  const recorded = namesIn(home.at('editors')).flatMap((record) => readText(home.at('editors', record)) ?? []);
  const usual = [...namesIn(os.homedir()).filter((each) => each.startsWith('.')), '.local/share/code-server']
    .map((folder) => path.join(os.homedir(), folder, 'extensions'));
  const own = realPath(path.dirname(copy));
  return [...recorded, ...usual].some((extensions) => holdsCopy(extensions) && realPath(extensions) !== own);
}
