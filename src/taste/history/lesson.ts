import { type Precedent, weightAt } from '../precedent';
import { isProgram } from '../twins/functions';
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
  /** Of a replacement. */
  swap?: { from: string; to: string };
}

export const reversed = (hunks: readonly Hunk[]): Hunk[] => hunks.map(({ path, added, removed }) => ({ path, added: removed, removed: added }));

/** What its weight has decayed to by some time. */
export const strengthAt = ({ weight, commit: { at } }: Lesson, now: number): number => weightAt({ weight, at } as Precedent, now);

export const isComment = (line: string): boolean => /^\s*(?:\/\/|#(?!\[)|\/?\*|--)/.test(line);
export const isCode = ({ path, added }: Hunk): boolean => isProgram(path) && added.some((line) => /\w/.test(line) && !isComment(line));
