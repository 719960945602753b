import type { Commit, Hunk } from './commits';

/** Work that someone took back. Work that was merely committed teaches nothing. */
export interface Lesson {
  kind: 'revert' | 'fixup' | 'replacement';
  /** The commit that took it back. Its author is the one whose taste shows. */
  commit: Commit;
  /** What was done, in words. */
  taken: string;
  /** What the work `added`, and in `removed` what was preferred to it. */
  hunks: Hunk[];
  paths: string[];
  /** Before decay. */
  weight: number;
  fix?: { from: string; to: string };
}

export const reversed = (hunks: readonly Hunk[]): Hunk[] => hunks.map(({ path, added, removed }) => ({ path, added: removed, removed: added }));

export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return groups;
}

const HALF_LIFE_MS = 180 * 86_400_000;

/** What is left of a weight after some time. */
export const decayed = (weight: number, age: number): number => weight * 0.5 ** (Math.max(0, age) / HALF_LIFE_MS);
