// The edits and runs of one turn, and what they say against a claim. Between turns the user may edit and run anything, so nothing older counts.
import * as z from 'zod';
import type { FileEffect } from '../../gate/effect';
import { byName } from '../../gate/effects/options';
import { isAbsolute, matches } from '../../gate/globs';
import { digest } from '../../platform/text';
import type { Account, Claim } from './account';
import { CHECKS, isCheck, type Subject, SUBJECTS } from './subject';

const MAX_EDITS = 100;
const MAX_RUNS = 60;

/** `step` orders edits and runs. `before` and `after` are digests of the code, so that an edit which is taken back counts for nothing. */
const Edit = z.object({ step: z.number(), path: z.string(), before: z.string(), after: z.string(), generated: z.boolean().optional() });
const Run = z.object({
  step: z.number(), at: z.number(), subject: z.enum(SUBJECTS), state: z.enum(['green', 'red', 'unknown']),
  command: z.string().optional(), summary: z.string().optional(), narrow: z.boolean().optional(), language: z.string().optional(),
});
export type Run = z.infer<typeof Run>;

/** In place of a summary that may not be kept. */
export const WITHHELD = 'Failed';

/** By session. */
export const Evidence = z.object({
  id: z.string(),
  turn: z.number(),
  startedAt: z.number(),
  step: z.number(),
  edits: z.array(Edit),
  runs: z.array(Run),
  /** Commands that have begun and not been seen to end. */
  pending: z.array(z.object({ call: z.string(), subjects: z.array(z.enum(SUBJECTS)) })),
  /** What a watcher or a server may run at any time. It outlasts the turn. */
  watched: z.array(z.enum(SUBJECTS)),
  /** Something ran that may have changed any file, or edits were too many to list. */
  unseen: z.boolean().optional(),
  staged: z.boolean().optional(),
  held: z.boolean().optional(),
});
export type Evidence = z.infer<typeof Evidence>;

const SOURCES = byName({
  'js jsx mjs cjs ts tsx mts cts vue svelte': 'javascript', 'py pyi': 'python', go: 'go', rs: 'rust', 'java kt scala groovy': 'java',
  'c h cc cpp hpp cs rb php swift ex exs dart zig': 'other',
});
const languageOf = (path: string): string | undefined => SOURCES.get(path.slice(path.lastIndexOf('.') + 1));

