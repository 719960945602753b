import fs from 'node:fs';
import path from 'node:path';
import { statOf } from '../platform/files';
import { Home } from '../platform/home';
import { digest } from '../platform/text';

/** Notes where this editor keeps its extensions, which can be anywhere, for another editor's uninstaller. */
export function recordCopy(copy: string, home = new Home()): void {
  const extensions = path.dirname(copy);
  const record = home.at('editors', digest(extensions));
  if (statOf(record)) return;
  try {
    home.create();
    fs.mkdirSync(path.dirname(record), { recursive: true });
    fs.writeFileSync(record, extensions);
  } catch {
    // The monitor reports a folder that cannot be written.
  }
}
