import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Conversation, User, writeFiles } from '../support/user';

const user = new User();
const folder = user.repo({ 'src/a.ts': '', 'db/schema.sql': '' });
const chat = new Conversation(user, folder);
beforeAll(() => chat.say("Never force push. Don't touch db/. Never use `any`. Tests are fine though."));
afterAll(() => user.leave());

const ANY = 'export let a: any;\n';
const explain = (args: string[], cwd = folder, input = '') => JSON.parse(user.cli(['explain', '--json', ...args], cwd, input).stdout);

test('shows the effects and the very send-back, and neither runs nor records', async () => {
  const command = 'cd db && rm schema.sql';
  const explained = explain([command]);
  expect(explained).toMatchObject({ denied: true, effects: expect.arrayContaining(['deletes db/schema.sql']), objections: [{ quote: "Don't touch db/" }] });
  expect(user.cli(['explain', command], folder)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^This would be sent back[^]*deletes db\/schema.sql[^]*Redo:/) });
  expect(fs.existsSync(path.join(folder, 'db/schema.sql'))).toBe(true);
  expect(user.json('report', folder).sendBacks).toBe(0);
  expect((await chat.shell(command)).sendBack).toBe(explained.sendBack);
});

test('takes a command as separate words', () => {
  expect(explain(['git', 'push', '--force']).denied).toBe(true);
  expect(explain(['--', 'echo', 'a; git push --force']).denied).toBe(false);
});

test('takes an edit from standard input or a file, in a subfolder too', () => {
  writeFiles(user.root, { 'new.ts': ANY });
  const expected = { denied: true, objections: [{ path: 'src/a.ts', line: 1 }] };
  expect(explain(['--edit', 'a.ts'], path.join(folder, 'src'), ANY)).toMatchObject(expected);
  expect(explain(['--edit', 'src/a.ts', '--from', '../new.ts'])).toMatchObject(expected);
});

test('names the exception that lets an action pass', () => {
  expect(explain(['--edit', 'src/a.test.ts'], folder, ANY)).toMatchObject({ denied: false, objections: [], excused: [expect.stringContaining('has an exception')] });
});

test.each([['mode shadow', 'mode enforce', 'mode is shadow'], ['mode off', 'mode enforce', 'mode is off'], ['scope off', 'scope on', 'switched off']])(
  'says that nothing is denied after %s', (off, on, cause) => {
    user.cli(off.split(' '), folder);
    const [explained, { stdout }] = [explain(['git push -f']), user.cli(['explain', 'git push -f'], folder)];
    user.cli(on.split(' '), folder);
    expect(explained).toMatchObject({ denied: false, inactive: expect.stringContaining(cause), sendBack: expect.stringContaining('Never force push') });
    expect(stdout.split('\n')[0]).toContain(cause);
  });

test.each([[[]], [['ls', '--edit', 'a.ts']], [['--from', 'a.ts']], [['--edit', 'a.ts', '--from', 'missing']]])('fails in one line on %j', (args) => {
  expect(user.cli(['explain', ...args], folder)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringMatching(/^error: .+\n$/) });
});
