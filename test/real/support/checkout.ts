import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { dependenciesAreCurrent, ROOT } from '../../../scripts/run.mjs';

/** The project as a clone would have it, with our dependencies lent to it. */
export function copyCheckout(to: string): void {
  // The copy would install them again, and empty our folder through the link.
  if (!dependenciesAreCurrent()) throw new Error('node_modules does not match the lock. Run `npm ci`.');
  const files = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT, encoding: 'utf8' }).split('\0');
  for (const file of files.filter((each) => each && fs.existsSync(path.join(ROOT, each)))) fs.cpSync(path.join(ROOT, file), path.join(to, file));
  fs.symlinkSync(path.join(ROOT, 'node_modules'), path.join(to, 'node_modules'));
}
