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
  const list = (folder: string): fs.Dirent[] => (fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }).slice(0, MAX_CANDIDATES) : []);
  const near = [...new Set([worktree, path.dirname(path.join(worktree, file))])].flatMap((folder) => list(folder).map((entry) => ({ entry, file: path.join(folder, entry.name) })));
  const below = near.filter(({ entry }) => entry.isDirectory()).slice(0, 20).flatMap((each) => list(each.file).map(({ name }) => path.join(each.file, name)));
  return [...near.map((each) => each.file), ...below].map((each) => path.relative(worktree, each));
}

/** The other files that lines of this one may have been moved to since that time. */
export async function destinationsOf(worktree: string, file: string, base: string | undefined, since: number): Promise<string[]> {
  const tracked = checkoutOf(worktree).gitDir ? await uncommittedSince(worktree, base).catch(() => undefined) : undefined;
  const nearness = (name: string): number => Number(path.basename(name) === path.basename(file)) * 2 + Number(path.extname(name) === path.extname(file));
  const names = tracked ?? neighboursOf(worktree, file);
  return [3, 1, 0].flatMap((level) => names.filter((name) => nearness(name) === level)).slice(0, MAX_CANDIDATES)
    .map((name) => path.join(worktree, name)).filter((each) => each !== path.join(worktree, file) && changeOf(each).latest >= since);
}
