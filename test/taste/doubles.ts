// Several users at once, each with a monitor in the test's own process.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterEach } from 'vitest';
import { openImport } from '../../src/monitor/clients/double-import';
import { readText } from '../../src/platform/files';
import { Direct } from '../support/direct';
import { writeFiles } from '../support/user';

const opened: Direct[] = [];
afterEach(() => opened.splice(0).forEach((direct) => direct.leave()));

export const AXIOS = ['a.ts', "import axios from 'axios';\n"] as const;

export const git = (cwd: string, ...args: string[]) =>
  execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], { cwd, env: { PATH: process.env.PATH, HOME: cwd }, stdio: 'pipe' });

export async function person() {
  const direct = await Direct.open();
  opened.push(direct);
  const { root, monitor } = direct;
  let files = 0;
  const me = {
    root, monitor,
    ask: (name: string, more = {}, folder = root) => direct.ask(name, folder, more),
    repo(name = 'app', remote?: string) {
      const folder = path.join(root, name);
      writeFiles(folder, { 'README.md': `${folder}\n`, 'package.json': '{}\n' });
      git(folder, 'init', '-q');
      git(folder, 'add', '.');
      git(folder, 'commit', '-qm', 'Start');
      if (remote) git(folder, 'remote', 'add', 'origin', remote);
      return folder;
    },
    clone(of: string, name: string, remote?: string) {
      git(root, 'clone', '-q', of, name);
      if (remote) git(path.join(root, name), 'remote', 'set-url', 'origin', remote);
      return path.join(root, name);
    },
    async session(folder: string) {
      const conversation = await direct.session(folder);
      await monitor.faculties.observed;
      return conversation;
    },
    /** Two changes never share a millisecond. */
    async change(folder: string, change: object) {
      await setTimeout(2);
      return (await me.ask('change', { change }, folder)).done as string;
    },
    remember: async (folder: string, text: string, scope = 'project') => /\((a\w{5}),/.exec(await me.change(folder, { op: 'add', text, scope }))![1],
    anchors: async (folder: string): Promise<any[]> => (await me.ask('snapshot', {}, folder)).anchors.filter(({ role }) => role !== 'goal'),
    statements: async (folder: string) => (await me.anchors(folder)).map(({ statement }) => statement).sort(),
    async export(kind = 'double') {
      const file = path.join(root, `${files++}.json`);
      await me.ask('exportDouble', { file, kind });
      return file;
    },
    async import(file: string, { folder = root, lender = undefined as string | undefined, apply = true } = {}) {
      const { lines, changes } = await (await openImport(async (name, request) => me.ask(name, request), file, folder, lender))(apply);
      return { text: lines.join('\n'), changes };
    },
    journal: () => (monitor.commit(), readText(monitor.home.at('journal', 'records.jsonl')) ?? ''),
    /** One precedent for each of `tasks` tasks. */
    react(project: string, convention: string, outcome: 'good' | 'bad', tasks = 3, more = {}) {
      for (let task = 0; task < tasks; task++) {
        const id = `p${root}${files++}`.replace(/\W/g, '');
        monitor.precedents.put({
          id, origin: 'session', project, task: id, at: Date.now() - 1000, readings: [], taken: 'it', resolvedBy: 'agent', reversibility: 'reversible',
          signature: { request: 'fix', files: ['src/a.ts'], symbols: [], conventions: [convention] }, outcome, weight: 1, reviewed: true, confident: true, ...more,
        });
      }
    },
  };
  return me;
}

export const contentOf = (file: string) => JSON.parse(fs.readFileSync(file, 'utf8'));

export function altered(file: string, change: (double: any) => unknown) {
  const double = contentOf(file);
  change(double);
  fs.writeFileSync(`${file}.altered`, JSON.stringify(double));
  return `${file}.altered`;
}
