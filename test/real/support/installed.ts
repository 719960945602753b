import fs from 'node:fs';
import path from 'node:path';
import { findPrograms } from '../../../scripts/programs.mjs';
import { packageTo, ROOT } from '../../../scripts/run.mjs';

export const programs: Record<string, string | undefined> = findPrograms();

export function packageInto(folder: string): string {
  const vsix = path.join(folder, 'codedouble.vsix');
  packageTo(vsix);
  return vsix;
}

export function installedIn(extensions: string): string {
  return path.join(extensions, fs.readdirSync(extensions).find((name) => name.startsWith('codedouble.codedouble-'))!);
}

export const OUTPUT = path.join(ROOT, '.test-output');
