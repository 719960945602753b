import fs from 'node:fs';
import path from 'node:path';
import { Git } from '../../../platform/git';
import { checkoutOf } from '../../../platform/project';
import { linesOf, printsOf } from '../../../taste/reactions/lines';
import { changeOf, followable } from './disk';

/** With more changed files than this, only the nearest by name are searched. */
const MAX_CANDIDATES = 200;

/** A file's prints in a commit, or with an empty name, in the index. `undefined` where git does not have it. */
export async function printsIn(worktree: string, commit: string, file: string): Promise<number[] | undefined> {
  const text = await Git.open(worktree).then((git) => git.text(['cat-file', 'blob', `${commit || ':0'}:${file}`])).catch(() => undefined);
  return followable(text) ? printsOf(linesOf(text.replace(/^\uFEFF/, ''), file)) : undefined;
}

async function uncommittedSince(worktree: string, base: string | undefined): Promise<string[]> {
  const git = await Git.open(worktree);
  const lists = await Promise.all([
    git.fields(['ls-files', '-z', '--others', '--exclude-standard', ...base ? [] : ['--cached']]),
    base ? git.fields(['diff-index', '-z', '--name-only', '--ignore-submodules', base]) : [],
  ]);
  return lists.flat();
}

/** Without git, the files around it and one folder down. */
function neighboursOf(worktree: string, file: string): string[] {
  const list = (folder: string): { name: string; isFolder: boolean }[] => {
    try {
      return fs.readdirSync(path.join(worktree, folder), { withFileTypes: true }).slice(0, MAX_CANDIDATES)
        .map((entry) => ({ name: path.join(folder, entry.name), isFolder: entry.isDirectory() }));
    } catch {
      // Gone, or not ours to read.
      return [];
    }
  };
  const near = [...new Set(['.', path.dirname(file)])].flatMap(list);
  const below = near.filter(({ isFolder }) => isFolder).slice(0, 20).flatMap(({ name }) => list(name));
  return [...near, ...below].map(({ name }) => name);
}

/** The other files that lines of this one may have been moved to since that time. */
export async function destinationsOf(worktree: string, file: string, base: string | undefined, since: number): Promise<string[]> {
  const tracked = checkoutOf(worktree).gitDir ? await uncommittedSince(worktree, base).catch(() => undefined) : undefined;
  const nearness = (name: string): number => Number(path.basename(name) === path.basename(file)) * 2 + Number(path.extname(name) === path.extname(file));
  const names = tracked ?? neighboursOf(worktree, file);
  return [3, 1, 0].flatMap((level) => names.filter((name) => nearness(name) === level)).slice(0, MAX_CANDIDATES)
    .map((name) => path.join(worktree, name)).filter((each) => each !== path.join(worktree, file) && changeOf(each).latest >= since);
}
