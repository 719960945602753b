import path from 'node:path';
import { inside, MAX_FILE_BYTES, readText, realPath, statOf, upward } from '../../platform/files';
import { checkoutOf } from '../../platform/project';
import { IGNORES_CASE, slashed } from '../../platform/system';
import type { FileEffect, Place } from '../effect';
import { isAbsolute } from '../globs';
import { lstatOf, namesOnDisk } from '../looking';
import { perKey } from '../memo';
import type { Budget } from './limits';
import { Repository } from './repository';
import { isClosed, isScratch } from './scratch';
import { isKnown, joined, shown, type Text } from './unknown';

type Kind = 'file' | 'folder' | undefined;

/** A path as the action leaves it. */
interface Entry {
  kind: Kind;
  text?: string;
  /** The text before, where that is not the file's own. */
  before?: string;
  generated?: boolean;
  /** The name by which it was reached. */
  named?: string;
  /** The file on disk that was moved or copied here. It is a move if that file is gone in the end. */
  origin?: string;
  /** A folder that is an effect itself, since its files are not. */
  whole?: boolean;
}

export const isDevice = (file: string): boolean => /^\/(dev\/(?!shm\/)|proc\/)|[\\/]nul$/i.test(file);

function kindOnDisk(file: string): Kind {
  const stat = lstatOf(file);
  return stat && (stat.isDirectory() ? 'folder' : 'file');
}

/** The disk as it would be after the steps so far. Nothing is written; `effects` is the net difference. Paths are absolute. */
export class Disk {
  readonly repository: Repository;
  private readonly entries = new Map<string, Entry>();
  private readonly added = new Map<string, Set<string>>();
  private readonly real = perKey(realPath);
  private readonly checkoutOf = perKey(checkoutOf);
  private readonly original = perKey((real: string) => {
    const size = isDevice(real) ? Infinity : statOf(real)?.size ?? Infinity;
    const text = size <= MAX_FILE_BYTES && this.budget.spend('text', size) ? readText(real) : undefined;
    return isKnown(text) ? text : undefined;
  });
  private generating = false;

  constructor(private readonly place: Place, private readonly budget: Budget) {
    this.repository = new Repository(place);
  }

  kindOf(file: string): Kind {
    return this.kindAt(this.real(file));
  }

  /** A folder itself, and not a symlink to one. */
  isFolder(file: string): boolean {
    return this.kindAt(this.unfollowed(file)) === 'folder';
  }

  /** `undefined` for what this action has put there. */
  isLink(file: string): boolean | undefined {
    const name = this.unfollowed(file);
    return this.entries.has(name) ? undefined : lstatOf(name)?.isSymbolicLink() === true;
  }

  isAside(folder: string): boolean {
    const file = path.join(this.real(folder), 'any');
    const label = this.labelOf(file);
    return isAbsolute(label) && isScratch(file, label, this.place, this.repository);
  }

  read(file: string): Text {
    const real = this.real(file);
    const text = this.entries.has(real) ? this.entries.get(real)?.text : this.original(real);
    return this.budget.spend('text', text?.length ?? 0) ? text : undefined;
  }

  /** The text of a file that this action itself wrote. */
  written(file: string): Text {
    return this.entries.get(this.real(file))?.text;
  }

  /** The names in a folder, in order; `undefined` past the budget. */
  list(folder: string): string[] | undefined {
    if (!this.budget.spend('files', 1)) return undefined;
    const real = this.real(folder);
    const names = [...new Set([...namesOnDisk(real), ...this.added.get(real) ?? []])];
    if (!this.budget.spend('files', names.length)) return undefined;
    return names.filter((name) => !this.entries.has(path.join(real, name)) || this.kindAt(path.join(real, name))).sort();
  }

  /** Visits what lies below a folder, entering the folders for which `visit` is true. Symlinks are not followed. */
  walk(folder: string, visit: (file: string, isFolder: boolean) => boolean): void {
    const real = this.real(folder);
    for (const name of this.list(folder) ?? []) {
      const isFolder = this.kindAt(path.join(real, name)) === 'folder';
      if (visit(path.join(folder, name), isFolder) && isFolder) this.walk(path.join(folder, name), visit);
    }
  }

  /** A file itself, or the files below a folder outside git's own and caches. */
  filesAt(start: string, skips: (file: string, isFolder: boolean) => boolean = () => false): string[] {
    const kind = this.kindOf(start);
    const files = kind === 'file' ? [start] : [];
    if (kind !== 'folder') return files;
    this.walk(start, (file, isFolder) => {
      if ((isFolder && isClosed(file)) || skips(file, isFolder)) return false;
      if (!isFolder) files.push(file);
      return true;
    });
    return files;
  }

  write(file: string, text: Text, before?: string): void {
    const real = this.real(file);
    if (isDevice(file) || this.kindAt(real) === 'folder') return;
    // Files are read without a byte-order mark, so writing one changes no code.
    const kept = text !== undefined && this.budget.spend('text', text.length) ? shown(text).replace(/^\uFEFF/, '') : undefined;
    this.set(real, { kind: 'file', text: kept, before, named: file, origin: this.entries.get(real)?.origin });
  }

  append(file: string, text: Text): void {
    this.write(file, joined([this.kindOf(file) ? this.read(file) : '', text]));
  }

  /** Changes what exists. Without `edit`, or in a folder, the outcome is not known. */
  change(file: string, edit?: (text: string) => Text): void {
    const kind = this.kindOf(file);
    if (kind === 'folder') this.fill(file);
    if (kind !== 'file') return;
    const text = edit && this.read(file);
    this.write(file, text === undefined ? undefined : edit?.(text));
  }

