// What differs between operating systems, in how a path is spelled.
import os from 'node:os';
import path from 'node:path';

export const WINDOWS = process.platform === 'win32';

/** By default, the disks of Windows and macOS take `db` and `DB` for one name. */
export const IGNORES_CASE = WINDOWS || process.platform === 'darwin';

/** With forward slashes, which Windows takes too. */
export const slashed = (file: string): string => file.replaceAll(path.sep, '/');

export const relativePath = (from: string, to: string): string => slashed(path.relative(from, to));

/** A drive as Git Bash (`/c/`), Cygwin, a URI (`/c:/`), VS Code (`c:`) or a long path (`\\?\C:`) spells it. */
const DRIVE = /^(?:(?:\/cygdrive)?\/([a-z])(?=\/)|(?:\/|\\\\\?\\)?([a-z]):)/i;

/** `path.resolve`, which on Windows also reads the names that Git Bash and editors use. */
export function resolvePath(...parts: string[]): string {
  if (!WINDOWS) return path.resolve(...parts);
  return path.resolve(...parts.map((part) => part
    .replace(DRIVE, (_, bare?: string, lettered?: string) => `${(bare ?? lettered ?? '').toUpperCase()}:`)
    .replace(/^\/tmp(?=\/|$)/, () => os.tmpdir())));
}
