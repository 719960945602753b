import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { loadGrammars } from '../../../src/gate/code/parser';
import type { Effect, FileEffect } from '../../../src/gate/effect';
import type { Finder, Finding } from '../../../src/gate/finding';
import { inOneVerdict } from '../../../src/gate/memo';
import { crlf } from '../../support/arbitrary';

export const project = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-code-')));
fs.mkdirSync(path.join(project, '.git'));
afterAll(() => fs.rmSync(project, { recursive: true }));

export function put(name: string, text: string): void {
  fs.mkdirSync(path.dirname(path.join(project, name)), { recursive: true });
  fs.writeFileSync(path.join(project, name), text);
}

export function change(name: string, before: string, after: string | undefined, more: Partial<FileEffect> = {}): FileEffect {
  const op = before === '' ? 'create' : after === '' ? 'delete' : 'change';
  return { kind: 'file', op, file: path.join(project, name), path: name, before, after, ...more };
}

/** `a «old→new» b` is a file before and after. With no marks, the file is new. */
export function edit(name: string, marked: string): FileEffect {
  const [before, after] = ['$1', '$2'].map((side) => marked.replace(/«([^→]*)→([^»]*)»/g, side));
  return change(name, before === after ? '' : before, after);
}

export const move = (from: string, to: string, text: string, after = text): FileEffect[] =>
  [change(from, text, '', { moved: to }), change(to, '', after, { moved: from })];

export async function run<C>(find: Finder<C>, check: C, effects: Effect[], created: string[] = []): Promise<Finding[]> {
  const place = { project, worktree: project, cwd: project, home: project };
  let findings: Finding[] = [];
  await loadGrammars(effects);
  inOneVerdict(() => {
    findings = find(check, effects, { place, created: new Set(created), ours: { folders: [], settings: [] } });
  });
  return findings;
}

/** `file: marked text`, or effects. */
type Action = string | Effect[];

export interface Cases {
  /** Each with the line of its first finding, and that finding's problem unless it is the table's. */
  sentBack?: [Action, line: number | undefined, problem?: string][];
  allowed?: Action[];
  problem?: string;
}

const effectsOf = (action: Action): Effect[] =>
  (typeof action === 'string' ? [edit(action.slice(0, action.indexOf(': ')), action.slice(action.indexOf(': ') + 2))] : action);

/** Every case holds in a checkout with CRLF too, and where an agent writes such a file back without. */
const inDos = (effects: Effect[], sides = ['before', 'after']): Effect[] =>
  effects.map((effect) => ({ ...effect, ...Object.fromEntries(sides.filter((side) => effect[side]).map((side) => [side, crlf(effect[side])])) }));

export function tester<C>(find: Finder<C>, check: C, { sentBack = [], allowed = [], problem: usual }: Cases): void {
  const title = (action: Action): string =>
    `${Object.values(check as object).slice(1).join(' ')}: ${JSON.stringify(action).replaceAll(project, '').slice(0, 160)}`;
  for (const [action, line, problem = usual] of sentBack) {
    it(`sends back ${title(action)}`, async () => {
      const [first] = await run(find, check, effectsOf(action));
      expect({ problem: first?.problem, line: first?.line }).toEqual({ problem, line });
      expect((await run(find, check, inDos(effectsOf(action))))[0]).toMatchObject({ problem, ...(line && { line }) });
      expect(first.redo).toMatch(/^[A-Z].*\.$/);
    });
  }
  for (const action of allowed) {
    const effects = effectsOf(action);
    it(`allows ${title(action)}`, async () => {
      for (const each of [effects, inDos(effects), inDos(effects, ['before'])]) expect(await run(find, check, each)).toEqual([]);
    });
  }
}
