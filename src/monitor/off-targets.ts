import path from 'node:path';
import { agentNamed, AGENTS } from '../agents';
import type { AgentEvent } from '../agents/agent';
import { effectsOf } from '../gate/effects';
import { inside, realPath } from '../platform/files';
import type { Home } from '../platform/home';
import { liesOff, readMode } from '../platform/settings';
import { handleHook } from './events';
import type { Monitor } from './monitor';
import { placeOf } from './situation';

const MAX_CALLS = 100;
/** Calls that were passed over. Afterwards the disk no longer shows what they touched. */
const passedOver = new Set<string>();

/** The built-in anchor guards these, even for a user who has switched their home folder off. */
const isOurs = (home: Home, file: string): boolean =>
  [home.folder, ...AGENTS.map((agent) => agent.settingsFile())].some((own) => inside(realPath(own), file) !== undefined);

/** All its files must lie there, or one folder that is off would shield a whole repository from `rm -r`. */
function actsInOffFolder(home: Home, event: AgentEvent): boolean {
  if (event.kind === 'after-tool') return passedOver.delete(event.call);
  if (event.kind !== 'before-tool') return false;
  const { action, call, cwd } = event;
  const files = action.kind === 'write' || action.kind === 'edit'
    ? [realPath(path.resolve(cwd, action.path))]
    : effectsOf(action, placeOf({ project: cwd, worktree: cwd }, cwd)).flatMap((effect) => (effect.kind === 'file' ? [effect.file] : []));
  if (files.length === 0 || !files.every((file) => liesOff(file, home) && !isOurs(home, file))) return false;
  passedOver.add(call);
  for (const old of [...passedOver].slice(0, -MAX_CALLS)) passedOver.delete(old);
  return true;
}

/** A session in a folder that is on may reach into one that is off. Such a call is neither judged nor recorded. */
export async function handleUnlessOff(monitor: Monitor, agent: string, payload: unknown): Promise<unknown> {
  const { home } = monitor;
  const event = readMode(home) === 'off' ? undefined : agentNamed(agent).parse(payload)?.event;
  return !event || actsInOffFolder(home, event) ? undefined : handleHook(monitor, agent, payload);
}
