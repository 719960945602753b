import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { isAbsolute } from '../../gate/globs';
import { inside, realPath, statOf } from '../../platform/files';
import type { Anchor } from '../anchor';
import { Repository } from '../reader/repository';
import { reconcile } from './conflicts';
import { type Reading, readRules } from './lines';
import { admit, load, type Loaded } from './loading';
import type { Scope } from './scope';

/** Files, and folders of them. */
const NAMES = [
  'CLAUDE.md', 'CLAUDE.local.md', '.claude/CLAUDE.md', '.claude/rules', 'AGENTS.md', 'GEMINI.md',
  '.github/copilot-instructions.md', '.github/instructions', '.cursorrules', '.cursor/rules',
];
const OWN_NAMES = new Set(NAMES.map((name) => name.split('/')[0]));
const USER_NAMES = ['.claude/CLAUDE.md', '.claude/rules'];
const MAX_IMPORT_DEPTH = 5;
const MAX_FOLDERS = 2000;
const MAX_FILES = 500;
const MAX_CACHED = 1000;
const MAX_PROBLEMS = 5;

/** The texts of a commit, by path, to be read in place of the worktree's. */
type Committed = ReadonlyMap<string, string>;

type Read = Reading & Pick<Loaded, 'problem'>;

interface Candidate {
  /** Relative to `root`, as an agent would reach it. */
  name: string;
  root: string;
  folder: string;
  scope: Scope;
  importers: string[];
}

interface Visit {
  file: string;
  /** Changes with the file. */
  stamp: string;
  reading: Read;
  /** The files that lead an agent here. */
  through: string[];
}

/** The folders whose rules files bear on `paths`. */
function foldersAbove(paths: readonly string[]): string[] {
  const folders = new Set(['.']);
  for (const each of paths.filter((file) => !isAbsolute(file) && !/(^|\/)(node_modules|\.\.)(\/|$)/.test(file))) {
    for (let at = path.posix.dirname(each); !folders.has(at) && folders.size < MAX_FOLDERS; at = path.posix.dirname(at)) folders.add(at);
  }
  return [...folders].filter((folder) => !/(^|\/)\.(claude|cursor|github)(\/|$)/.test(folder)).sort();
}

/** The rules files, and the folders of them, that a listing of the worktree shows. */
export const rulesPathsIn = (worktree: string): string[] => new Repository(worktree).paths.filter((each) => OWN_NAMES.has(path.posix.basename(each)));

function childrenOf(name: string, real: string, committed?: Committed): string[] {
  const deleted = [...committed?.keys() ?? []].filter((each) => each.startsWith(`${name}/`));
  try {
    return [...fs.readdirSync(real).map((child) => `${name}/${child}`), ...deleted];
  } catch {
    return deleted;
  }
}

/** Its `memo` takes what computes a missing value as its context. */
const cache = <T extends object>(): LRUCache<string, T, () => T> =>
  new LRUCache<string, T, () => T>({ max: MAX_CACHED, memoMethod: (_key, _stale, { context }) => context() });

/** The anchors of CLAUDE.md, AGENTS.md and their like. A file is read again only when it changes. */
export class RulesFiles {
  private readonly readings = cache<Read>();
  private readonly reconciled = cache<Anchor[]>();
  /** When each file that could not be read was last wanted. */
  private readonly unread = new LRUCache<string, number>({ max: MAX_PROBLEMS });

  /** Why files that were wanted since then cannot be read. Each is tried again, so one that is mended is named no more. */
  problemsSince(time: number): string[] {
    return [...this.unread].filter(([, at]) => at > time).flatMap(([file]) => load(file).problem ?? []);
  }

  /** Why files above `paths`, or any of the worktree's, cannot be read. */
  problemsIn(project: string, worktree: string, paths: readonly string[] = rulesPathsIn(worktree)): string[] {
    return [...new Set(this.visit(project, worktree, paths).flatMap(({ reading }) => reading.problem ?? []))];
  }

  /** Those of the files above `paths`, or of all. */
  anchors(project: string, worktree: string, paths: readonly string[] = rulesPathsIn(worktree), committed?: Committed): Anchor[] {
    const visits = this.visit(project, worktree, paths, committed);
    const compute = (): Anchor[] => reconcile(
      visits.flatMap(({ reading, through }) => reading.anchors.map((anchor) => ({ ...anchor, readThrough: through }))),
      visits.flatMap(({ reading }) => reading.wishes),
    );
    return committed ? compute() : this.reconciled.memo(visits.map(({ stamp, through }) => `${stamp} ${String(through)}`).join(), { context: compute });
  }

  files(project: string, worktree: string, paths: readonly string[]): string[] {
    return this.visit(project, worktree, paths).map(({ file }) => file);
  }

  private visit(project: string, worktree: string, paths: readonly string[], committed?: Committed): Visit[] {
    const candidate = (root: string, folder: string, name: string): Candidate =>
      ({ name: path.posix.join(folder, name), root, folder, scope: { within: folder === '.' ? undefined : [folder], except: [] }, importers: [] });
    const queue = [
      ...USER_NAMES.map((name) => candidate(os.homedir(), '.', name)),
      ...foldersAbove(paths).flatMap((folder) => NAMES.map((name) => candidate(worktree, folder, name))),
    ];
    const visits: Visit[] = [];
    const listed = new Set<string>();
    for (const found of queue) {
      const { name, root, folder, scope, importers } = found;
      const stat = statOf(path.join(root, name));
      if (visits.length + listed.size >= MAX_FILES) break;
      if (!stat && !committed) continue;
      const real = realPath(path.join(root, name));
      const file = inside(worktree, real) ?? real;
      // A cloned repository must not get us to read outside it.
      if (root === worktree && isAbsolute(file)) continue;
      if (importers.length === 0 && !stat?.isFile() && !listed.has(real)) {
        if (stat) listed.add(real);
        queue.push(...childrenOf(name, real, committed).slice(0, MAX_FILES)
          .filter((child) => /\.mdc?$/.test(child) || statOf(path.join(root, child))?.isDirectory()).map((child) => ({ ...found, name: child })));
      }
      const text = committed?.get(file);
      if (committed && !isAbsolute(file) ? text === undefined : !stat?.isFile()) continue;
      const through = [...importers, name];
      if (visits.some((visit) => visit.file === file && visit.through[0] === through[0])) continue;
      const origin = { project, worktree, file, folder, scope, at: stat?.mtimeMs ?? 0 };
      const stamp = JSON.stringify([origin, stat?.ctimeMs, stat?.size, stat?.ino]);
      const read = (loaded: Loaded): Read => ({ ...readRules(loaded.text, origin), problem: loaded.problem });
      const reading = text === undefined ? this.readings.memo(stamp, { context: () => read(load(real)) }) : read(admit(real, text));
      if (reading.problem) this.unread.set(real, Date.now());
      visits.push({ file, stamp, reading, through });
      for (const imported of importers.length < MAX_IMPORT_DEPTH ? reading.imports.slice(0, MAX_FILES) : []) {
        const target = path.resolve(path.dirname(real), imported.replace(/^~/, () => os.homedir()));
        queue.push({ ...found, name: path.relative(root, target), scope: reading.scope, importers: through });
      }
    }
    return visits;
  }
}
