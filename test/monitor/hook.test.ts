import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Conversation, User, writeFiles } from '../support/user';

let user: User, folder: string;
beforeEach(() => {
  user = new User();
  folder = user.repo();
});
afterEach(() => user.leave());

const AXIOS = "import axios from 'axios'; // é 家\n";
const problems = () => user.json('status').problems;
const runtime = (name: string) => path.join(user.folder, 'runtime', fs.readdirSync(path.join(user.folder, 'runtime'))[0], name);
const whereIs = (program: string) => spawnSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).stdout.trim();

/** Connects on a machine that has only these clients, and returns its environment. */
function connectWith(...programs: string[]) {
  const bin = fs.mkdtempSync(path.join(user.root, 'bin'));
  for (const program of ['cat', ...programs]) fs.symlinkSync(whereIs(program), path.join(bin, program));
  user.env.PATH = bin;
  user.run('connect', 'claude');
  return { PATH: bin };
}

test('without Perl and curl, the hook goes through Node, which answers in ASCII', async () => {
  const conversation = new Conversation(user, folder, connectWith());
  await conversation.say("Don't use axios.");
  const { sendBack, stdout } = await conversation.write('é😀.ts', AXIOS);
  expect(sendBack).toContain('é😀.ts');
  expect(stdout).toMatch(/^[ -~]+$/);
});

test.for(['perl', 'curl'])("%s needs Node's client at most to start a monitor", async (client, { skip }) => {
  skip(!whereIs(client));
  const conversation = new Conversation(user, folder, { ...connectWith(client), PERL5OPT: '-Mabsent', PERL_UNICODE: 'SDA', PERLIO: ':utf8' });
  writeFiles(user.home, { '.curlrc': 'include\n' });
  if (client === 'curl') await conversation.start();
  fs.rmSync(runtime('hook.js'));
  await conversation.say("Don't use axios.");
  expect((await conversation.write('é.ts', AXIOS + '// filler\n'.repeat(30_000))).sendBack).toContain('é.ts');
  expect(problems()).toEqual([]);
});

test.for(['perl', 'curl'])("the hook's environment does not reach a monitor that is started with %s", async (client, { skip }) => {
  skip(!whereIs(client));
  connectWith(client);
  const trace = path.join(user.root, 'trace');
  writeFiles(user.root, { 'preload.cjs': `require('fs').writeFileSync(${JSON.stringify(trace)}, '')` });
  const env = { NODE_OPTIONS: `--require ${user.root}/preload.cjs`, GIT_DIR: '/from-project', CODEDOUBLE_JUDGE_URL: '/from-project', HOME: '/from-project' };
  await new Conversation(user, folder, { ...env, PATH: `/from-project:${user.env.PATH}` }).start();
  const { pid } = user.json('status').monitor;
  expect(fs.existsSync(trace)).toBe(false);
  const environment = spawnSync('ps', ['eww', '-p', String(pid)], { encoding: 'utf8' }).stdout;
  expect(environment).toContain(`HOME=${user.home}`);
  expect(environment).not.toMatch(/from-project|NODE_OPTIONS/);
});

test("a monitor that a hook starts holds none of the hook's files, and outlives its process group", async () => {
  const hook = spawn(path.join(user.folder, 'hook'), ['claude'], { env: user.env, detached: true, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] });
  for (const output of hook.stdio.slice(1)) (output as Readable).resume();
  hook.stdin.end(JSON.stringify({ session_id: 's', cwd: folder, hook_event_name: 'SessionStart', source: 'startup' }));
  await once(hook, 'close');
  expect(() => process.kill(-hook.pid!, 0)).toThrow('ESRCH');
  expect(user.json('status').monitor).toMatchObject({ host: 'headless' });
});

test.each<[string, string | Buffer, string]>([
  ['nothing', '', 'not JSON'],
  ['junk', '{"prompt": "private words', 'not JSON'],
  ['binary', Buffer.from(Array.from({ length: 70_000 }, (_, index) => (index * 7919) % 256)), 'not JSON'],
  ['another shape', '[null]', 'expected object'],
  ['a tool with no input', '{"hook_event_name":"PreToolUse","session_id":"s","cwd":"/","tool_name":"Write"}', 'expected object'],
  ['too much', `"${'a'.repeat(33_000_000)}"`, 'larger than 32 MB'],
])('%s on stdin exits 0, blocks nothing and shows in the status', async (_, input, cause) => {
  for (const event of ['PreToolUse', 'UserPromptSubmit', 'PreToolUse']) expect(await user.hook(event, input)).toEqual({ status: 0, stdout: '' });
  expect(problems()).toEqual([expect.stringContaining(cause)]);
  expect(JSON.stringify([problems(), user.stored()])).not.toContain('private words');
  expect((await new Conversation(user, folder).say("Don't use axios.")).context).toContain('axios');
});

