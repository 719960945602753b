import os from 'node:os';
import { AGENTS } from '../agents';
import type { Effect, Place } from '../gate/effect';
import type { Situation } from '../gate/finding';
import { judge, type Verdict } from '../gate/verdict';
import { type Anchor, BUILT_IN } from '../intent/anchor';
import type { Standpoint } from '../intent/session';
import { realPath } from '../platform/files';
import { checkoutOf } from '../platform/project';
import { storeFolder } from '../platform/settings';
import type { Monitor } from './monitor';

/** A session stays bound to its worktree, wherever the agent has gone since. */
export const placeOf = ({ worktree }: Standpoint, cwd: string): Place => ({ ...checkoutOf(worktree), cwd: realPath(cwd), home: os.homedir() });

export const pathsOf = (effects: readonly Effect[]): string[] => effects.flatMap((effect) => (effect.kind === 'file' ? [effect.path] : []));

export function situationOf({ home }: Monitor, standpoint: Standpoint, place: Place, ranSinceChange?: Situation['ranSinceChange']): Situation {
  const both = (paths: string[]): string[] => [...new Set([...paths, ...paths.map(realPath)])];
  const ours = { folders: both([home.folder, storeFolder(home)]), settings: both(AGENTS.map((agent) => agent.settingsFile())) };
  return { place, created: new Set(standpoint.created), ranSinceChange, ours };
}

/** The gate, over all the anchors that bear on these effects: enforced or only steering. */
export async function judgeHere(monitor: Monitor, standpoint: Standpoint, effects: readonly Effect[], situation: Situation): Promise<Verdict<Anchor> & { anchors: Anchor[] }> {
  const builtIn = { ...BUILT_IN, exceptions: standpoint.exceptions?.filter(({ anchor }) => anchor === BUILT_IN.id) ?? [] };
  const anchors = [...monitor.memory.inForce(standpoint, pathsOf(effects)), builtIn].filter(({ checks }) => checks.length > 0);
  return { ...(await judge(effects, anchors, situation)), anchors };
}
