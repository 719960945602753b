import * as z from 'zod';
import { ACTS, CLAUSES } from '../acts';
import { excerptOf, runsOf } from '../effects/changes';
import type { Finder } from '../finding';
import { matches } from '../globs';

/** "Never force push", "don't commit to main" (`branches`). */
export const schema = z.object({ kind: z.literal('act'), act: z.enum(ACTS), branches: z.array(z.string()).optional() });

export const find: Finder<z.infer<typeof schema>> = ({ act, branches }, effects) => runsOf(effects).flatMap((run) => {
  const branch = run.branches?.find((name) => branches?.some((glob) => (glob.includes('*') ? matches(name, [glob]) : name === glob)));
  if (!run.acts.includes(act) || (branches?.length && branch === undefined)) return [];
  return [{
    problem: branch === undefined ? CLAUSES[act] : `${CLAUSES[act]} on ${branch}`,
    redo: branch === undefined ? 'Leave that step out, and tell the user if it is still needed.' : `Use a branch other than ${branch}.`,
    name: act,
    excerpt: excerptOf(run),
  }];
  // A script's name and its text may both show the same act.
}).slice(0, 1);