  makeFolder(folder: string): void {
    if (!this.kindOf(folder)) this.fill(folder);
  }

  /** Writes files that cannot be listed into a folder. */
  fill(folder: string): void {
    this.set(this.real(folder), { kind: 'folder', whole: true, named: folder });
  }

  remove(file: string): void {
    this.take(this.unfollowed(file), file);
  }

  move(from: string, to: string): void {
    const [source, target] = [this.unfollowed(from), this.unfollowed(to)];
    if (inside(source, target) !== undefined || isDevice(to)) return;
    // What an unforeseen step made is still on its way to the target.
    if (!this.kindAt(source)) this.write(to, undefined);
    this.take(source, from, target);
  }

  copy(from: string, to: string, skips?: (file: string) => boolean): void {
    if (this.kindOf(from) !== 'folder') return this.copyFile(from, to);
    for (const file of this.filesAt(from, skips)) this.copyFile(file, path.join(to, path.relative(from, file)));
  }

  /** Makes `file` a name for something else, without writing through what it names now. */
  link(file: string): void {
    this.set(this.unfollowed(file), { kind: 'file', named: file });
  }

  /** What `work` writes is a program's own output. */
  generate<T>(work: () => T): T {
    const outer = this.generating;
    this.generating = true;
    const result = work();
    this.generating = outer;
    return result;
  }

  effects(): FileEffect[] {
    // Of several copies, only the last is where the file went.
    const targets = new Map([...this.entries].flatMap(([file, { origin }]) => (origin === undefined || this.kindAt(origin) ? [] : [[origin, file]])));
    const moves = new Map([...targets].flatMap(([origin, file]) => [[origin, file], [file, origin]]));
    return [...this.entries].flatMap(([file, entry]) => this.effectOf(file, entry, moves.get(file)) ?? []);
  }

  private copyFile(from: string, to: string): void {
    const [source, target] = [this.unfollowed(from), this.real(to)];
    // A backup among temporary files, or a copy over another file, is no new home.
    const isHome = !this.kindAt(target) && !isScratch(target, this.labelOf(target), this.place, this.repository);
    this.write(to, from === '/dev/null' ? '' : this.read(from));
    const entry = this.entries.get(target);
    if (entry && isHome && kindOnDisk(source)) entry.origin = source;
  }

  private effectOf(file: string, entry: Entry, moved?: string): FileEffect | undefined {
    const was = kindOnDisk(file);
    const folder = (entry.kind ?? was) === 'folder';
    if ((!was && !entry.kind) || (folder && (!entry.whole || (!was && this.added.has(file))))) return undefined;
    const op = was ? (entry.kind ? 'change' : 'delete') : 'create';
    const [before, after] = folder ? [] : [entry.before ?? (was ? this.original(file) : ''), entry.kind ? entry.text : ''];
    if (op === 'change' && after !== undefined && after === before && entry.before === undefined) return undefined;
    const label = this.labelOf(file);
    const link = entry.named === undefined || entry.named === file ? label : this.linkOf(entry.named) ?? label;
    return {
      kind: 'file', op, file, path: label, before, after,
      ...(entry.generated && { generated: true }),
      ...(moved !== undefined && { moved: this.labelOf(moved) }),
      ...(link !== label && { link }),
      ...(folder && { folder }),
      ...(isScratch(file, label, this.place, this.repository) && { scratch: true }),
    };
  }

  /** In the form of `FileEffect.path`. */
  labelOf(file: string): string {
    const checkout = this.checkoutOf(path.dirname(file));
    const { worktree } = checkout.project === this.place.project && file !== this.place.worktree ? checkout : this.place;
    return (inside(worktree, file) ?? slashed(file)) || '.';
  }

  /** A name within the worktree, even when the worktree itself was reached through a symlink. */
  private linkOf(named: string): string | undefined {
    const root = [...upward(named)].findLast((folder) => this.real(folder) === this.place.worktree);
    return root && inside(root, named);
  }

  private take(file: string, named: string, target?: string): void {
    const kind = this.kindAt(file);
    if (!kind) return;
    const names = kind === 'folder' && !isClosed(file) ? this.list(file) : undefined;
    for (const name of names ?? []) this.take(path.join(file, name), path.join(named, name), target && path.join(target, name));
    const whole = kind === 'folder' && !names?.length;
    const entry = this.entries.get(file);
    const origin = entry?.origin ?? (kindOnDisk(file) && file);
    if (target !== undefined) this.set(target, { kind, whole, origin, text: entry ? entry.text : this.original(file) });
    this.set(file, { kind: undefined, whole, named });
  }

  private set(file: string, entry: Entry): void {
    // One edit by hand makes the whole change one by hand.
    this.entries.set(file, { ...entry, generated: this.generating && this.entries.get(file)?.generated !== false });
    if (!entry.kind) return;
    const folder = path.dirname(file);
    this.added.set(folder, (this.added.get(folder) ?? new Set<string>()).add(path.basename(file)));
    if (folder !== file && !this.kindAt(folder)) this.set(folder, { kind: 'folder' });
  }

  private kindAt(real: string): Kind {
    return this.entries.has(real) ? this.entries.get(real)?.kind : kindOnDisk(real);
  }

  /** Removing or renaming a symlink leaves its target alone. */
  private unfollowed(file: string): string {
    const typed = path.join(this.real(path.dirname(file)), path.basename(file));
    // The real path has the disk's own case, so that a file has one entry however it was typed.
    return IGNORES_CASE && !lstatOf(typed)?.isSymbolicLink() ? this.real(typed) : typed;
  }
}
