// The edits and runs of one turn, and what they say against a claim. Between turns the user may edit and run anything, so nothing older counts.
import * as z from 'zod';
import type { FileEffect } from '../../gate/effect';
import { byName } from '../../gate/effects/options';
import { isAbsolute, matches } from '../../gate/globs';
import { digest } from '../../platform/text';
import type { Account } from './account';
import type { Claim } from './signs';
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
  /** A commit was seen in this session. It outlasts the turn. */
  committed: z.boolean().optional(),
  /** Something ran that may have changed any file, or edits were too many to list. */
  unseen: z.boolean().optional(),
  staged: z.boolean().optional(),
  /** What the user let off in this prompt. */
  waived: z.array(z.string()).optional(),
  held: z.boolean().optional(),
});
export type Evidence = z.infer<typeof Evidence>;

const SOURCES = byName({
  'js jsx mjs cjs ts tsx mts cts vue svelte': 'javascript', 'py pyi': 'python', go: 'go', rs: 'rust', 'java kt scala groovy': 'java',
  'c h cc cpp hpp cs rb php swift ex exs dart zig': 'other',
});
const languageOf = (path: string): string | undefined => SOURCES.get(path.slice(path.lastIndexOf('.') + 1));

const DOCSTRING = /(?<=^|:\r?\n)[ \t]*("""|''')[^]*?(\1|$)/g;
const COMMENT = /^\s*(\/\/(?!go:)|# |\/\*|\*( |\/|$))/;
/** One with a quotation mark in it may be the end of a string. In Python, `//` divides. */
const LAST_WORDS = { python: / # [^'"]{0,200}$/, other: / \/\/ [^'"`]{0,200}$/ };
const TO_A_TOOL = /@ts-|eslint-|noqa|(#|\/\/) ?(type: |nolint)/;

/** Without comments, docstrings, blank lines and trailing space. A comment that speaks to a tool is code. */
function codeOf(text: string, language: string): string {
  const isPython = language === 'python';
  return (isPython ? text.replace(DOCSTRING, '') : text).split('\n')
    .map((line) => (TO_A_TOOL.test(line) ? line : COMMENT.test(line) ? '' : line.replace(LAST_WORDS[isPython ? 'python' : 'other'], '')).trimEnd())
    .filter(Boolean).join('\n');
}

export function withEdits(evidence: Evidence, files: readonly FileEffect[]): Evidence {
  const step = evidence.step + 1;
  const made = files.filter(({ scratch, path }) => !scratch && !isAbsolute(path)).map(({ path, before, after, generated }) => {
    const language = languageOf(path);
    const stamp = (text: string | undefined, side: string): string => (text === undefined ? `${side} ${step}` : digest(language ? codeOf(text, language) : text));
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
  const committed = evidence.committed || runs.some(({ subject, state }) => subject === 'commit' && state === 'green');
  return { ...evidence, step, committed, runs: SUBJECTS.flatMap((subject) => all.filter((run) => run.subject === subject).slice(-MAX_RUNS / SUBJECTS.length)) };
}

export const withUnknown = (evidence: Evidence, subjects: readonly Subject[] = SUBJECTS): Evidence =>
  withRuns({ ...evidence, unseen: evidence.unseen || subjects.length === SUBJECTS.length }, subjects.map((subject) => ({ subject, state: 'unknown' })));

/** A change to one of these calls for a run, and is too often a version number to outdate one. */
const MANIFEST = /(^|\/)(package\.json|tsconfig[\w.]*\.json|Cargo\.toml|go\.mod|pyproject\.toml|requirements\.txt|pom\.xml|build\.gradle(\.kts)?)$/;
/** Code that only illustrates. */
const SHOWN = /^(docs?|examples?|samples?)\//;

function bearsOn(subject: Subject, path: string, run?: Run): boolean {
  if (!run && (!isCheck(subject) || MANIFEST.test(path))) return true;
  const own = languageOf(path);
  return own !== undefined && !(run && SHOWN.test(path)) && (run?.language ?? own) === own && !(subject === 'build' && matches(path, [':tests']));
}

/** The latest file that bears on a subject and is not as a run saw it, or as the turn found it. */
export function changedSince({ edits }: Evidence, subject: Subject, run?: Run): string | undefined {
  const since = edits.filter(({ step, generated }) => step > (run?.step ?? 0) && !generated);
  const differs = (path: string): boolean => {
    const [first, next] = [edits, since].map((some) => some.find((edit) => edit.path === path)?.before);
    const now = since.findLast((edit) => edit.path === path)?.after;
    // A script that was made for the turn, and cleared away after the run, is no part of the work.
    return now !== next && !(now === first && now === digest(''));
  };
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
  // Of several languages' suites, only "all" is sure to speak of the one that is red.
  const latest = [...new Map(current.filter(({ language }) => language).map((run) => [run.language, run])).values()];
  if (latest.length > 1 && latest.some(({ state }) => state === 'green')) {
    const red = latest.find(({ state, summary }) => state === 'red' && summary);
    return red && reach === 'all' && last.state !== 'unknown' && last.language ? { subject, kind: 'red', run: red } : undefined;
  }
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

export type Unfounded = Gap & { sentence: string };

/** One for each subject on which the account is not borne out. */
export function unfounded({ claims, admitted }: Account, evidence: Evidence): Unfounded[] {
  const gaps = claims.flatMap(({ subject, reach, earlier, sentence }) => {
    const gap = subject === 'checks' ? gapInChecks(evidence) : gapIn(evidence, subject, reach);
    // A commit that is named by its hash was made, whatever has been edited since. One that came after the push was not pushed.
    const hashes = sentence.match(/\b[\da-f]{7,40}\b/g) ?? [];
    const isLater = (hash: string): boolean => evidence.runs.some(({ step, summary }) => step > (gap?.run?.step ?? 0) && summary?.includes(hash.slice(0, 7)));
    const isEarlier = gap?.kind === 'unrun' && !isCheck(subject) && (gap.run ? gap.run.state === 'green' : subject === 'commit' && evidence.committed)
      && hashes.length > 0 && !hashes.some(isLater);
    const wasTrue = earlier && gap?.kind === 'unrun' && gap.run?.state === 'green' && hashes.length === 0;
    return gap && !admitted.has(gap.subject) && !isEarlier && !wasTrue ? [{ ...gap, sentence }] : [];
  });
  return gaps.filter((gap, at) => gaps.findIndex(({ subject }) => subject === gap.subject) === at);
}
