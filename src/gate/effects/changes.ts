import { clip } from '../../platform/text';
import type { Effect, FileEffect, RunEffect } from '../effect';
import { matches } from '../globs';
import { perVerdict } from '../memo';

const VERBS = { create: 'creates', change: 'changes', delete: 'deletes' };

export const filesOf = perVerdict((effects: readonly Effect[]): FileEffect[] => effects.filter((effect) => effect.kind === 'file'));

/** The runs that do something. */
export const runsOf = perVerdict((effects: readonly Effect[]): RunEffect[] => effects.filter((effect) => effect.kind === 'run').filter(({ idle }) => !idle));

export const isGeneratedLock = ({ generated, path }: FileEffect): boolean => generated === true && matches(path, [':lockfiles']);

/** A change as a clause that follows "This". */
export function clauseOf({ op, path, moved, link }: FileEffect): string {
  if (moved !== undefined) return op === 'delete' ? `moves ${path} to ${moved}` : `moves ${moved} to ${path}`;
  return `${VERBS[op]} ${path}${link === undefined ? '' : ` through the link ${link}`}`;
}

const MAX_EXCERPT = 200;

export function excerptOf({ program, args }: RunEffect): string {
  const text = [program, ...args.map((arg) => (/\s/.test(arg) ? `"${arg.split('\n')[0]}"` : arg))].join(' ');
  return clip(text, MAX_EXCERPT);
}
