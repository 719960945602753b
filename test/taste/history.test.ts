import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import type { Commit } from '../../src/taste/history/commits';
import { mine } from '../../src/taste/history/mine';
import { precedentsOf } from '../../src/taste/history/precedents';
import { revertLessons, revertsOf } from '../../src/taste/history/reverts';
import { User, writeFiles } from '../support/user';

const user = new User({ connect: false });
afterAll(() => user.leave());
const watching = { signal: new AbortController().signal, report: () => {} };
const DAY = 86_400;

let repositories = 0;
function repository(files: Record<string, string> = { 'README.md': 'App\n' }) {
  const folder = user.repo(files, `app${repositories++}`);
  user.git(folder, 'config', 'user.email', 'dev@example.com');
  let clock = Math.floor(Date.now() / 1000) - 900 * DAY;
  const commit = (message: string, changed: Record<string, string>, { author = 'Dev', after = 60 } = {}) => {
    writeFiles(folder, changed);
    user.git(folder, 'add', '-Af');
    user.git(folder, 'commit', '-qm', message, `--author=${author} <${author.toLowerCase()}@example.com>`, `--date=${clock += after}`);
  };
  return { folder, commit, revert: () => user.git(folder, 'revert', '--no-edit', 'HEAD') };
}
const learned = async (folder: string) => precedentsOf(await mine(folder, 100, watching), watching);
const AXIOS = { 'src/api.ts': "import axios from 'axios';\nexport const get = (url) => axios.get(url);\n" };

describe('reverts', () => {
  const idOf = (index: number) => `${index}`.padEnd(40, 'a');
  const log = (...messages: string[]): Commit[] => messages.map((message, index) => {
    const [subject, body = ''] = message.split('\n');
    return { id: idOf(index), parents: subject.startsWith('Merge') ? 2 : 1, author: 'Dev', email: '', at: 0, subject, body, hunks: [] };
  }).reverse();

  test.each([
    `Back it out\nThis reverts commit ${idOf(0)}.`, `Undo\nThis reverts commit ${idOf(0).slice(0, 8)}.`, 'Drop it (#9)\nReverts owner/app#7',
    'Revert "Add cache"', 'Revert "Add cache (#7)" (#9)', 'revert: Add cache', 'revert(api)!: Add cache (#9)', 'chore: revert "Add cache"',
    '[core] Revert “Add cache”', 'Revert #7',
  ])('%j finds its target', (message) => {
    expect(revertsOf(log('Add cache (#7)', 'Other', message)).map(({ target }) => target?.subject)).toEqual(['Add cache (#7)']);
  });

  test.each([
    'Add a revert button', 'feat: revert button', 'fix: restore what was lost in the revert', 'Reverting-tool: add flag', 'Reapply styles on resize',
    'Merge pull request #9 from o/revert-7\nReverts owner/app#7', 'Explain\nGit writes "This reverts commit abcdef12" itself.',
  ])('%j is none', (message) => {
    expect(revertsOf(log('Add cache (#7)', message))).toEqual([]);
  });

  test.each([
    [['Revert "X"', 'Revert "Revert "X""'], 0], [['Revert "X"', 'Reapply "X"'], 0], [['Revert "X (#1)" (#2)', 'Revert "Revert "X (#1)" (#2)" (#3)'], 0],
    [['Revert "X"', 'Revert "Revert "X""', 'Revert "Revert "Revert "X"""'], 1], [['Revert "X"', 'Reapply "X"', 'Revert "Reapply "X""'], 1],
  ])('the last word of %j counts, with or without the first commit', (chain, lessons) => {
    for (const start of [['X (#1)'], []]) {
      const reverts = revertsOf(log(...start, ...chain));
      expect(reverts).toHaveLength(chain.length);
      expect(revertLessons(reverts).map(({ taken }) => taken)).toEqual(Array(lessons).fill('X'));
    }
  });
});

test('a revert is a precedent against the change, and a commit is no endorsement', async () => {
  const { folder, commit, revert } = repository();
  commit('Add a page', { 'src/page.ts': 'export const page = 1;\n' });
  commit('Add a client', AXIOS);
  revert();
  expect(await learned(folder)).toMatchObject([
    { origin: 'history', outcome: 'bad', taken: 'Add a client', by: undefined, signature: { files: ['src/api.ts'], conventions: expect.arrayContaining(['dependency:axios']) } },
  ]);
});

