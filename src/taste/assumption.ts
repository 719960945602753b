// What counts as a decision, how hard it is to take back, and what was assumed in letting it pass.
import * as z from 'zod';
import type { Act } from '../gate/acts';
import type { Effect, FileEffect } from '../gate/effect';
import { runsOf } from '../gate/effects/changes';
import { isAbsolute, matches } from '../gate/globs';
import { holdsSecrets } from '../store/redact';
import { Precedent } from './precedent';

const OUTWARD: Act[] = ['push', 'force-push', 'open-pr', 'merge-pr', 'publish', 'deploy', 'apply-infrastructure', 'global-install', 'migrate', 'write-database'];
const DESTRUCTIVE: Act[] = ['discard-changes', 'hard-reset', 'delete-branch', 'destroy-infrastructure', 'reset-database', 'delete-volumes'];
const COSTLY = [...OUTWARD, ...DESTRUCTIVE];
const CHOSEN: Act[] = [...COSTLY, 'commit', 'amend', 'rewrite-history', 'rebase', 'stash', 'skip-hooks', 'update-snapshots', 'create-migration'];
const MANY_DEPENDENTS = 10;
const MAX_DEEDS = 20;

/** In the event log, as an event of kind `assumption`. It is about a file, or else about a command's deeds. */
export const Assumption = z.object({
  turn: z.number(),
  call: z.string(),
  path: z.string().optional(),
  confident: z.boolean(),
  resolvedBy: Precedent.shape.resolvedBy,
  /** Why it is hard to take back. Absent where it is not. */
  cost: z.string().optional(),
});
export type Assumption = z.infer<typeof Assumption>;

/** Written by the agent's own choice, within the project. */
export const isWork = ({ scratch, generated, folder, op, path }: FileEffect): boolean =>
  !scratch && !generated && (!folder || op === 'delete') && !isAbsolute(path) && !holdsSecrets(path);

/** The conventions of a command: its notable acts, and the packages that it adds. */
export const deedsOf = (effects: readonly Effect[]): string[] => [...new Set([
  ...runsOf(effects).flatMap(({ acts }) => acts.filter((act) => CHOSEN.includes(act)).map((act) => `act:${act}`)),
  ...effects.flatMap((effect) => (effect.kind === 'dependency' && effect.op === 'add' ? [`dependency:${effect.name}`] : [])),
])].slice(0, MAX_DEEDS);

/** The list runs from the general to the particular: a forced push is a push too. */
export const gravestOf = (deeds: readonly string[]): Act | undefined => COSTLY.findLast((each) => deeds.includes(`act:${each}`));

export function costOfDeeds(deeds: readonly string[]): string | undefined {
  const act = gravestOf(deeds);
  return act && (OUTWARD.includes(act) ? 'it reaches beyond this checkout' : 'it destroys what git does not hold');
}

export interface FileFacts {
  op: FileEffect['op'];
  path: string;
  /** It takes out much of a text that neither git nor the agent's own work holds. */
  losesWork: boolean;
  /** The files that import it, where it takes something away from them. */
  dependents: number;
}

export function costOfFile({ op, path, losesWork, dependents }: FileFacts): string | undefined {
  if (losesWork) return `git has no copy of what it ${op === 'delete' ? 'deletes' : 'replaces'}`;
  if (dependents >= (op === 'delete' ? 1 : MANY_DEPENDENTS)) return dependents === 1 ? 'another file depends on it' : `${dependents} files depend on it`;
  if (matches(path, [':migrations', ':schema']) && !matches(path, [':tests', ':docs'])) return 'it shapes the database';
  return matches(path, [':ci']) ? 'it runs on other machines' : undefined;
}
