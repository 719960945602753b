import fs from 'node:fs';
import path from 'node:path';
import { declaredIn } from '../../gate/code/workspace';
import { inside, statOf } from '../../platform/files';
import { HAN } from './names';

const MAX_ENTRIES = 20_000;
const WALK_MS = 25;
const FRESH_MS = 30_000;
const NOT_THE_USERS = new Set(['.git', 'node_modules', 'target', 'dist', 'build', '.venv', 'venv', '__pycache__', '.next', '.cache', 'worktrees']);

const listings = new Map<string, { at: number; paths: string[]; byName: Map<string, string[]> }>();

/** Breadth first and within a budget, so that a huge repository costs a prompt little. */
function walk(root: string): string[] {
  const deadline = performance.now() + WALK_MS;
  const paths: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (paths.length > MAX_ENTRIES || (performance.now() > deadline && paths.length > 500)) break;
    try {
      for (const entry of fs.readdirSync(path.join(root, folder), { withFileTypes: true })) {
        paths.push(folder + entry.name);
        if (entry.isDirectory() && !NOT_THE_USERS.has(entry.name)) folders.push(`${folder}${entry.name}/`);
      }
    } catch {
      // Unreadable, or gone since it was listed.
    }
  }
  return paths;
}

/** What the reader may ask of the worktree, to tell what a word names. */
export class Repository {
  private declared?: ReadonlyMap<string, string>;
  private initials?: ReadonlySet<string>;
  private readonly present = new Map<string, boolean>();

  /** Made anew for each text, since it remembers what it has looked up. */
  constructor(readonly root: string) {}

  exists(relative: string): boolean {
    if (!this.present.has(relative)) this.present.set(relative, statOf(path.join(this.root, relative)) !== undefined);
    return this.present.get(relative) === true;
  }

  relative(absolute: string): string | undefined {
    return inside(this.root, absolute);
  }

  declares(name: string): boolean {
    return (this.declared ??= declaredIn(this.root)).has(name);
  }

  get paths(): string[] {
    return this.listing().paths;
  }

  /** The characters that the names in a path with Han characters begin with. */
  get hanInitials(): ReadonlySet<string> {
    return (this.initials ??= new Set(this.paths.filter((each) => HAN.test(each)).flatMap((each) => each.split('/').map((name) => name.charAt(0)))));
  }

  /** Files and folders called `name`, in any case and with any extension. */
  named(name: string): string[] {
    return this.listing().byName.get(name.toLowerCase()) ?? [];
  }

  private listing(): { paths: string[]; byName: Map<string, string[]> } {
    const known = listings.get(this.root);
    if (known && Math.abs(Date.now() - known.at) < FRESH_MS) return known;
    const listing = { at: Date.now(), paths: walk(this.root), byName: new Map<string, string[]>() };
    for (const each of listing.paths) {
      const name = each.slice(each.lastIndexOf('/') + 1).toLowerCase();
      for (const key of new Set([name, name.replace(/(?<=.)\.\w+$/, '')])) {
        if (!listing.byName.get(key)?.push(each)) listing.byName.set(key, [each]);
      }
    }
    for (const [root, { at }] of listings) if (Date.now() - at > FRESH_MS) listings.delete(root);
    listings.set(this.root, listing);
    return listing;
  }
}
