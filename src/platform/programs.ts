// Finding a program to run. The PATH may lead into a project, which must not get to choose what we run.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inside, realPath, statOf } from './files';
import { checkoutOf } from './project';
import { WINDOWS } from './system';

/** The folders of the PATH, but for relative ones, those that npm adds, and those in the repository around `folder`. */
export function searchPath(folder = process.cwd()): string[] {
  const { worktree, gitDir } = checkoutOf(folder);
  // A home folder that is a repository holds the user's own programs.
  const isProject = gitDir !== undefined && inside(worktree, realPath(os.homedir())) === undefined;
  return (process.env.PATH ?? '').split(path.delimiter)
    .filter((each) => path.isAbsolute(each) && !/node_modules[/\\]\.bin[/\\]?$/.test(each))
    .filter((each) => !isProject || inside(worktree, realPath(each)) === undefined);
}

function isRunnable(file: string): boolean {
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return statOf(file)?.isFile() === true;
  } catch {
    return false;
  }
}

/** Its whole path, since Windows looks for a bare name in the working folder first. */
export const findProgram = (name: string, folders = searchPath()): string | undefined =>
  folders.map((each) => path.join(each, WINDOWS ? `${name}.exe` : name)).find(isRunnable);
