// The SDK's client, over standard input and output, against the server as an agent's settings name it.
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { CLI, Conversation, User, writeFiles } from '../support/user';

const AXIOS = "import axios from 'axios';\n";

let user: User;
let clients: Client[];
beforeEach(() => void ([user, clients] = [new User(), []]));
afterEach(async () => {
  await Promise.all(clients.map((client) => client.close()));
  user.leave();
});

const registered = () => JSON.parse(fs.readFileSync(path.join(user.home, '.claude.json'), 'utf8')).mcpServers.codedouble;

async function open(cwd: string, { roots = undefined as string[] | undefined, launch = registered(), modern = false } = {}) {
  const client = new Client({ name: 'test', version: '1' }, {
    capabilities: roots ? { roots: {} } : {},
    ...(modern && { versionNegotiation: { mode: { pin: '2026-07-28' } } }),
  });
  if (roots) client.setRequestHandler('roots/list', () => ({ roots: roots.map((root) => ({ uri: pathToFileURL(root).href })) }));
  clients.push(client);
  await client.connect(new StdioClientTransport({ command: launch.command, args: launch.args, cwd, env: user.env }));
  const call = async (name: string, input = {}) => {
    const { content, isError }: any = await client.callTool({ name, arguments: input });
    return `${isError ? 'Error: ' : ''}${content[0].text}`;
  };
  return Object.assign(call, { client });
}

test('reads the intent, checks each kind of action without a trace, and takes a proposal', async () => {
  const folder = user.repo({ 'src/a.ts': 'export {};\n', 'db/schema.sql': '' });
  const chat = new Conversation(user, folder);
  await chat.say("Add a weather client. Don't use axios, and leave db/ alone.");
  user.run('stop');
  const call = await open(path.join(folder, 'src'));
  expect((await call.client.listTools()).tools.map(({ name }) => name)).toEqual(['read_intent', 'check_action', 'propose']);
  expect(call.client.getServerCapabilities()).toEqual({ tools: { listChanged: false } });
  expect(await call('read_intent')).toMatch(/Goal:\n.*weather client[^]*Rules.*\n[^]*Don't use axios/);

  const journal = () => user.stored(path.join(user.folder, 'journal'));
  const before = journal();
  const denied = [{ command: 'npm install axios' }, { path: 'b.ts', content: AXIOS }, { path: 'a.ts', old_text: 'export', new_text: `${AXIOS}export`, content: '' }];
  for (const action of denied) expect(await call('check_action', action)).toMatch(/^This would be sent back[^]*Don't use axios/);
  for (const action of [{ command: 'grep axios a.ts' }, { path: 'b.ts', content: '' }]) expect(await call('check_action', action)).toMatch(/^No check would/);
  for (const action of [{}, { path: 'a.ts' }, { command: 'ls', path: 'a.ts' }, { command: 3 }]) expect(await call('check_action', action)).toMatch(/^Error/);
  expect(journal()).toEqual(before);

  const [id] = /\ba\w{5}(?=\.)/.exec(await call('propose', { kind: 'anchor', text: "Don't use lodash." }))!;
  expect(user.cli(['anchors'], folder).stdout).toMatch(new RegExp(`^${id} .*lodash.*proposed by an agent`, 'm'));
  const lodash = async () => (await chat.shell('npm install lodash')).sendBack;
  expect(await lodash()).toBeUndefined();
  expect((await chat.say(`Double: confirm ${id}`)).notice).toContain('enforced');
  expect(await lodash()).toContain("Don't use lodash");
});

test('serves an agent with no hooks, for a user who has connected none', async () => {
  user.run('disconnect');
  fs.rmSync(user.folder, { recursive: true });
  const folder = user.repo({ 'AGENTS.md': '- Never use axios.\n' });
  const call = await open(folder, { launch: { command: process.execPath, args: [CLI, 'mcp'] } });
  expect(await call('propose', { kind: 'unknown', text: 'Which regions must it serve?' })).toMatch(/^Noted/);
  expect(await call('read_intent')).toMatch(/Never use axios[^]*NOT the user's words.*\n- unknown: "Which regions/);
  expect(await call('check_action', { path: 'a.ts', content: AXIOS })).toContain('AGENTS.md, line 1');
  expect(user.json('status').agents.filter(({ lastEventAt }: any) => lastEventAt)).toEqual([]);
});

test.each([['older', false], ['newer', true]])('finds its project when started elsewhere, in the %s protocol', async (_, modern) => {
  const [app, other] = ['app', 'other'].map((name) => user.repo({}, name));
  const projectOf = async (cwd: string, roots?: string[], input = {}) =>
    (await (await open(cwd, { roots, modern }))('read_intent', input)).replace(/^[^]*Project: /, '');
  expect(await projectOf(user.home, [app])).toBe(app);
  expect(await projectOf(other, [app])).toBe(app);
  expect(await projectOf(other, [app, other])).toBe(other);
  expect(await projectOf(app, [user.home])).toBe(app);
  expect(await projectOf(user.home, undefined, { folder: app })).toBe(app);
  expect(await projectOf(app, undefined, { folder: 'src' })).toMatch(/^Error.*absolute/);
  for (const [cwd, roots] of [[user.home], ['/'], [path.join(user.home, '.claude')], [user.home, [app, other]]] as [string, string[]?][]) {
    expect(await projectOf(cwd, roots)).toMatch(/^Error.*"folder"/);
  }
});

test('in a folder that is switched off it tells nothing, writes nothing and starts no monitor', async () => {
  const folder = user.repo({ 'AGENTS.md': '- Never use axios.\n' });
  writeFiles(folder, { '.codedouble.off': '' });
  const before = user.stored();
  const call = await open(folder);
  const answers = [await call('read_intent'), await call('check_action', { command: 'npm i axios' }), await call('propose', { kind: 'unknown', text: 'Which regions?' })];
  expect(answers).toEqual(Array(3).fill(expect.stringMatching(/^Nothing is told.*switched off/)));
  expect([user.stored(), user.json('status').monitor]).toEqual([before, null]);
});

test('with our folder deleted under it, it says so and makes no folder', async () => {
  const call = await open(user.repo());
  fs.rmSync(user.folder, { recursive: true });
  expect(await call('read_intent')).toMatch(/^Error.*removed/);
  expect(fs.existsSync(user.folder)).toBe(false);
});