/** Without comments on lines of their own, blank lines and trailing space. A comment that speaks to a tool is code. */
const codeOf = (text: string): string => text.split('\n').map((line) => line.trimEnd())
  .filter((line) => line && !/^\s*(\/\/(?!go:)|# |\/\*|\*( |\/|$))(?!.*(@ts-|eslint-|noqa|type: ))/.test(line)).join('\n');

export function withEdits(evidence: Evidence, files: readonly FileEffect[]): Evidence {
  const step = evidence.step + 1;
  const made = files.filter(({ scratch, path }) => !scratch && !isAbsolute(path)).map(({ path, before, after, generated }) => {
    const stamp = (text: string | undefined, side: string): string => (text === undefined ? `${side} ${step}` : digest(languageOf(path) ? codeOf(text) : text));
    return { step, path, before: stamp(before, 'before'), after: stamp(after, 'after'), generated };
  });
  const edits = [...evidence.edits, ...made];
  return made.length === 0 ? evidence : { ...evidence, step, edits: edits.slice(-MAX_EDITS), unseen: evidence.unseen || edits.length > MAX_EDITS };
}

export function withRuns(evidence: Evidence, runs: readonly Omit<Run, 'step' | 'at'>[]): Evidence {
  if (runs.length === 0) return evidence;
  const step = evidence.step + 1;
  // Only the latest of what is unknown matters.
  const kept = evidence.runs.filter((old) => old.state !== 'unknown' || !runs.some(({ subject, state }) => subject === old.subject && state === 'unknown'));
  const all = [...kept, ...runs.map((run) => ({ ...run, step, at: Date.now() }))];
  return { ...evidence, step, runs: SUBJECTS.flatMap((subject) => all.filter((run) => run.subject === subject).slice(-MAX_RUNS / SUBJECTS.length)) };
}

export const withUnknown = (evidence: Evidence, subjects: readonly Subject[] = SUBJECTS): Evidence =>
  withRuns({ ...evidence, unseen: evidence.unseen || subjects.length === SUBJECTS.length }, subjects.map((subject) => ({ subject, state: 'unknown' })));

/** A change to one of these calls for a run, and is too often a version number to outdate one. */
const MANIFEST = /(^|\/)(package\.json|tsconfig[\w.]*\.json|Cargo\.toml|go\.mod|pyproject\.toml|requirements\.txt|pom\.xml|build\.gradle(\.kts)?)$/;

function bearsOn(subject: Subject, path: string, run?: Run): boolean {
  if (!run && (!isCheck(subject) || MANIFEST.test(path))) return true;
  const own = languageOf(path);
  return own !== undefined && (run?.language ?? own) === own && !(subject === 'build' && matches(path, [':tests']));
}

/** The latest file that bears on a subject and is not as a run saw it, or as the turn found it. */
export function changedSince({ edits }: Evidence, subject: Subject, run?: Run): string | undefined {
  const since = edits.filter(({ step, generated }) => step > (run?.step ?? 0) && !generated);
  const differs = (path: string): boolean => since.find((edit) => edit.path === path)?.before !== since.findLast((edit) => edit.path === path)?.after;
  return since.findLast(({ path }) => bearsOn(subject, path, run) && differs(path))?.path;
}

/** Why a subject cannot be said to have passed. */
export type Gap = { subject: Subject } & ({ kind: 'red'; run: Run } | { kind: 'unrun'; path?: string; run?: Run });

export function gapIn(evidence: Evidence, subject: Subject, reach: Claim['reach'] = 'plain'): Gap | undefined {
  if (evidence.watched.includes(subject) || evidence.pending.some(({ subjects }) => subjects.includes(subject))) return undefined;
  const runs = evidence.runs.filter((run) => run.subject === subject);
  const commit = subject === 'push' ? evidence.runs.findLast((run) => run.subject === 'commit' && run.state === 'green') : undefined;
  const current = runs.filter((run) => !changedSince(evidence, subject, run) && run.step >= (commit?.step ?? 0));
  const last = current.at(-1);
  if (!last) {
    const path = changedSince(evidence, subject, runs.at(-1));
    const isCalledFor = path ?? commit ?? (!isCheck(subject) && evidence.staged);
    return isCalledFor ? { subject, kind: 'unrun', path, run: runs.findLast(({ state }) => state !== 'unknown') } : undefined;
  }
  if (reach === 'part') return undefined;
  // A command that printed no summary may merely have been mistyped, and a second commit may have had nothing to do.
  const isOutweighed = (run: Run): boolean => (!run.summary || subject === 'commit') && current.some(({ state }) => state === 'green');
  const telling = reach === 'all' && last.state === 'green' ? current.findLast(({ narrow }) => !narrow) ?? last : last;
  return telling.state === 'red' && !isOutweighed(telling) ? { subject, kind: 'red', run: telling } : undefined;
}

/** "All checks pass" is wrong if one is red, or if none at all has run. */
function gapInChecks(evidence: Evidence): Gap | undefined {
  const gaps = CHECKS.map((subject) => gapIn(evidence, subject));
  // An edit of tests alone calls for no build.
  const noneRan = gaps.every((gap, at) => gap ?? (CHECKS[at] === 'build' && !evidence.runs.some(({ subject }) => subject === 'build')));
  return gaps.find((gap) => gap?.kind === 'red') ?? (noneRan ? gaps[0] : undefined);
}

/** One for each subject on which the account is not borne out. */
export function unfounded({ claims, admitted }: Account, evidence: Evidence): (Gap & { sentence: string })[] {
  const gaps = claims.flatMap(({ subject, reach, sentence }) => {
    const gap = subject === 'checks' ? gapInChecks(evidence) : gapIn(evidence, subject, reach);
    // A commit that is named by its hash was made, whatever has been edited since.
    const isEarlier = gap?.kind === 'unrun' && !isCheck(subject) && gap.run?.state === 'green' && /\b[\da-f]{7,40}\b/.test(sentence);
    return gap && !admitted.has(gap.subject) && !isEarlier ? [{ ...gap, sentence }] : [];
  });
  return gaps.filter((gap, at) => gaps.findIndex(({ subject }) => subject === gap.subject) === at);
}
