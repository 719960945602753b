import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { SECRETS } from '../store/secrets';
import { Direct } from '../support/direct';
import { Conversation, User, writeFiles } from '../support/user';

let user: User, folder: string;
beforeEach(() => {
  user = new User();
  folder = user.repo({ 'CLAUDE.md': '- Never force push.\n', 'db/schema.sql': '' });
});
afterEach(() => user.leave());

const AXIOS = "import axios from 'axios';\n";
const everything = (of = user.folder) => Object.values(user.stored(of)).join('\n');

/** What the agent hears, over a session with every kind of event. */
async function session(conversation: Conversation) {
  const heard = [
    await conversation.start(),
    await conversation.say("Add a client. Don't use axios, and leave db/ alone."),
    await conversation.write('api.ts', AXIOS),
    await conversation.shell('./generate', () => writeFiles(conversation.cwd, { 'db/schema.sql': 'changed' })),
    await conversation.fire('PostToolUseFailure', { tool_name: 'Bash', tool_input: { command: 'false' }, error: 'Exit code 1' }),
    await conversation.fire('PostToolUse', { tool_name: 'AskUserQuestion', tool_response: { answers: { 'Which?': 'Never use lodash' } } }),
    await conversation.fire('PostToolUse', { tool_name: 'ExitPlanMode', tool_response: { plan: "# Plan\nDon't touch docs/." } }),
    await conversation.fire('SubagentStart', { agent_id: 'a1' }),
    await conversation.compact(),
    await conversation.answer('Done.'),
    await conversation.end(),
  ];
  return heard.flatMap((each) => [each, ...('after' in each && each.after ? [each.after] : [])]).map(({ stdout }) => stdout).join('');
}

test('shadow tells the agent nothing, and records what would have been sent back', async () => {
  user.run('mode', 'shadow');
  const conversation = new Conversation(user, folder);
  expect(await session(conversation)).toBe('');
  expect(user.json('report', folder)).toMatchObject({ sendBacks: 0, shadowed: 1 });
  expect(await conversation.say('Double: show')).toMatchObject({ context: undefined, notice: expect.stringContaining('axios') });
});

test.each<[string, () => unknown]>([
  ['mode off', () => user.run('mode', 'off')],
  ['scope off', () => user.cli(['scope', 'off'], folder)],
  ['a .codedouble.off file', () => writeFiles(folder, { '.codedouble.off': '' })],
])('%s leaves no byte', async (_, switchOff) => {
  const begun = new Conversation(user, folder);
  await begun.say('Never use moment.');
  user.run('stop');
  switchOff();
  const before = user.stored();
  for (const conversation of [begun, new Conversation(user, path.join(folder, 'db'))]) expect(await session(conversation)).toBe('');
  user.run('stop');
  expect(user.stored()).toEqual(before);
});

test.each<[string, (off: string) => unknown]>([
  ['scope off', (off) => user.cli(['scope', 'off'], off)],
  ['a .codedouble.off file', (off) => writeFiles(off, { '.codedouble.off': '' })],
])('a change in a folder under %s leaves no byte, wherever the session is', async (_, switchOff) => {
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios. Don't touch db/.");
  for (const off of [user.repo({}, 'other'), path.join(folder, 'vendor')]) {
    writeFiles(off, { 'hush.txt': 'hush' });
    switchOff(off);
    await conversation.write(path.relative(folder, `${off}/hush.ts`), `${AXIOS}// hush`);
    await conversation.edit(`${off}/hush.txt`, 'hush', 'hush hush');
    const call = { tool_name: 'Bash', tool_input: { command: `cd ${off} && echo hush | tee hush.md` }, tool_use_id: 'call' };
    await conversation.fire('PreToolUse', call);
    await conversation.fire('PostToolUse', { ...call, tool_response: { stdout: 'hush' } });
  }
  const search = { tool_name: 'Bash', tool_input: { command: 'grep -rh u .' }, tool_use_id: 'search' };
  await conversation.fire('PreToolUse', search);
  await conversation.fire('PostToolUse', { ...search, tool_response: { stdout: 'hush' } });
  expect((await conversation.shell('rm -rf db vendor')).sendBack).toContain("Don't touch db/");
  user.run('stop');
  expect(everything()).not.toContain('hush');
});

test('our own files stay guarded when the home folder is off', async () => {
  user.cli(['scope', 'off'], user.home);
  expect((await new Conversation(user, folder).shell('echo off > ~/.codedouble/mode')).sendBack).toContain("CodeDouble's own");
});

