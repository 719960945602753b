import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { isRunning } from '../monitor/processes';
import { Conversation, User, writeFiles } from '../support/user';

let user: User;
afterEach(() => user.leave());

const settingsFile = () => path.join(user.home, '.claude/settings.json');

async function sendsBack(folder = user.repo()) {
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios.");
  return (await conversation.write(`${conversation.id}.ts`, "import axios from 'axios';\n")).sendBack !== undefined;
}

test('status and stop start nothing and write nothing', () => {
  user = new User({ connect: false });
  expect(user.json('status')).toMatchObject({ mode: 'enforce', store: user.folder, monitor: null });
  expect([user.run('stop'), user.run('disconnect')]).toEqual(['The monitor was not running.\n', 'No agent was connected.\n']);
  expect(fs.readdirSync(user.home)).toEqual([]);
});

test('connect is idempotent and private, and disconnect undoes it', async () => {
  user = new User({ connect: false });
  const theirs = '{\n    "model":  "opus"\n}\n';
  writeFiles(user.home, { '.claude/settings.json': theirs });
  expect(user.run('connect')).toBe('Connected Claude Code. Mode: enforce.\n');
  const state = () => [user.stored(), fs.readFileSync(settingsFile(), 'utf8')];
  const first = state();
  user.run('connect', 'claude');
  expect(state()).toEqual(first);
  expect(fs.statSync(user.folder).mode & 0o777).toBe(0o700);
  user.run('disconnect');
  expect(fs.readFileSync(settingsFile(), 'utf8')).toBe(theirs);
});

test('a failure exits non-zero with one line, and changes nothing', () => {
  user = new User({ connect: false });
  writeFiles(user.home, { '.claude/settings.json': '{\n  "a": 1\n  "b": 2\n}' });
  const causes = { 'connect claude': `${settingsFile()}:3`, disconnect: `${settingsFile()}:3`, 'connect vim': 'vim', 'mode loud': 'loud', 'scope maybe': 'maybe',
    statsu: 'Did you mean status?', 'status --jsn': 'Did you mean --json?' };
  for (const [command, cause] of Object.entries(causes)) {
    const { status, stderr } = user.cli(command.split(' '));
    expect([status, stderr.trim().split('\n')]).toEqual([1, [expect.stringContaining(cause)]]);
  }
  expect(fs.readdirSync(user.home)).toEqual(['.claude']);
  expect(user.json('status').problems).toEqual([expect.stringContaining(`${settingsFile()}:3`)]);
});

test('says so when the agent is set to run no hooks', () => {
  user = new User({ connect: false });
  writeFiles(user.home, { '.claude/settings.json': '{ "disableAllHooks": true }' });
  expect(user.json('status').problems).toEqual([]);
  expect(user.run('connect')).toMatch(/^Connected.*\nProblem: .*disableAllHooks/);
  const problems = [expect.stringContaining('disableAllHooks')];
  expect(user.json('status')).toMatchObject({ monitor: null, problems });
  user.run('anchors');
  expect(user.json('status')).toMatchObject({ monitor: { host: 'headless' }, problems });
});

test('the mode takes effect at once, and outlives the monitor, and is enforce after a plain connect', async () => {
  user = new User({ connect: false });
  user.run('connect', 'claude', '--shadow');
  const folder = user.repo();
  expect(await sendsBack(folder)).toBe(false);
  user.run('stop');
  expect(user.json('status').mode).toBe('shadow');
  expect(user.run('connect', 'claude')).toMatch(/Mode: enforce\.\nThe mode was shadow/);
  expect(await sendsBack(folder)).toBe(true);
  for (const mode of ['enforce', 'off', 'enforce']) {
    user.run('mode', mode);
    expect([user.json('status').mode, await sendsBack(folder)]).toEqual([mode, mode === 'enforce']);
  }
});

test('connect --keep keeps the mode and what was disconnected, and connects an agent that is new', () => {
  user = new User({ connect: false });
  user.env.PATH = '/usr/bin:/bin';
  writeFiles(user.home, { '.claude/settings.json': '{}', '.codex/config.toml': '' });
  expect(user.json('connect --keep')).toMatchObject({ agents: ['claude', 'codex'], mode: 'enforce' });
  user.run('mode', 'shadow');
  user.run('disconnect', 'codex');
  writeFiles(user.home, { '.gemini/settings.json': '{}' });
  expect(user.run('connect', '--keep')).toMatch(/^Connected Claude Code, Gemini CLI\. Mode: shadow\.\nYou disconnected Codex/);
  expect(user.run('status')).toContain('Codex: not connected');
  user.run('connect', 'codex');
  expect(user.json('connect --keep').agents).toContain('codex');
});

test('status says that hooks are not yet trusted', () => {
  user = new User();
  expect(user.json('status').toDo).toEqual([]);
  user.run('connect', 'codex');
  expect(user.run('status')).toContain('To do: Codex skips hooks until you trust them');
});

test('with the runtime gone, the launcher says so in one line', () => {
  user = new User();
  fs.rmSync(path.join(user.folder, 'runtime'), { recursive: true });
  expect(spawnSync(path.join(user.folder, 'bin/codedouble'), ['status'], { env: user.env, encoding: 'utf8' }))
    .toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: The runtime folder .*\n$/) });
});

