import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import type { Action } from '../../../src/gate/action';
import type { Effect, Place } from '../../../src/gate/effect';
import { effectsOf } from '../../../src/gate/effects';
import type { Finder, Finding, Situation } from '../../../src/gate/finding';
import { checkoutOf } from '../../../src/platform/project';

export function put(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (text.startsWith('-> ')) fs.symlinkSync(text.slice(3), file);
    else fs.writeFileSync(file, text);
  }
}

export function git({ worktree, home }: Pick<Place, 'worktree' | 'home'>, ...args: string[]): void {
  const env = { PATH: process.env.PATH, HOME: home, GIT_CONFIG_NOSYSTEM: '1' };
  execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args], { cwd: worktree, env, stdio: 'ignore' });
}

/** A repository on `main` with `committed` in it, then `later` written over that. A text `-> x` makes a symlink. */
export function project(committed: Record<string, string>, later: Record<string, string> = {}): Place {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'effects-')));
  afterAll(() => fs.rmSync(root, { recursive: true, force: true }));
  const [worktree, home] = [path.join(root, 'repo'), path.join(root, 'home')];
  for (const folder of [worktree, home]) fs.mkdirSync(folder);
  put(worktree, committed);
  for (const args of [['init', '-b', 'main'], ['add', '-A'], ['commit', '--allow-empty', '-m', 'start']]) git({ worktree, home }, ...args);
  put(worktree, later);
  return { ...checkoutOf(worktree), cwd: worktree, home };
}

export const effects = (action: Action | string, place: Place): Effect[] =>
  effectsOf(typeof action === 'string' ? { kind: 'shell', command: action } : action, place);

export const files = (action: Action | string, place: Place) => effects(action, place).filter((effect) => effect.kind === 'file');
export const runs = (command: string, place: Place) => effects(command, place).filter((effect) => effect.kind === 'run');

/** The changes that are not scratch, as `+created ~changed -deleted`, with `*` after what is generated. */
export function changes(action: Action | string, place: Place): string {
  return files(action, place).filter(({ scratch }) => !scratch).sort((a, b) => (a.path < b.path ? -1 : 1))
    .map(({ op, path: name, generated }) => `${{ create: '+', change: '~', delete: '-' }[op]}${name}${generated ? '*' : ''}`).join(' ');
}

type Case = Action | string;

/** Each sent-back case gives the fields of its first finding. */
export function checkTester<Check>(find: Finder<Check>, place: Place) {
  return (check: Check, cases: { sentBack: [Case, Partial<Finding>][]; allowed: Case[] }, known: Partial<Situation> = {}): void => {
    const findings = (action: Case): Finding[] =>
      find(check, effects(action, place), { place, created: new Set(), ours: { folders: [], settings: [] }, ...known });
    const title = (action: Case): string => `${JSON.stringify(action).slice(0, 120)} under ${JSON.stringify(check)}`;
    for (const [action, finding] of cases.sentBack) it(`sends back ${title(action)}`, () => expect(findings(action)[0]).toMatchObject(finding));
    for (const action of cases.allowed) it(`allows ${title(action)}`, () => expect(findings(action)).toEqual([]));
  };
}
