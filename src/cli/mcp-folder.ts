// Which folder a call is about. Some agents start their servers in the home folder, or in their own.
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { inside, realPath, statOf } from '../platform/files';
import { checkoutOf } from '../platform/project';

const isFolder = (folder: string): boolean => statOf(folder)?.isDirectory() ?? false;

function mayBeProject(folder: string): boolean {
  const { worktree, gitDir } = checkoutOf(folder);
  const home = realPath(os.homedir());
  // A repository of dotfiles in the home folder does not make a project of all below it.
  if (gitDir && worktree !== home) return true;
  return inside(folder, home) === undefined && folder !== path.dirname(folder) && !/^(\.|AppData\b|Library\b)/.test(inside(home, folder) ?? '');
}

/** A root on another machine is none of ours. */
function folderOfRoot(uri: string): string[] {
  try {
    return [realPath(fileURLToPath(uri))].filter(isFolder);
  } catch {
    return [];
  }
}

export function namedFolder(folder: string): string {
  if (!path.isAbsolute(folder) || !isFolder(folder)) throw new Error('"folder" must be the absolute path of a folder that exists.');
  return realPath(folder);
}

/** `roots` are the client's, as URIs. Throws where it would have to guess. */
export function likelyFolder(roots: readonly string[], cwd: string): string {
  const own = realPath(cwd);
  const folders = roots.flatMap(folderOfRoot).filter(mayBeProject);
  const isOwn = folders.length === 0 || folders.some((folder) => inside(folder, own) !== undefined);
  const [first, ...others] = isOwn ? [own].filter(mayBeProject) : folders;
  if (first && others.every((other) => checkoutOf(other).worktree === checkoutOf(first).worktree)) return first;
  throw new Error('CodeDouble cannot tell which project you are in. Call again with "folder", the absolute path of your working folder.');
}
