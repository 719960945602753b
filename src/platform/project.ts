import path from 'node:path';
import { readText, realPath, statOf, upward } from './files';

export interface Checkout {
  /** The main worktree, which names the project. Without git, the folder itself. */
  project: string;
  worktree: string;
  gitDir?: string;
}

/** Read from git's own files, because starting git would cost more than the whole hook. */
export function checkoutOf(folder: string): Checkout {
  const start = realPath(folder);
  for (const worktree of upward(start)) {
    const dotGit = path.join(worktree, '.git');
    const stat = statOf(dotGit);
    if (stat?.isDirectory()) return { project: worktree, worktree, gitDir: dotGit };
    const link = stat && /^gitdir: (.+)/.exec(readText(dotGit) ?? '')?.[1];
    if (!link) continue;
    const gitDir = path.resolve(worktree, link.trim());
    const common = readText(path.join(gitDir, 'commondir'))?.trim();
    if (!common) return { project: worktree, worktree, gitDir };
    const shared = realPath(path.resolve(gitDir, common));
    return { project: path.basename(shared) === '.git' ? path.dirname(shared) : shared, worktree, gitDir };
  }
  return { project: start, worktree: start };
}

export function branchOf({ gitDir }: Checkout): string | undefined {
  return gitDir && /^ref: refs\/heads\/(.+)/.exec(readText(path.join(gitDir, 'HEAD')) ?? '')?.[1];
}
