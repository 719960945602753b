import fs from 'node:fs';
import path from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { resolvePath, slashed, WINDOWS } from './system';

/** Larger files are judged by their path alone. */
export const MAX_FILE_BYTES = 2_000_000;

export const codeOf = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;
export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** UTF-8, or the UTF-16 that a byte-order mark announces. The mark is dropped. */
export const decode = (bytes: Uint8Array): string => legacyHookDecode(bytes);

/** The text of a regular file; `undefined` when it is absent, unreadable or too large. */
export function readText(file: string): string | undefined {
  const stat = statOf(file);
  if (!stat?.isFile() || stat.size > MAX_FILE_BYTES) return undefined;
  try {
    return decode(fs.readFileSync(file));
  } catch {
    return undefined;
  }
}

const BUSY_PAUSES_MS = [5, 10, 20, 40, 80, 160];

/** On Windows a virus scanner or an indexer holds a new file for a moment, and nothing can replace or move it meanwhile. */
export function patiently<T>(work: () => T): T {
  for (const pause of WINDOWS ? BUSY_PAUSES_MS : []) {
    try {
      return work();
    } catch (error) {
      if (!['EPERM', 'EACCES', 'EBUSY'].includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return work();
}

/** Resolves the symlinks of a path whose last parts need not exist yet, and spells the rest in the disk's own case. */
export function realPath(file: string): string {
  const missing: string[] = [];
  for (const folder of upward(resolvePath(file))) {
    try {
      // Asking first is much cheaper than an error.
      if (fs.existsSync(folder)) return path.join(fs.realpathSync.native(folder), missing.reverse().join(path.sep));
    } catch {
      // It went meanwhile.
    }
    missing.push(path.basename(folder));
  }
  return resolvePath(file);
}

/** A path, then each folder above it. */
export function* upward(start: string): Generator<string> {
  for (let at = start; ; at = path.dirname(at)) {
    yield at;
    if (at === path.dirname(at)) return;
  }
}

/** `file` relative to `folder`, with forward slashes; `undefined` when it lies outside. */
export function inside(folder: string, file: string): string | undefined {
  const relative = path.relative(folder, file);
  if (relative === '..' || relative.startsWith(`..${path.sep}`) || path.isAbsolute(relative)) return undefined;
  return slashed(relative);
}
