import path from 'node:path';
import { LRUCache } from 'lru-cache';
import { statOf } from '../../platform/files';
import type { Anchor } from '../anchor';
import type { Standpoint } from '../session';
import { rulesPathsIn } from '.';

const MAX_FOLDERS = 16;
/** Of the files that are read before any action has reached them. */
const MAX_BYTES = 100_000;
const MAX_SESSIONS = 50;

/** Shallowest first, as the listing is. */
function listed(worktree: string): string[] {
  let left = MAX_BYTES;
  const nested = rulesPathsIn(worktree).filter((file) => file.includes('/') && !/(^|\/)\.[^/]+\//.test(file)).slice(0, MAX_FOLDERS);
  return nested.filter((file) => (left -= statOf(path.join(worktree, file))?.size ?? 0) >= 0).map((file) => path.posix.dirname(file));
}

/** The folders with rules files of their own that each session is near. The worktree is listed once for a session, and not for each hook. */
export class NestedFolders {
  private readonly bySession = new LRUCache<string, Set<string>>({ max: MAX_SESSIONS });

  /** A path in each. */
  paths(standpoint: Standpoint): string[] {
    return [...this.of(standpoint)].map((folder) => `${folder}/.`);
  }

  /** Those that an action reaches take the place of those reached longest ago. */
  reach(standpoint: Standpoint, anchors: readonly Anchor[]): void {
    const folders = this.of(standpoint);
    for (const { folder = '.' } of anchors) {
      folders.delete(folder);
      if (folder !== '.') folders.add(folder);
    }
    for (const folder of [...folders].slice(0, -MAX_FOLDERS)) folders.delete(folder);
  }

  private of({ id, worktree }: Standpoint): Set<string> {
    const key = id ?? worktree;
    const folders = this.bySession.get(key) ?? new Set(listed(worktree).reverse());
    this.bySession.set(key, folders);
    return folders;
  }
}
