// A fix-up mends a recent commit. An ordinary fix, of code that has stood for a while, is none.
import type { Commit } from './commits';
import { type Lesson, reversed } from './lesson';

const SOON_MS = 2 * 86_400_000;
/** How many commits back a fix may reach. */
const NEAR = 20;
const MARKED = /^(?:(?:fixup|squash|amend)! ?)+(.*)/;
const TRAILER = /^Fixes: ([0-9a-f]{7,64}) \(/m;
/** These say by themselves that the commit before fell short. */
const AFTERTHOUGHT = /\b(?:oops|whoops|forgot|fix-?up|follow-?up|(?:address|apply)\w* (?:\w+ ){0,2}(?:review|feedback|comments|suggestions?)|(?:previous|last|prior) commit)\b/i;
const MENDS = /^(?:\[[^\]]{1,40}\] ?|[\w/-]{1,20}(?:\([^)]{0,40}\))?: )?(?:(?:hot|bug|quick )?fix(?:e[sd]|ing)?|correct(?:ed)?|repair|unbreak)\b|\btypos?\b/i;
const WEIGHT = 0.3;

const isTelling = (line: string): boolean => /\w\w/.test(line);
const linesOf = ({ hunks }: Commit, side: 'added' | 'removed'): string[] =>
  hunks.flatMap((hunk) => hunk[side].filter(isTelling).map((line) => `${hunk.path}\0${line.trim()}`));

function mended(commit: Commit, earlier: readonly Commit[]): Commit | undefined {
  const recent = earlier.filter((each) => commit.at - each.at <= SOON_MS && each.paths?.some((path) => commit.paths?.includes(path)));
  const removed = new Set(linesOf(commit, 'removed'));
  // The first commit of a repository wrote every line, and so is nobody's slip.
  const rewritten = recent.find((each) => each.parents > 0 && linesOf(each, 'added').some((line) => removed.has(line)));
  return rewritten ?? (AFTERTHOUGHT.test(commit.subject) ? recent.find(({ email }) => email === commit.email) : undefined);
}

/** One for each fix-up, latest first. `reverts` are not counted twice. */
export function fixupsOf(commits: readonly Commit[], reverts: ReadonlySet<Commit>): Lesson[] {
  return commits.flatMap((commit, index): Lesson[] => {
    const { subject, body, parents, hunks, paths = [] } = commit;
    if (parents > 1 || reverts.has(commit)) return [];
    const [marked, id] = [MARKED.exec(subject)?.[1], TRAILER.exec(body)?.[1]];
    const mends = hunks.length > 0 && (MENDS.test(subject) || AFTERTHOUGHT.test(subject));
    const target = mends ? mended(commit, commits.slice(index + 1, index + 1 + NEAR)) : undefined;
    const taken = marked ?? target?.subject ?? (id && `commit ${id.slice(0, 12)}`);
    return taken === undefined ? [] : [{ kind: 'fixup', commit, taken, hunks: reversed(hunks), paths, weight: WEIGHT }];
  });
}
