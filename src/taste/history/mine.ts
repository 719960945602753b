// Mines a repository's commits. It runs in the command line or the editor, so the monitor only has to keep the result.
import nodePath from 'node:path';
import { perKey } from '../../gate/memo';
import { Git } from '../../platform/git';
import { checkoutOf } from '../../platform/project';
import { liesOff } from '../../platform/settings';
import { count } from '../../platform/text';
import { holdsSecrets } from '../../store/redact';
import { type Commit, commitsOf, readChanges, type Watching } from './commits';
import { fixupsOf } from './fixups';
import type { Lesson } from './lesson';
import { type Replacement, replacementsOf } from './replacements';
import { type Revert, revertLessons, revertsOf } from './reverts';

export interface Mined {
  project: string;
  commits: Commit[];
  reverts: Revert[];
  fixups: Lesson[];
  replacements: Replacement[];
  /** Those that may be kept. */
  lessons: Lesson[];
  isOwn: (commit: Commit) => boolean;
  /** What could not be read, and why. */
  gaps: string[];
}

export const MAX_COMMITS = 20_000;
/** Older commits are known by their messages alone, unless they are reverts. */
const MAX_DIFFED = 5000;
const MAX_PATHS = 8;
const MAX_REVERTED_PATHS = 200;
/** Three occasions make a habit, and a few more tell its reach. */
const MAX_OCCASIONS = 5;
const BOT = /\bbot\b|^(?:dependabot|renovate|github-actions)\b/i;
/** By a pattern, since the gate's globs would take seconds over a whole history. */
const MACHINE_MADE = /(?:^|\/)(?:vendor|third.party|node_modules|generated|dist|_*snapshots_*)\/|\.(?:lock|snap|sum|svg|map|min\.js)$|-lock\.\w+$/;

async function open(worktree: string): Promise<{ git: Git; shallow: boolean }> {
  const git = await Git.open(worktree);
  return { git, shallow: (await git.text(['rev-parse', '--is-shallow-repository'])).trim() === 'true' };
}

function keeper(worktree: string): (path: string) => boolean {
  const isOff = perKey((folder: string) => liesOff(nodePath.join(worktree, folder, 'any')));
  return (path) => !isOff(nodePath.posix.dirname(path)) && !path.startsWith('"') && !holdsSecrets(path) && !MACHINE_MADE.test(path);
}

export async function mine(folder: string, limit: number, watching: Watching): Promise<Mined> {
  const { project, worktree, gitDir } = checkoutOf(folder);
  if (!gitDir) throw new Error('This folder is not in a git repository, so it has no history to learn from.');
  const { git, shallow } = await open(worktree);
  const listed = await commitsOf(git, limit + 1, watching.signal);
  const commits = listed.slice(0, limit);
  const reverts = revertsOf(commits);
  const reverting = new Set(reverts.map(({ commit }) => commit));
  const involved = new Set([...reverting, ...reverts.flatMap(({ target }) => target ?? [])]);
  // Where a shallow clone ends, a commit seems to add every file.
  const diffed = commits.filter((commit, index) => (commit.parents === 1 || (commit.parents === 0 && !shallow)) && (index < MAX_DIFFED || involved.has(commit)));
  const mayKeep = keeper(worktree);
  const wanted = (commit: Commit): boolean => (commit.paths?.length ?? 0) <= (involved.has(commit) ? MAX_REVERTED_PATHS : MAX_PATHS);
  const unread = await readChanges(git, diffed.sort((a, b) => Number(involved.has(b)) - Number(involved.has(a))), wanted, mayKeep, watching);

  const fixups = fixupsOf(commits, reverting);
  const replacements = replacementsOf(commits.filter((commit) => !involved.has(commit) && !BOT.test(commit.author)));
  const lessons = [...revertLessons(reverts), ...fixups, ...replacements.flatMap((each) => each.lessons.slice(0, MAX_OCCASIONS))]
    .filter(({ commit, paths }) => !BOT.test(commit.author) && (paths.length === 0 || paths.some(mayKeep)))
    .map((lesson) => ({ ...lesson, paths: lesson.paths.filter(mayKeep) }));
  const [email, name] = await Promise.all(['user.email', 'user.name'].map(async (key) => (await git.text(['config', '--default=', '--get', key])).trim()));
  const isOwn = (commit: Commit): boolean => (!!email && commit.email === email.toLowerCase()) || (!!name && commit.author === name);
  const gaps = [
    listed.length > limit && `Only the latest ${count(limit, 'commit')} were read. --limit reads more.`,
    shallow && 'This clone is shallow, so older commits were not read. `git fetch --unshallow` brings them.',
    unread > 0 && `The changes of ${count(unread, 'commit')} are too large or missing from this clone, so only the messages were read. Nothing was fetched.`,
  ].filter((gap) => gap !== false);
  return { project, commits, reverts, fixups, replacements, lessons, isOwn, gaps };
}
