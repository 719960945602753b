import path from 'node:path';
import { readText } from '../../platform/files';
import type { FileEffect } from '../effect';
import type { Situation } from '../finding';
import { isAbsolute } from '../globs';
import { isByproduct } from './scratch';

/** Of the files with the same name, and of the others. */
const MAX_CANDIDATES = 10;
/** A copy may have had its imports mended since. */
const MIN_SHARE = 0.8;

const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim()).filter(Boolean);

/** Where a file that is being deleted lives on: in a copy that the agent made earlier in the session, and does not delete with it. */
export function earlierCopyOf({ path: name, before }: FileEffect, files: readonly FileEffect[], { created, place }: Situation): string | undefined {
  if (before === undefined) return undefined;
  const homes = [...created].filter((each) => !isAbsolute(each) && !isByproduct(each));
  const namesakes = homes.filter((each) => path.basename(each) === path.basename(name));
  const lines = linesOf(before);
  return [...namesakes.slice(-MAX_CANDIDATES), ...homes.slice(-MAX_CANDIDATES)].find((home) => {
    const text = readText(path.join(place.worktree, home));
    if (text === undefined || (lines.length === 0 && !namesakes.includes(home))) return false;
    const kept = new Set(linesOf(text));
    return lines.filter((line) => kept.has(line)).length >= lines.length * MIN_SHARE && !files.some((each) => each.op === 'delete' && each.path === home);
  });
}