test.each([['the session is paused', 'enforce', 'Double: pause'], ['the mode is shadow', 'shadow', 'Hello']])('no rule reads enforced while %s', async (why, mode, prompt) => {
  user = new User();
  const chat = new Conversation(user, user.repo());
  await chat.say("Don't use axios.");
  const listings = async () => [(await chat.say('Double: show')).notice, user.cli(['anchors'], chat.cwd).stdout];
  expect(await listings()).toEqual(Array(2).fill(expect.stringMatching(/enforced.*axios/)));
  user.run('mode', mode);
  await chat.say(prompt);
  for (const listing of await listings()) expect(listing).toMatch(new RegExp(`while ${why}[^]*inactive.*axios`));
});

test('the nearest switch decides, and a file above cannot be overruled', () => {
  user = new User();
  const folder = user.repo({ 'src/a.ts': '' });
  const scope = (to: string, at = '') => user.cli(['scope', to], path.join(folder, at));
  expect([scope('status'), scope('off'), scope('status', 'src'), scope('on', 'src'), scope('status'), scope('on')].map(({ stdout }) => stdout.trim()))
    .toEqual(['on', 'off', 'off', 'on', 'off', 'on']);
  writeFiles(folder, { '.codedouble.off': '' });
  expect([scope('status', 'src').stdout, scope('on', 'src').status, scope('on').stdout]).toEqual(['off, by a .codedouble.off file\n', 1, 'on\n']);
});

test('stop saves, and returns when the monitor has gone', async () => {
  user = new User();
  await sendsBack();
  const { monitor, store } = user.json('status');
  user.run('stop');
  expect([isRunning(monitor.pid), user.json('status').monitor]).toEqual([false, null]);
  expect(fs.readFileSync(path.join(store, 'codedouble.db'), 'latin1')).toContain("Don't use axios");
});

test.each(["Jo's \"home\" $HOME `x` \\ é 家", `${'long-folder-name/'.repeat(20)}home`])('works in a home called %s', async (home) => {
  user = new User({ home });
  expect(await sendsBack()).toBe(true);
  const launched = spawnSync(path.join(user.folder, 'bin/codedouble'), ['status', '--json'], { env: user.env, encoding: 'utf8' });
  expect(JSON.parse(launched.stdout)).toMatchObject({ store: user.folder, monitor: { host: 'headless' }, problems: [] });
});

test("CODEDOUBLE_HOME moves our folder, whatever the hook's environment says", async () => {
  user = new User({ connect: false });
  const moved = (user.env.CODEDOUBLE_HOME = path.join(user.root, 'moved'));
  user.run('connect', 'claude');
  await new Conversation(user, user.repo(), { CODEDOUBLE_HOME: path.join(user.root, 'wrong') }).say("Don't use axios.");
  expect(user.json('status')).toMatchObject({ store: moved, monitor: { host: 'headless' } });
  expect([user.folder, path.join(user.root, 'wrong')].filter(fs.existsSync)).toEqual([]);
});

test('with our folder deleted the hook exits 0 and the monitor leaves; connect mends it', async () => {
  user = new User();
  const folder = user.repo();
  await sendsBack(folder);
  const { pid } = user.json('status').monitor;
  fs.rmSync(user.folder, { recursive: true, maxRetries: 5 });
  expect(await user.hook('PreToolUse', '{}')).toEqual({ status: 0, stdout: '' });
  await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
  expect(fs.existsSync(user.folder)).toBe(false);
  user.run('connect', 'claude');
  expect(await sendsBack(folder)).toBe(true);
});

test('a broken list of MCP servers is refused before anything is written, and keeps no other agent connected', () => {
  user = new User({ connect: false });
  writeFiles(user.home, { '.cursor/mcp.json': '{\n!' });
  expect(user.cli(['connect', 'cursor'])).toMatchObject({ status: 1, stderr: expect.stringContaining('mcp.json:2') });
  expect(fs.readdirSync(user.home, { recursive: true })).toEqual(['.cursor', '.cursor/mcp.json']);
  for (const agent of ['claude', 'codex', 'gemini', 'copilot', 'opencode']) user.run('connect', agent);
  fs.appendFileSync(path.join(user.home, '.claude.json'), '!');
  expect(user.cli(['disconnect'])).toMatchObject({ status: 1, stderr: expect.stringContaining('.claude.json:') });
  const naming = Object.entries(user.stored(user.home)).filter(([name, text]) => !name.startsWith('.codedouble') && /codedouble/i.test(text));
  expect(naming.map(([name]) => name)).toEqual(['.claude.json']);
});

test('with our own settings broken, connect writes nothing and disconnect removes everything', async () => {
  user = new User();
  for (const agent of ['codex', 'gemini', 'copilot', 'opencode']) user.run('connect', agent);
  await new Conversation(user, user.repo()).say('Hello');
  writeFiles(user.folder, { 'settings.json': '{ "folders": ' });
  expect(user.cli(['connect', 'cursor'])).toMatchObject({ status: 1, stderr: expect.stringContaining('settings.json:1') });
  expect(user.run('disconnect')).toContain('Disconnected Claude Code, Codex, Gemini CLI, Copilot, OpenCode.');
  expect(Object.entries(user.stored(user.home)).filter(([name, text]) => !name.startsWith('.codedouble') && /codedouble/i.test(text))).toEqual([]);
});