test('a failed start shows in the status, backs off, and clears once a start succeeds', async () => {
  writeFiles(user.folder, { 'journal/records.jsonl': '{"format":99}\n' });
  const conversation = new Conversation(user, folder);
  expect((await conversation.say("Don't use axios.")).stdout).toBe('');
  expect(problems()).toEqual([expect.stringMatching(/could not start.*newer CodeDouble/)]);
  fs.rmSync(path.join(user.folder, 'journal'), { recursive: true });
  const fault = path.join(user.folder, 'fault');
  fs.utimesSync(fault, new Date(), new Date());
  await conversation.start();
  expect(user.json('status').monitor).toBeNull();
  fs.utimesSync(fault, 0, 0);
  await conversation.start();
  expect(user.json('status')).toMatchObject({ monitor: { host: 'headless' }, problems: [] });
});

test.each(['monitor.js', 'hook.js'])('a runtime without its %s shows in the status, and connect mends it', async (name) => {
  const conversation = new Conversation(user, folder, name === 'hook.js' ? connectWith() : {});
  fs.rmSync(runtime(name));
  expect((await conversation.start()).stdout).toBe('');
  expect(problems()).toEqual([expect.stringContaining('Connect again')]);
  user.run('connect', 'claude');
  expect((await conversation.say("Don't use axios.")).context).toContain('axios');
});

test.for(['perl', 'curl'])('a monitor that hangs on %s lets the action through, and that shows', async (client, { skip }) => {
  skip(!whereIs(client));
  const conversation = new Conversation(user, folder, connectWith(client));
  await conversation.say("Don't use axios.");
  const { pid } = user.json('status').monitor;
  process.kill(pid, 'SIGSTOP');
  const { stdout } = await conversation.fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'npm install axios' } });
  process.kill(pid, 'SIGCONT');
  expect([stdout, problems()]).toEqual(['', [expect.stringContaining('did not answer')]]);
});

async function sayToDyingMonitor(client: string) {
  const conversation = new Conversation(user, folder, connectWith(client));
  await conversation.start();
  const { pid } = user.json('status').monitor;
  process.kill(pid, 'SIGSTOP');
  const said = conversation.say("Don't use axios.");
  await sleep(300);
  process.kill(pid, 'SIGKILL');
  return said;
}

test('Perl hands an event that a dying monitor drops to its successor', async ({ skip }) => {
  skip(!whereIs('perl'));
  expect([(await sayToDyingMonitor('perl')).context, problems()]).toEqual([expect.stringContaining('axios'), []]);
});

test('with curl that event is lost, which shows in the status', async ({ skip }) => {
  skip(!whereIs('curl'));
  expect([(await sayToDyingMonitor('curl')).stdout, problems()]).toEqual(['', [expect.stringContaining('did not answer')]]);
});

test.each(['\uFEFF', '\uFEFF\uFEFF'])('byte-order marks and a line end around an event are passed over', async (marks) => {
  const event = { session_id: 's', cwd: folder, hook_event_name: 'UserPromptSubmit', prompt: "Don't use axios." };
  expect((await user.hook('UserPromptSubmit', `${marks}${JSON.stringify(event)}\r\n`)).stdout).toContain('axios');
});

test.each([
  ['signs that shells read', `it's "my" $HOME %PATH% \`id\` a\\b; & (x) #!*`],
  ['other scripts', 'José 家 😀'],
  ['a long path', Array.from({ length: 5 }, () => 'long'.repeat(20)).join('/')],
])('a home with %s has a working hook and launcher', async (_, home) => {
  user.leave();
  user = new User({ home });
  const conversation = new Conversation(user, user.repo());
  await conversation.say("Don't use axios.");
  expect((await conversation.write('a.ts', AXIOS)).sendBack).toContain('axios');
  const { stdout } = spawnSync(path.join(user.folder, 'bin/codedouble'), ['status', '--json'], { env: user.env, encoding: 'utf8' });
  expect(JSON.parse(stdout)).toMatchObject({ monitor: { host: 'headless' }, problems: [] });
});

test('a socket that was deleted is published again', async () => {
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios.");
  fs.rmSync(path.join(user.folder, 'run/monitor.sock'));
  expect((await conversation.write('a.ts', AXIOS)).sendBack).toBeDefined();
});
