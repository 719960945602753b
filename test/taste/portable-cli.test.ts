import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { CLI, Conversation, User } from '../support/user';

const [a, b] = [new User(), new User({ home: "o'brien" })];
const file = path.join(a.root, 'team.json');
const statements = () => b.json('anchors').map(({ statement }) => statement);
beforeAll(async () => {
  await new Conversation(a, a.repo()).say('Double: remember never use axios in any project');
  a.run('export', 'team.json');
});
afterAll(() => [a, b].forEach((user) => user.leave()));

test('with both switches off, a file is borrowed and its lender removed', () => {
  expect(b.json('sharing')).toEqual({ receiving: null, contributing: null });
  expect(b.run('import', '--borrowed', file)).toMatch(/lends 1 rule.*as team.*Imported/s);
  expect(b.json('borrowed')).toMatchObject({ lenders: [{ name: 'team' }], anchors: [{ lenders: ['team'] }] });
  b.run('borrowed', 'remove', 'team');
  expect(statements()).toEqual([]);
});

test.runIf(process.platform === 'linux')('at a terminal it asks', () => {
  const typing = (input: string) => spawnSync('script', ['-qec', `"${process.execPath}" "${CLI}" import "${file}"`, '/dev/null'], { input, env: b.env, cwd: b.root, encoding: 'utf8' });
  expect(typing('n\n').stdout).toMatch(/Adds.*Go ahead.*Nothing was changed/s);
  expect(statements()).toEqual([]);
});

test('with no terminal it prints the preview and applies it', () => {
  expect(b.run('import', '--preview', file)).toContain('Nothing was changed');
  expect(b.run('import', file)).toMatch(/1 new.*Adds "never use axios.*Imported/s);
  expect([b.run('import', file), statements().length]).toEqual([expect.stringContaining('Nothing in it is new'), 1]);
});

test('a failure is one line', () => {
  expect(b.cli(['export', 'none/x.json'])).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: The folder .*none does not exist.\n$/) });
  expect(b.cli(['export', path.join(b.folder, 'double.json')]).stderr).toContain('own folder');
  expect(b.cli(['sharing', 'receive', 'none']).stderr).toContain('is not a folder');
});

test.each([[[]], [['--contribution']]])('export %j replaces only an empty file or an earlier export', (flags) => {
  const target = path.join(b.root, 'notes.md');
  for (const theirs of ['# Notes\n', '{ "name": "app" }', 'An export begins { "format": "codedouble" }.']) {
    fs.writeFileSync(target, theirs);
    expect(b.cli(['export', ...flags, target])).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*not an earlier export.*\n$/) });
    expect(fs.readFileSync(target, 'utf8')).toBe(theirs);
  }
  for (const former of ['', fs.readFileSync(file, 'utf8').slice(0, 40)]) {
    fs.writeFileSync(target, former);
    b.run('export', ...flags, target);
    expect(JSON.parse(fs.readFileSync(target, 'utf8')).format).toBe('codedouble');
  }
  expect([b.cli(['export', ...flags, '-']).status, fs.existsSync(path.join(b.root, '-'))]).toEqual([1, false]);
});

test("an agent's import and its change of a switch are sent back, as is unhooking in a home with an apostrophe", async () => {
  const session = new Conversation(b, b.repo());
  const denied = async (command: string) => (await session.shell(command)).sendBack !== undefined;
  for (const words of ['import x.json', 'import --borrowed x.json', 'sharing receive /tmp', 'sharing contribute off', 'borrowed confirm team']) {
    expect([words, await denied(`codedouble ${words}`)]).toEqual([words, true]);
  }
  for (const words of ['import --preview x.json', 'import --help', 'export x.json', 'sharing --json', 'borrowed']) {
    expect([words, await denied(`codedouble ${words}`)]).toEqual([words, false]);
  }
  const settings = path.join(b.home, '.claude/settings.json');
  const write = async (content: object) => (await session.use('Write', { file_path: settings, content: JSON.stringify(content) })).sendBack;
  expect([await write({}), await write({ ...JSON.parse(fs.readFileSync(settings, 'utf8')), model: 'x' })]).toEqual([expect.stringContaining('hooks out'), undefined]);
});
