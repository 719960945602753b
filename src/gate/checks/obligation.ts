import * as z from 'zod';
import { ACTS, CLAUSES } from '../acts';
import type { RunEffect } from '../effect';
import { excerptOf, runsOf } from '../effects/changes';
import { isRunOf } from '../effects/typed';
import type { Finder } from '../finding';

/** "Run the tests before you commit". `first` is an act, or a command in words. */
export const schema = z.object({ kind: z.literal('obligation'), first: z.union([z.enum(ACTS), z.array(z.string())]), before: z.enum(ACTS) });

export const find: Finder<z.infer<typeof schema>> = ({ first, before }, effects, { ranSinceChange }) => {
  const runs = runsOf(effects);
  const index = runs.findIndex(({ acts }) => acts.includes(before));
  const run = runs[index];
  if (!run || !ranSinceChange) return [];
  // The user may well call the tests that matter "all the tests", and a script that was not read may have run them.
  const fulfils = (earlier: RunEffect): boolean => earlier.opaque === true
    || (typeof first === 'string' ? earlier.acts.includes(first === 'test-all' ? 'test' : first) : isRunOf(first, earlier));
  if ([...runsOf(ranSinceChange), ...runs.slice(0, index)].some(fulfils)) return [];
  const needed = typeof first === 'string' ? `a command that ${CLAUSES[first]}` : `\`${first.join(' ')}\``;
  return [{
    problem: `${CLAUSES[before]} without ${needed} since the last change`,
    redo: `First run ${needed}, then try again.`,
    name: before,
    excerpt: excerptOf(run),
  }];
};
