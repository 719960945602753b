import fs from 'node:fs';
import path from 'node:path';
import { agentNamed, AGENTS, isInstalled } from '../../agents';
import type { Agent } from '../../agents/agent';
import { McpEntry } from '../../agents/mcp-entry';
import { placeSkills } from '../../agents/skill';
import { messageOf, realPath, statOf } from '../../platform/files';
import { Home } from '../../platform/home';
import { OFF_FILE, offBy, readMode, readSettings, updateSettings, writeMode } from '../../platform/settings';
import type { Mode } from '../../protocol';
import { ask, stopMonitor } from '../clients/client';
import { installRuntime } from './runtime';

const settleSkills = (home: Home): string[] => placeSkills(AGENTS, AGENTS.filter((agent) => isInstalled(agent, home, () => undefined)))
  .map((error) => `The Skill could not be put in or taken out: ${messageOf(error)}`);

export const disconnectedByUser = (home: Home): Agent[] => AGENTS.filter(({ name }) => readSettings(home).disconnected?.includes(name));

const noteDisconnected = (home: Home, agents: Agent[]): void => updateSettings(home, { disconnected: agents.map(({ name }) => name) });

/** With no mode, the present one stays. `problems` are what had to be left out. */
export async function connect(agents: Agent[], mode?: Mode, home = new Home()): Promise<{ problems: string[] }> {
  // Reading each settings file first, ours too, refuses a broken one before anything is written.
  const disconnected = disconnectedByUser(home);
  const entries = agents.map((agent) => new McpEntry(agent, home));
  for (const agent of agents) agent.installed(home);
  for (const entry of entries) entry.state();
  const replaced = installRuntime(home);
  writeMode(home, mode ?? readMode(home));
  fs.rmSync(home.fault, { force: true });
  for (const agent of agents) agent.install(home);
  if (disconnected.length > 0) noteDisconnected(home, disconnected.filter((agent) => !agents.includes(agent)));
  const problems = [...entries.flatMap((entry) => entry.install() ?? []), ...settleSkills(home)];
  if (replaced && (await ask(home, 'status', {}))?.monitor.host === 'headless') await stopMonitor(home);
  await ask(home, 'refresh', {});
  return { problems };
}

/** What the user has yet to do before these agents run our hooks in a folder. Where trust cannot be told, having `fired` shows it. */
export function trustSteps(names: string[], folder: string, home = new Home(), fired: string[] = []): string[] {
  return names.map(agentNamed).flatMap((agent) => {
    try {
      const { trusted, fix } = agent.trust(home, folder);
      return !(trusted ?? fired.includes(agent.name)) && fix ? [fix] : [];
    } catch (error) {
      return [messageOf(error)];
    }
  });
}

/** Returns the titles of the agents that had entries of ours. A broken file is thrown, once all the others are done. */
export async function disconnect(names: string[], home = new Home(), byUser = true): Promise<string[]> {
  const faults: string[] = [];
  const tried = (removal: () => boolean): boolean => {
    try {
      return removal();
    } catch (error) {
      faults.push(messageOf(error));
      return false;
    }
  };
  const agents = (names.length > 0 ? names.map(agentNamed) : AGENTS)
    .filter((agent) => [() => new McpEntry(agent, home).uninstall(), () => agent.uninstall(home)].map(tried).includes(true));
  faults.push(...settleSkills(home));
  try {
    if (byUser && agents.length > 0 && statOf(home.folder)) noteDisconnected(home, [...new Set([...disconnectedByUser(home), ...agents])]);
  } catch {
    // Our own settings are broken, which must not keep anyone from disconnecting.
  }
  await ask(home, 'refresh', {});
  if (faults.length > 0) throw new Error([...new Set(faults)].join(' '));
  return agents.map(({ title }) => title);
}

export async function setMode(mode: Mode, home = new Home()): Promise<void> {
  writeMode(home, mode);
  await ask(home, 'refresh', {});
}

export async function setScope(where: string, on: boolean, home = new Home()): Promise<void> {
  const folder = realPath(where);
  if (on && folder !== path.dirname(folder) && offBy(home, path.dirname(folder)) === 'file') {
    throw new Error(`A ${OFF_FILE} file in a folder above switches this one off. Delete that file.`);
  }
  if (on) fs.rmSync(path.join(folder, OFF_FILE), { force: true });
  const others = Object.fromEntries(Object.entries(readSettings(home).folders).filter(([each]) => each !== folder));
  updateSettings(home, { folders: on ? others : { ...others, [folder]: 'off' } });
  if (on && offBy(home, folder)) updateSettings(home, { folders: { ...others, [folder]: 'on' } });
  await ask(home, 'refresh', {});
}
