import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Direct } from '../support/direct';
import { User, writeFiles } from '../support/user';

const user = new User({ connect: false });
let direct: Direct;
let repos = 0;
beforeAll(async () => void (direct = await Direct.open()));
afterAll(() => {
  direct.leave();
  fs.rmSync(user.root, { recursive: true });
});

const RULE = '- Never use axios.\n';

async function start(files: Record<string, string>) {
  const folder = user.repo(files, `app${repos++}`);
  const chat = await direct.session(folder);
  const commit = () => void [user.git(folder, 'add', '-A'), user.git(folder, 'commit', '-qm', 'Rules')];
  const enforced = async () => {
    await chat.shell('git status');
    return (await chat.use('Write', { file_path: path.join(folder, 'a.ts'), content: "import axios from 'axios';\n" })).sendBack !== undefined;
  };
  const change = async (op: string) => {
    const { id } = (await direct.ask('snapshot', folder)).anchors.find(({ source }) => source.file);
    await direct.ask('change', folder, { change: { op, id } });
  };
  return { folder, chat, commit, enforced, change };
}

type Chat = Awaited<ReturnType<typeof start>>['chat'];
const remove = (file: string) => (chat: Chat) => chat.shell(`rm ${file}`, () => fs.rmSync(path.join(chat.cwd, file)));

const EDITS: [string, Record<string, string>, (chat: Chat) => Promise<unknown>, boolean][] = [
  ['writes a rule', { 'CLAUDE.md': '# App\n' }, (chat) => chat.write('CLAUDE.md', `# App\n${RULE}`), false],
  ['writes a new file', {}, (chat) => chat.write('.cursor/rules/http.mdc', RULE), false],
  ['writes a rule by a script', { 'CLAUDE.md': '' }, (chat) => chat.shell('./learn.sh', () => writeFiles(chat.cwd, { 'CLAUDE.md': RULE })), false],
  ['imports a committed file', { 'CLAUDE.md': '', 'old.md': RULE }, (chat) => chat.write('CLAUDE.md', '@old.md\n'), false],
  ['removes a rule', { 'CLAUDE.md': RULE }, (chat) => chat.edit('CLAUDE.md', RULE, ''), true],
  ['removes an import', { 'CLAUDE.md': '@a.md\n', 'a.md': '@b.md\n', 'b.md': RULE }, (chat) => chat.write('CLAUDE.md', ''), true],
  ['deletes the file', { 'AGENTS.md': RULE }, remove('AGENTS.md'), true],
  ['deletes a file of a rules folder', { '.claude/rules/http.md': RULE }, remove('.claude/rules/http.md'), true],
  ['adds an exception', { 'CLAUDE.md': RULE, 'a.ts': '' }, (chat) => chat.write('CLAUDE.md', `${RULE}  - axios is fine in a.ts.\n`), true],
  ['contradicts a rule elsewhere', { 'CLAUDE.md': RULE }, (chat) => chat.write('AGENTS.md', '- Always use axios.\n'), true],
];

test.each(EDITS)('when an agent %s, nothing changes until the user commits', async (_, files, act, before) => {
  const { chat, commit, enforced } = await start(files);
  await chat.say('update CLAUDE.md');
  await act(chat);
  expect(await enforced()).toBe(before);
  commit();
  expect(await enforced()).toBe(!before);
});

test("the agent's own commit settles nothing, and the user's word does", async () => {
  const { chat, commit, enforced, change } = await start({ 'CLAUDE.md': '' });
  await chat.write('CLAUDE.md', RULE);
  await chat.shell('git commit -am Rules', commit);
  expect(await enforced()).toBe(false);
  await change('confirm');
  expect(await enforced()).toBe(true);
  await chat.write('CLAUDE.md', '');
  expect(await enforced()).toBe(true);
  await change('remove');
  expect(await enforced()).toBe(false);
});

test('a rule that the agent removes from a file in no commit stays', async () => {
  const { folder, chat, enforced } = await start({});
  writeFiles(folder, { 'CLAUDE.local.md': RULE });
  await chat.write('CLAUDE.local.md', '');
  expect(await enforced()).toBe(true);
});

test('an edit that the agent takes back leaves nothing held', async () => {
  const { folder, chat, enforced } = await start({ 'CLAUDE.md': RULE });
  await chat.write('CLAUDE.md', '- Never use lodash.\n');
  await chat.write('CLAUDE.md', RULE);
  writeFiles(folder, { 'CLAUDE.md': '' });
  expect((await direct.ask('snapshot', folder)).anchors).toEqual([]);
  expect(await enforced()).toBe(false);
});

test("a line of the agent's that the user removed stays removed after a commit", async () => {
  const { chat, commit, enforced, change } = await start({ 'CLAUDE.md': '' });
  await chat.write('CLAUDE.md', RULE);
  await change('remove');
  commit();
  expect(await enforced()).toBe(false);
});

test('the rules of another branch hold as soon as the agent switches to it', async () => {
  const { folder, chat, commit, enforced } = await start({ 'CLAUDE.md': '' });
  user.git(folder, 'switch', '-qc', 'strict');
  writeFiles(folder, { 'CLAUDE.md': RULE });
  commit();
  await chat.shell('git switch main', () => void user.git(folder, 'switch', '-q', 'main'));
  expect(await enforced()).toBe(false);
  await chat.shell('git switch strict', () => void user.git(folder, 'switch', '-q', 'strict'));
  expect(await enforced()).toBe(true);
});