test('a fix-up mends a recent commit', async () => {
  const { folder, commit } = repository();
  commit('Add totals', { 'a.ts': 'const total = sum(items);\n', 'b.ts': 'const tax = rate(items);\n' });
  commit('Fix the total', { 'a.ts': 'const total = sum(items, 0);\n' }, { author: 'Other' });
  commit('Fix the tax', { 'b.ts': 'const tax = rate(items, 0);\n' }, { after: 30 * DAY });
  commit('Extend the tax', { 'b.ts': 'const tax = rate(items, 1);\n' });
  commit('fixup! Add totals', { 'c.ts': 'more();\n' });
  expect((await mine(folder, 100, watching)).fixups.map(({ commit: { subject } }) => subject)).toEqual(['fixup! Add totals', 'Fix the total']);
  expect(await learned(folder)).toMatchObject([{ by: 'Other', fix: { from: 'const total = sum(items);', to: 'const total = sum(items, 0);' } }]);
});

test("a replacement recurs in one author's commits, and an old opposite does not cancel it", async () => {
  const files = (call: string, ...names: string[]) => Object.fromEntries(names.map((name) => [`${name}.ts`, `${call}('${name}');\n`]));
  const { folder, commit } = repository(files('logger.info', 'a', 'b', 'c', 'd'));
  const found = async () => (await mine(folder, 100, watching)).replacements.map(({ from, to }) => `${from} ${to}`);
  for (const name of 'ab') commit(`Debug ${name}`, files('console.log', name));
  commit('Debug more', files('console.log', 'c', 'd'), { author: 'Other' });
  expect(await found()).toEqual([]);
  for (const name of 'abc') commit(`Log ${name}`, files('logger.info', name), { after: 200 * DAY });
  expect(await found()).toEqual(['console.log logger.info']);
});

test('secret files and folders that are off are not kept', async () => {
  const { folder, commit, revert } = repository({ 'own/.codedouble.off': '' });
  for (const file of ['.env', 'own/plan.ts']) {
    commit('Add a thing', { [file]: 'WORD=marmalade\n' });
    revert();
  }
  expect(await learned(folder)).toEqual([]);
});

test('mining can be cancelled', async () => {
  const cancel = new AbortController();
  const { folder, commit, revert } = repository();
  commit('Add a client', AXIOS);
  revert();
  const cancelling = { signal: cancel.signal, report: () => cancel.abort() };
  await expect(mine(folder, 100, cancelling).then((mined) => precedentsOf(mined, cancelling))).rejects.toThrow(/abort/i);
});

describe('learn-history', () => {
  test('a second run adds nothing, and a change that came back is no longer held against', () => {
    const { folder, commit, revert } = repository();
    commit('Add a client', AXIOS);
    revert();
    expect(user.json('learn-history', folder)).toMatchObject({ commits: 3, reverts: 1, fixups: 0, added: 1 });
    const journal = () => Object.entries(user.stored()).filter(([name]) => name.includes('journal'));
    const before = journal();
    expect(user.json('learn-history', folder)).toMatchObject({ precedents: 1, added: 0, removed: 0 });
    expect([journal(), before.length > 0]).toEqual([before, true]);
    revert();
    expect(user.json('learn-history', folder)).toMatchObject({ reverts: 2, precedents: 0, removed: 1 });
  });

  test('says what it could not read, fetches nothing and runs nothing', () => {
    const { folder, commit, revert } = repository({ '.gitattributes': '* diff=x filter=x\n' });
    commit('Add a client', AXIOS);
    revert();
    user.git(folder, 'config', 'uploadpack.allowFilter', 'true');
    const marker = path.join(user.root, 'ran');
    for (const [flag, gap] of [['--depth=2', /shallow/], ['--filter=blob:none', /missing/], ['--filter=tree:0', /missing/]] as const) {
      const clone = path.join(user.root, `clone${repositories++}`);
      user.git(user.root, 'clone', '-q', flag, `file://${folder}`, clone);
      for (const key of ['diff.x.textconv', 'diff.external', 'filter.x.clean', 'core.fsmonitor', 'core.pager', 'remote.origin.uploadpack']) {
        user.git(clone, 'config', key, `touch ${marker}; false`);
      }
      const objects = user.git(clone, 'count-objects', '-v');
      expect(user.json('learn-history', clone)).toMatchObject({ reverts: 1, precedents: 1, gaps: [expect.stringMatching(gap)] });
      expect(user.git(clone, 'count-objects', '-v')).toBe(objects);
    }
    expect(fs.existsSync(marker)).toBe(false);
  });

  test('reads other encodings, odd names and huge files, under any settings', () => {
    const { folder, commit, revert } = repository();
    for (const [key, value] of [['i18n.logOutputEncoding', 'UTF-16'], ['color.ui', 'always'], ['diff.noprefix', 'true']]) user.git(folder, 'config', key, value);
    commit('Add data', { 'data.txt': 'a line of data\n'.repeat(700_000) });
    fs.writeFileSync(path.join(folder, 'é b.ts'), Buffer.from('// café\n', 'latin1'));
    user.git(folder, 'add', '-A');
    execFileSync('git', ['-c', 'user.name=Dev', '-c', 'i18n.commitEncoding=ISO-8859-1', 'commit', '-qF', '-'], { cwd: folder, env: user.env, input: Buffer.from('Add café', 'latin1') });
    user.git(folder, 'config', 'i18n.logOutputEncoding', 'ISO-8859-1');
    revert();
    expect(user.json('learn-history', folder)).toMatchObject({ commits: 4, reverted: [{ subject: 'Revert "Add café"' }], gaps: [expect.stringMatching(/ 1 commit /)] });
    expect(Object.values(user.stored()).join()).toContain(Buffer.from('é b.ts').toString('latin1'));
  });

  test('is clear about an empty repository, no repository, no git and a folder that is off', () => {
    user.git(user.root, 'init', '-q', 'empty');
    const empty = path.join(user.root, 'empty');
    expect(user.json('learn-history', empty)).toMatchObject({ commits: 0, reverts: 0, fixups: 0 });
    expect(user.cli(['bootstrap'], empty).stdout).toMatch(/no commits/);
    expect(user.cli(['learn-history'], user.home)).toMatchObject({ status: 1, stderr: expect.stringMatching(/not in a git repository/) });
    const { PATH } = user.env;
    user.env.PATH = empty;
    const { stderr } = user.cli(['learn-history'], empty);
    user.env.PATH = PATH;
    expect(stderr).toMatch(/git was not found/);
    writeFiles(empty, { '.codedouble.off': '' });
    expect(user.cli(['learn-history'], empty).stderr).toMatch(/switched off/);
  });
});

