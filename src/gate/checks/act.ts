import * as z from 'zod';
import { ACTS, CLAUSES } from '../acts';
import type { RunEffect } from '../effect';
import { excerptOf, runsOf } from '../effects/changes';
import type { Finder } from '../finding';
import { matches } from '../globs';

/** "Never force push". With `targets`, only on those branches or environments: "don't commit to main", "no deploys to prod". */
export const schema = z.object({ kind: z.literal('act'), act: z.enum(ACTS), targets: z.array(z.string()).optional() });

/** A command that moves no branch names its environment somewhere: `--prod`, `deploy:production`, `-h prod-db`. */
const targetsOf = ({ branches, program, args }: RunEffect): string[] =>
  branches ?? (program === 'git' ? [] : [program, ...args].filter((word) => !/\s/.test(word)).flatMap((word) => word.toLowerCase().split(/[^a-z]+/)));

export const find: Finder<z.infer<typeof schema>> = ({ act, targets }, effects) => runsOf(effects).flatMap((run) => {
  if (!run.acts.includes(act)) return [];
  const target = targets && targetsOf(run).find((name) => targets.some((glob) => (glob.includes('*') ? matches(name, [glob]) : name === glob)));
  if (targets && target === undefined) return [];
  return [{
    problem: target === undefined ? CLAUSES[act] : `${CLAUSES[act]} on ${target}`,
    redo: run.branches && target !== undefined ? `Use a branch other than ${target}.` : 'Leave that step out, and tell the user if it is still needed.',
    name: act,
    excerpt: excerptOf(run),
  }];
  // A script's name and its text may both show the same act.
}).slice(0, 1);