test('a secret is in no file of ours, whatever carried it', async () => {
  const direct = await Direct.open();
  const app = direct.repo();
  for (const [index, { text }] of SECRETS.entries()) {
    const conversation = new Conversation(direct, app);
    await conversation.say(`Don't use axios.\nAlways remember this: ${text}`);
    await conversation.say(text);
    await conversation.write(`notes${index}.txt`, `${text}\n`);
    expect((await conversation.write('api.ts', `${AXIOS}/*\n${text}\n*/`)).sendBack).toBeDefined();
    expect((await conversation.shell(`npm install axios; cat <<'END'\n${text}\nEND`)).sendBack).toBeDefined();
    await conversation.fire('PostToolUse', { tool_name: 'Bash', tool_input: { command: './show' }, tool_response: { stdout: text, stderr: 'done' } });
    await conversation.fire('PostToolUse', { tool_name: 'AskUserQuestion', tool_response: { answers: { [text]: text } } });
    await conversation.answer(text);
    if (index % 8 === 0) await conversation.say(`Double: remember ${text}`);
  }
  await direct.monitor.save();
  const stored = everything(direct.monitor.home.folder).toLowerCase();
  direct.leave();
  expect(stored).toContain("don't use axios");
  expect(SECRETS.filter(({ secret }) => stored.includes(secret.slice(0, 8).toLowerCase())).map(({ text }) => text)).toEqual([]);
});

test('what goes into or comes out of a file of secrets is not kept, whatever its shape', async () => {
  const conversation = new Conversation(user, folder);
  await conversation.write('.env', 'VENDOR=hush\n');
  await conversation.shell('echo OTHER=hush >> .env');
  for (const command of ['cat .env', 'env | sort', 'echo $DB_PASSWORD', 'gh auth token']) {
    await conversation.fire('PostToolUse', { tool_name: 'Bash', tool_input: { command }, tool_response: { stdout: 'hush' } });
  }
  user.run('stop');
  expect([everything().includes('.env'), everything().includes('hush')]).toEqual([true, false]);
});

test('a rule beside a secret, or about one, is still enforced', async () => {
  writeFiles(folder, { 'src/auth/token.ts': '' });
  const conversation = new Conversation(user, folder);
  await conversation.say(`${SECRETS[0].text}. Don't touch src/auth/token.ts. auth: don't use passport`);
  expect((await conversation.write('src/auth/token.ts', 'export {};')).sendBack).toContain("Don't touch src/auth/token.ts");
  expect((await conversation.shell('npm install passport')).sendBack).toContain("don't use passport");
  expect(fs.statSync(path.join(user.folder, 'journal')).mode & 0o777).toBe(0o700);
});

test('a command that is sent back does not leave what it would have written to a file of secrets, or a folder that is off', async () => {
  writeFiles(folder, { 'private/.codedouble.off': '' });
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios.");
  for (const file of ['.env', 'private/notes.txt']) {
    expect((await conversation.shell(`echo VENDOR=hush >> ${file} && npm install axios && touch done`)).sendBack).toBeDefined();
  }
  user.run('stop');
  expect([everything().includes('A command that'), everything().includes('hush')]).toEqual([true, false]);
});

test('what a command reads from a folder that is off is not kept', async () => {
  writeFiles(folder, { 'private/.codedouble.off': '', 'private/my notes.txt': '' });
  user.cli(['scope', 'off'], user.repo({}, 'other'));
  const conversation = new Conversation(user, folder);
  const run = async (command: string, stdout: string) => {
    const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: 'call' };
    await conversation.fire('PreToolUse', call);
    await conversation.fire('PostToolUse', { ...call, tool_response: { stdout } });
  };
  for (const command of ['cat "private/my notes.txt"', 'cat private/*.txt', 'grep -r hush private', '(cd ../other && git log)']) await run(command, 'hush');
  await run('ls db', 'listed');
  user.run('stop');
  expect([everything().includes('listed'), everything().includes('hush')]).toEqual([true, false]);
});

test('an edit beside a private key does not keep its last line', async () => {
  const edge = (word: string) => `-----${word} PRIVATE` + ' KEY-----';
  writeFiles(folder, { 'key.ts': `const key = \`${edge('BEGIN')}\n${'A'.repeat(64)}\nhushAb==\n${edge('END')}\`;\nlet a = 1;\n` });
  await new Conversation(user, folder).edit('key.ts', 'a = 1', 'a = 2');
  user.run('stop');
  expect([everything().includes('a = 2'), everything().includes('hush')]).toEqual([true, false]);
});