test('bootstrap lists situations without a terminal, and keeps the answers', () => {
  const { folder, commit, revert } = repository();
  commit('Add a client', AXIOS);
  revert();
  for (const name of 'abcdef') commit(`Add ${name}`, { [`${name}.ts`]: `export const ${name} = (x: any) => x;\n` });
  const { situations } = user.json('bootstrap', folder);
  expect(situations.length).toBeGreaterThanOrEqual(5);
  expect(situations[0].question).toContain('reverted "Add a client"');
  expect(user.cli(['bootstrap'], folder).stdout).toContain(`${situations[1].id}  `);
  expect(user.cli(['bootstrap', '--answer', `${situations[2].id}=fine`, '--answer', 'unknown=fine'], folder).stderr).toMatch(/No situation is called unknown/);
  expect(user.cli(['bootstrap', '--answer', `${situations[0].id}=avoid`, '--answer', `${situations[1].id}=fine`], folder).stdout).toMatch(/^2 of/);
  user.json('learn-history', folder);
  expect(user.json('bootstrap', folder).situations.slice(0, 3).map(({ answer }: any) => answer)).toEqual(['avoid', 'fine', undefined]);
});

test('what was erased or answered stays so, when history is read again and in a clone on another machine', () => {
  const { folder, commit, revert } = repository();
  for (const files of [AXIOS, { 'src/log.ts': 'console.log(1);\n' }]) {
    commit(`Add ${Object.keys(files)}`, files);
    revert();
  }
  const { precedents } = user.json('learn-history', folder);
  const [{ id: situation }] = user.json('bootstrap', folder).situations;
  const answer = () => user.cli(['bootstrap', '--answer', `${situation}=avoid`], folder);
  answer();
  for (const origin of ['history', 'bootstrap']) user.cli(['precedents', 'erase', user.json('precedents', folder).find((each) => each.origin === origin).id], folder);
  expect(user.json('learn-history', folder)).toMatchObject({ precedents: precedents - 1, added: 0 });
  answer();
  expect(user.json('precedents', folder)).toHaveLength(precedents);

  const other = new User({ connect: false });
  onTestFinished(() => other.leave());
  const [file, clone] = ['double.json', 'clone'].map((name) => path.join(other.root, name));
  user.run('export', file);
  other.git(other.root, 'clone', '-q', folder, clone);
  other.cli(['import', file], clone);
  expect(other.json('learn-history', clone)).toMatchObject({ precedents: precedents - 1, added: 0, removed: 0 });
  expect(other.json('bootstrap', clone).situations[0].answer).toBe('avoid');
  expect(other.json('precedents', clone)).toHaveLength(precedents);
});
