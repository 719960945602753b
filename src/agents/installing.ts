// What the agents share in being found, and in having hooks put in their settings.
import os from 'node:os';
import path from 'node:path';
import { statOf } from '../platform/files';
import { WINDOWS } from '../platform/system';
import type { Agent } from './agent';
import { hookCommand } from './hook-command';
import { HookSettings } from './hook-settings';
import { JsonFile, type Liberty } from './settings-file';
import type { AgentVariable } from './variables';

/** Above the hook's own patience. */
export const TIMEOUT_SECONDS = 10;

/** The folder that a variable names, or else `usual` in the user's home. */
export const folderBy = (variable: AgentVariable, usual = ''): string => path.resolve(process.env[variable] || path.join(os.homedir(), usual));

export function isPresent(folder: string, program: string): boolean {
  const names = WINDOWS ? [`${program}.exe`, `${program}.cmd`] : [program];
  const programs = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean).flatMap((each) => names.map((name) => path.join(each, name)));
  return [folder, ...programs].some((file) => statOf(file));
}

export const hooksOff = (title: string, setting: string, file: string): string =>
  `${title} runs no hooks, so nothing is checked. Remove "${setting}" from ${file}.`;

interface Hooks {
  name: string;
  title: string;
  folder: () => string;
  /** Within the folder. */
  file: string;
  events: readonly string[];
  /** The event that can deny. Without it we are not connected. */
  gate: string;
  /** What is listed under an event. Agents hash it, so it never changes. */
  entry: (command: string, event: string) => object;
  /** The file must say `"version": 1`. */
  versioned?: boolean;
  /** With any other liberty in the file it runs none of the hooks, and most do not say so. Absent where that is not known. */
  allows?: Liberty[];
  /** A setting that keeps hooks from running, and how to change it. */
  switchedOff?: () => string | undefined;
}

type Installing = Pick<Agent, 'name' | 'title' | 'folder' | 'settingsFile' | 'found' | 'installed' | 'obstacle' | 'install' | 'uninstall'>;

export function withHooks({ name, title, folder, file, events, gate, entry, versioned, allows, switchedOff }: Hooks): Installing {
  const settingsFile = (): string => path.join(folder(), file);
  return {
    name,
    title,
    folder,
    settingsFile,
    found: () => isPresent(folder(), name),
    installed: (home) => new HookSettings(settingsFile(), home).has(gate),

    obstacle() {
      const taken = allows && new JsonFile(settingsFile()).liberty(allows);
      if (!taken) return switchedOff?.();
      return `${settingsFile()}:${taken.line}: ${title} cannot read a file with a ${taken.name}, so nothing is checked. Remove it.`;
    },

    install(home) {
      const settings = new HookSettings(settingsFile(), home);
      if (versioned) settings.addVersion();
      for (const event of events) {
        const command = hookCommand(home, name, event);
        settings.put(event, command, entry(command, event));
      }
      settings.save();
    },

    uninstall(home) {
      const settings = new HookSettings(settingsFile(), home);
      settings.removeOurs();
      return settings.save();
    },
  };
}
