// The same small substitution, made by one author in commit after commit.
import { groupBy } from '../../gate/lists';
import { isProgram } from '../twins/functions';
import type { Commit, Hunk } from './commits';
import { isComment, type Lesson, strengthAt } from './lesson';

export interface Replacement {
  from: string;
  to: string;
  /** One for each commit, latest first. */
  lessons: Lesson[];
}

const MIN_COMMITS = 3;
/** It must outweigh the opposite substitution this many times, after decay. */
const MIN_LEAD = 3;
const MAX_TOKENS = 3;
const WEIGHT = 0.5;
/** A dotted name is one token, so that `console.log` is replaced as a whole. */
const TOKEN = /"[^"]*"|'[^']*'|[\w$]+(?:(?:\.|::)[\w$]+)*!?(?!=)|[\w$]+|[=!<>&|?]+|\s+|./g;
/** A value that changes, such as a version or a flag, is no matter of taste. */
const VALUE = /\d\.\d|\b\d+\b|[0-9a-f]{7}|^(?:true|false)$|^(["']).*\s.*\1$/i;

function substitution(before: string, after: string): [from: string, to: string] | undefined {
  const [was = [], is = []] = [before, after].map((line): string[] => line.trim().match(TOKEN) ?? []);
  while (was.length > 0 && was[0] === is[0]) for (const side of [was, is]) side.shift();
  while (was.length > 0 && was.at(-1) === is.at(-1)) for (const side of [was, is]) side.pop();
  const [from = '', to = ''] = [was, is].map((side) => side.join('').trim());
  const isSmall = (text: string): boolean => /[A-Za-z]{2}|^[=!|?]{2,3}$/.test(text) && text.length <= 60 && !VALUE.test(text);
  const isFormatting = from.replace(/['"\s]/g, '') === to.replace(/['"\s]/g, '');
  return Math.max(was.length, is.length) <= MAX_TOKENS && isSmall(from) && isSmall(to) && !isFormatting ? [from, to] : undefined;
}

function lessonsIn(commit: Commit): Lesson[] {
  const found = new Map<string, Lesson>();
  for (const { path, removed, added } of commit.hunks.filter((hunk) => hunk.removed.length === hunk.added.length && isProgram(hunk.path))) {
    for (const [index, before] of removed.entries()) {
      const after = added[index] ?? '';
      const [from, to] = (isComment(before) ? undefined : substitution(before, after)) ?? [];
      if (!from || !to || found.has(`${from}\0${to}`)) continue;
      const hunks: Hunk[] = [{ path, added: [before], removed: [after] }];
      found.set(`${from}\0${to}`, { kind: 'replacement', commit, taken: from, hunks, paths: [path], weight: WEIGHT, swap: { from, to } });
    }
  }
  return [...found.values()];
}

/** Strongest first. */
export function replacementsOf(commits: readonly Commit[]): Replacement[] {
  const groups = groupBy(commits.flatMap(lessonsIn), ({ commit, swap }) => `${commit.email}\0${swap?.from}\0${swap?.to}`);
  const latest = commits[0]?.at ?? 0;
  const strength = (lessons: readonly Lesson[] = []): number => lessons.reduce((sum, lesson) => sum + strengthAt(lesson, latest), 0);
  return [...groups].flatMap(([key, lessons]) => {
    const [email, from = '', to = ''] = key.split('\0');
    // A commit that was rebased or picked keeps its date and subject, and is still one occasion.
    const occasions = new Set(lessons.map(({ commit }) => `${commit.at} ${commit.subject}`)).size;
    return occasions >= MIN_COMMITS && strength(lessons) >= MIN_LEAD * strength(groups.get(`${email}\0${to}\0${from}`)) ? [{ from, to, lessons }] : [];
  }).sort((a, b) => strength(b.lessons) - strength(a.lessons));
}
