import os from 'node:os';
import { AGENTS } from '../../agents';
import type { Effect, Place } from '../../gate/effect';
import { filesOf } from '../../gate/effects/changes';
import type { Situation } from '../../gate/finding';
import { judge, type Verdict } from '../../gate/verdict';
import { type Anchor, BUILT_IN } from '../../intent/anchor';
import type { Standpoint } from '../../intent/session';
import { inside, realPath } from '../../platform/files';
import { checkoutOf } from '../../platform/project';
import { liesOff, storeFolder } from '../../platform/settings';
import type { Monitor } from '../monitor';

/** A session stays bound to its worktree, wherever the agent has gone since. */
export const placeOf = ({ worktree }: Standpoint, cwd: string): Place => ({ ...checkoutOf(worktree), cwd: realPath(cwd), home: os.homedir() });

export const pathsOf = (effects: readonly Effect[]): string[] => filesOf(effects).map(({ path }) => path);

export function situationOf({ home }: Monitor, standpoint: Standpoint, place: Place, ranSinceChange?: Situation['ranSinceChange']): Situation {
  const both = (paths: string[]): string[] => [...new Set([...paths, ...paths.map(realPath)])];
  const ours = { folders: both([home.folder, storeFolder(home)]), settings: both(AGENTS.map((agent) => agent.settingsFile())) };
  return { place, created: new Set(standpoint.created), ranSinceChange, ours };
}

/**
 * A session in a folder that is on may reach into one that is off. All the call's files must lie there, or one such folder would
 * shield a whole repository from `rm -r`. Our own files never do, even for a user who has switched their home folder off.
 */
export function actsInOffFolder({ home }: Monitor, effects: readonly Effect[], { ours }: Situation): boolean {
  const files = filesOf(effects).map(({ file }) => file);
  const isOurs = (file: string): boolean => [...ours.folders, ...ours.settings].some((own) => inside(own, file) !== undefined);
  return files.length > 0 && files.every((file) => liesOff(file, home) && !isOurs(file));
}

/** The gate, over the anchors that bear on these effects, enforced or only steering. They are returned with the verdict. */
export async function judgeHere(
  monitor: Monitor, standpoint: Standpoint, effects: readonly Effect[], situation: Situation,
): Promise<Verdict<Anchor> & { anchors: Anchor[] }> {
  const builtIn = { ...BUILT_IN, exceptions: standpoint.exceptions?.filter(({ anchor }) => anchor === BUILT_IN.id) ?? [] };
  const anchors = [...monitor.memory.inForce(standpoint, pathsOf(effects)), builtIn];
  return { ...(await judge(effects, anchors.filter(({ checks }) => checks.length > 0), situation)), anchors };
}
