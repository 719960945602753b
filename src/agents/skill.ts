// The Skill, in the user-level folders of the connected agents.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { readText, realPath } from '../platform/files';
import { replaceFile } from '../platform/replace';
import { digest } from '../platform/text';
import type { Agent } from './agent';
import { SKILL } from './skill-text';

/** The folders of other agents, under the home folder, in which these also look for skills. */
const ALSO_READS: Record<string, string[]> = { cursor: ['.claude', '.codex'], opencode: ['.claude'] };

/** A digest of its own text tells an untouched file of any release from one that the user has edited. */
const sealed = (text: string): string => `${text}\n<!-- codedouble ${digest(text)}: once edited, this file is neither updated nor removed. -->\n`;
const isOurs = (file: string): boolean => {
  const text = fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readText(file) ?? '' : '';
  return text === sealed(text.slice(0, text.lastIndexOf('\n<!-- codedouble ')));
};

const fileIn = (folder: string): string => path.join(folder, 'skills', 'codedouble', 'SKILL.md');
const borrowedBy = ({ name }: Agent): string[] => ALSO_READS[name]?.map((folder) => fileIn(path.join(os.homedir(), folder))) ?? [];

/** The file from which an agent gets the Skill, ours or the user's. */
export const skillOf = (agent: Agent): string | undefined => [fileIn(agent.folder()), ...borrowedBy(agent)].find((file) => fs.existsSync(file));

function put(file: string): void {
  const present = fs.lstatSync(file, { throwIfNoEntry: false });
  if (present && (!isOurs(file) || readText(file) === sealed(SKILL))) return;
  fs.mkdirSync(path.dirname(file), { recursive: true });
  replaceFile(file, sealed(SKILL), 0o644);
}

function take(file: string): void {
  if (!fs.existsSync(file) || !isOurs(file)) return;
  fs.rmSync(file);
  for (const folder of [path.dirname(file), path.dirname(path.dirname(file))]) {
    if (fs.lstatSync(folder).isDirectory() && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}

/** Leaves one copy within reach of each connected agent, and no other. Returns the faults, since the hooks work without it. */
export function placeSkills(all: readonly Agent[], connected: readonly Agent[]): unknown[] {
  const wanted = new Set<string>();
  const isThere = (file: string): boolean => wanted.has(realPath(file)) || (fs.existsSync(file) && !isOurs(file));
  for (const agent of connected.toSorted((a, b) => borrowedBy(a).length - borrowedBy(b).length)) {
    if (!borrowedBy(agent).some(isThere)) wanted.add(realPath(fileIn(agent.folder())));
  }
  return all.map((agent) => fileIn(agent.folder())).flatMap((file) => {
    try {
      (wanted.has(realPath(file)) ? put : take)(file);
      return [];
    } catch (error) {
      return [error];
    }
  });
}
