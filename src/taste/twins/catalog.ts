// Which files of a worktree may hold a given function. It keeps numbers only, and a match is read from the disk again.
import nodePath from 'node:path';
import { perKey } from '../../gate/memo';
import { readText, statOf } from '../../platform/files';
import { Git } from '../../platform/git';
import { isProgram, isShared, MAX_BYTES, type Routine, routinesOf } from './functions';
import { isComparable, keyOf, keysOf } from './likeness';
import type { Pace } from './pace';

const MAX_FILES = 100_000;
const MAX_KEYS = 2_000_000;
/** Up to this many files, a look at them all is cheap enough for every question. */
export const FEW_FILES = 2000;
const STALE_MS = 120_000;
const MAX_TOUCHED = 200;

interface Entry {
  stamp: number;
  keys: number[];
}

export class Catalog {
  private readonly entries = new Map<string, Entry>();
  private readonly touched = new Set<string>();
  private keys = 0;
  private listedAt = -Infinity;
  private git?: Git;

  constructor(private readonly worktree: string, private readonly isOff: (folder: string) => boolean) {}

  /** These are looked at by the next `refresh`, however large the repository. */
  touch(paths: readonly string[]): void {
    for (const path of paths) if (this.touched.size < MAX_TOUCHED && isProgram(path)) this.touched.add(path);
  }

  /** Reads the files that have changed. A repository of more than `limit` files is left for later. */
  async refresh(pace: Pace, limit = Infinity): Promise<void> {
    const whole = this.entries.size <= FEW_FILES || performance.now() - this.listedAt > STALE_MS;
    const touched = [...this.touched];
    this.touched.clear();
    if (!whole && touched.length === 0) return;
    const listed = await this.list(whole ? [] : touched, pace);
    if (listed.size > limit) return;
    await pace.each(whole ? this.entries.keys() : touched, (path) => listed.has(path) || this.set(path, undefined));
    const isOff = perKey(this.isOff);
    await pace.each(listed, (path) => this.update(path, isOff));
    if (whole) this.listedAt = performance.now();
  }

  async holding(key: number, pace: Pace): Promise<string[]> {
    const paths: string[] = [];
    await pace.each(this.entries, ([path, { keys }]) => keys.includes(key) && paths.push(path));
    return paths;
  }

  read(path: string): Routine[] {
    const file = nodePath.join(this.worktree, path);
    return this.isOff(nodePath.dirname(file)) ? [] : routinesOf(path, readText(file) ?? '');
  }

  /** Where git cannot list the folder there is nothing to compare with. */
  private async list(paths: readonly string[], pace: Pace): Promise<Set<string>> {
    const listed = new Set<string>();
    const files = async (which: string): Promise<string[]> => {
      this.git ??= await Git.open(this.worktree);
      return (await this.git.text(['ls-files', '-z', which, '--exclude-standard', '--', ...paths], { signal: pace.signal })).split('\0');
    };
    const [present, ignored] = await files('-co').then(async (all) => [all, await files('-ci')]).catch(() => []);
    await pace.each(present ?? [], (path) => listed.size < MAX_FILES && isProgram(path) && listed.add(path));
    await pace.each(ignored ?? [], (path) => listed.delete(path));
    return listed;
  }

  private update(path: string, isOff: Catalog['isOff']): void {
    const file = nodePath.join(this.worktree, path);
    const stat = statOf(file);
    const stamp = keyOf(`${stat?.ctimeMs} ${stat?.size} ${stat?.ino}`);
    if (this.entries.get(path)?.stamp === stamp) return;
    if (isOff(nodePath.dirname(file))) return this.set(path, undefined);
    const readable = stat && stat.size <= MAX_BYTES && this.keys < MAX_KEYS && isShared(path);
    const routines = readable ? routinesOf(path, readText(file) ?? '').filter((routine) => !routine.local && isComparable(routine)) : [];
    this.set(path, { stamp, keys: routines.flatMap((routine) => Object.values(keysOf(routine))) });
  }

  private set(path: string, entry: Entry | undefined): void {
    this.keys += (entry?.keys.length ?? 0) - (this.entries.get(path)?.keys.length ?? 0);
    if (entry) this.entries.set(path, entry);
    else this.entries.delete(path);
  }
}
