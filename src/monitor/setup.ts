import fs from 'node:fs';
import path from 'node:path';
import { agentNamed, AGENTS } from '../agents';
import { realPath } from '../platform/files';
import { Home } from '../platform/home';
import { OFF_FILE, offBy, readMode, readSettings, updateSettings, writeMode } from '../platform/settings';
import type { Mode } from '../protocol';
import { ask, stopMonitor } from './client';
import { installRuntime } from './runtime';

/** With no names, all agents that are found. With no mode, the present one stays. Returns their titles. */
export async function connect(names: string[], mode?: Mode, home = new Home()): Promise<string[]> {
  if (process.platform === 'win32') throw new Error('CodeDouble does not run on Windows yet. It runs under WSL.');
  const agents = names.length > 0 ? names.map(agentNamed) : AGENTS.filter((agent) => agent.found());
  // Reading each settings file first refuses a broken one before anything is written.
  for (const agent of agents) agent.installed(home);
  const replaced = installRuntime(home);
  writeMode(home, mode ?? readMode(home));
  fs.rmSync(home.fault, { force: true });
  for (const agent of agents) agent.install(home);
  if (replaced && (await ask(home, 'status', {}))?.monitor.host === 'headless') await stopMonitor(home);
  await ask(home, 'refresh', {});
  return agents.map(({ title }) => title);
}

/** Returns the titles of the agents that had hooks of ours. */
export async function disconnect(names: string[], home = new Home()): Promise<string[]> {
  const agents = (names.length > 0 ? names.map(agentNamed) : AGENTS).filter((agent) => agent.uninstall(home));
  await ask(home, 'refresh', {});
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
