import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { inside, MAX_FILE_BYTES, readText, statOf, upward } from '../../platform/files';
import type { Place } from '../effect';
import { perKey } from '../memo';
import { fitsIgnore } from './wildcard';

const MAX_INDEX_BYTES = 20_000_000;

/** Each tracked path, with the offset of its entry. Versions 2 and 3 of gitformat-index(5), with SHA-1 names. */
function entriesOf(index: Buffer): Map<string, number> | undefined {
  if (index.toString('latin1', 0, 4) !== 'DIRC' || index.readUInt32BE(4) > 3) return undefined;
  const entries = new Map<string, number>();
  for (let [left, at] = [index.readUInt32BE(8), 12]; left > 0; left--) {
    const flags = index.readUInt16BE(at + 60);
    const name = at + (flags & 0x4000 ? 64 : 62);
    const end = index.indexOf(0, name);
    if (Math.min(end - name, 0xfff) !== (flags & 0xfff)) return undefined;
    entries.set(index.toString('utf8', name, end), at);
    at += (end - at + 8) & ~7;
  }
  return entries;
}

/** What git would call a file's contents, as they are and with its line endings converted. */
function blobIdsOf(file: string): string[] | undefined {
  try {
    const text = fs.readFileSync(file, 'latin1');
    return [text, text.replaceAll('\r\n', '\n')].map((each) => createHash('sha1').update(`blob ${each.length}\0${each}`, 'latin1').digest('hex'));
  } catch {
    return undefined;
  }
}

/** What git knows of a worktree's files, read from its own files and only when asked. */
export class Repository {
  private index?: { bytes: Buffer; entries?: Map<string, number> };
  private folders?: Set<string>;
  private readonly linesOf = perKey((file: string) => (readText(file) ?? '').split('\n').map((line) => line.trim()).filter((line) => /^[^#]/.test(line)));

  constructor(private readonly checkout: Place) {}

  /** `undefined` when the index cannot be read. */
  tracked(): string[] | undefined {
    const entries = this.entries();
    return entries && [...entries.keys()].map((name) => path.join(this.checkout.worktree, name));
  }

  /** Whether a file at or below this path, which is relative to the worktree, is tracked. */
  tracks(name: string): boolean {
    if (!this.folders) {
      this.folders = new Set();
      for (const file of this.entries()?.keys() ?? []) {
        for (let at = file; !this.folders.has(at); at = path.posix.dirname(at)) this.folders.add(at);
      }
    }
    return this.folders.has(name);
  }

  /** Whether a tracked file holds edits that are not staged. */
  isModified(file: string): boolean {
    const [at, stat] = [this.entries()?.get(inside(this.checkout.worktree, file) ?? ''), statOf(file)];
    if (at === undefined || !this.index || !stat?.isFile() || fs.lstatSync(file).isSymbolicLink()) return false;
    const { bytes } = this.index;
    if (stat.size !== bytes.readUInt32BE(at + 36)) return true;
    const staged = bytes.readUInt32BE(at + 8) * 1000 + bytes.readUInt32BE(at + 12) / 1e6;
    if (Math.abs(stat.mtimeMs - staged) < 0.01 || stat.size > MAX_FILE_BYTES) return false;
    return blobIdsOf(file)?.includes(bytes.toString('hex', at + 40, at + 60)) === false;
  }

  /** By the ignore files of this name in the folders above it, and git's own. The nearest and last line decides. */
  isIgnored(file: string, name = '.gitignore'): boolean {
    const { home, project, worktree } = this.checkout;
    const general = [path.join(home, '.config/git/ignore'), path.join(project, '.git/info/exclude')];
    for (const folder of upward(path.dirname(file))) {
      const relative = inside(folder, file) ?? '';
      const files = [...(folder === worktree && name === '.gitignore' ? general : []), path.join(folder, name)];
      const line = files.flatMap(this.linesOf).findLast((each) => fitsIgnore(relative, each.replace(/^!/, '')));
      if (line !== undefined) return !line.startsWith('!');
      if (folder === worktree) break;
    }
    return false;
  }

  private entries(): Map<string, number> | undefined {
    if (this.index || !this.checkout.gitDir) return this.index?.entries;
    const file = path.join(this.checkout.gitDir, 'index');
    this.index = { bytes: Buffer.alloc(0) };
    try {
      if (fs.statSync(file).size <= MAX_INDEX_BYTES) this.index.bytes = fs.readFileSync(file);
      this.index.entries = entriesOf(this.index.bytes);
    } catch {
      // A missing or damaged index says nothing of what is tracked.
    }
    return this.index.entries;
  }
}
