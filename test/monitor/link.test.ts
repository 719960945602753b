import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { ask } from '../../src/monitor/clients/client';
import { elect, publish } from '../../src/monitor/process/election';
import { STANDING } from '../../src/monitor/process/succession';
import { Home } from '../../src/platform/home';
import { Conversation, User, writeFiles } from '../support/user';
import { monitorsOf } from './processes';

let user: User, folder: string, home: Home, children: ChildProcess[];

beforeEach(() => {
  user = new User();
  [folder, home, children] = [user.repo(), new Home(user.folder), []];
  buildSync({ entryPoints: ['test/monitor/window.ts'], outfile: path.join(user.root, 'window.cjs'), bundle: true, platform: 'node' });
});
afterEach(() => {
  for (const child of children) child.kill('SIGKILL');
  user.leave();
});

function openWindow(env = {}) {
  const child = fork(path.join(user.root, 'window.cjs'), [path.join(user.root, 'storage'), folder], { env: { ...user.env, ...env }, execArgv: [] });
  children.push(child);
  const seen = { quotes: undefined as string[] | undefined, down: '', erased: false, asked: 0 };
  child.on('message', (message) => Object.assign(seen, message));
  return { child, seen, close: async () => (child.send('close'), expect(await once(child, 'exit')).toEqual([0, null])) };
}

const soon = <T>(value: () => T) => expect.poll(value, { timeout: 30_000 });
const owner = async () => (await ask(home, 'status', {}))?.monitor;

test('no event is lost from headless to a window, to the next window, and back', async () => {
  const conversation = new Conversation(user, folder);
  let [sent, talking] = [0, true];
  const missed: string[] = [];
  await conversation.say("Don't use axios.");
  const talk = (async () => {
    for (; talking; sent++) {
      if (!(await conversation.write(`api${sent}.ts`, "import axios from 'axios';\n")).sendBack) missed.push(`api${sent}.ts`);
      await sleep(10);
    }
  })();
  const first = openWindow();
  await soon(owner).toMatchObject({ pid: first.child.pid });
  const second = openWindow();
  await soon(() => second.seen.quotes).toContain("Don't use axios");
  expect(await owner()).toMatchObject({ pid: first.child.pid });
  await first.close();
  await soon(owner).toMatchObject({ pid: second.child.pid });
  await soon(() => monitorsOf(user)).toEqual([]);
  await second.close();
  await soon(owner).toMatchObject({ host: 'headless' });
  talking = false;
  await talk;
  expect(user.json('status')).toMatchObject({ store: path.join(user.root, 'storage'), problems: [] });
  user.run('stop');
  const events = Object.entries(user.stored()).filter(([name]) => name.includes('events-')).map(([, text]) => text).join('');
  expect([missed, events.split('"before-tool"').length - 1]).toEqual([[], sent]);
});

test('a window that is slow to start takes over while hooks keep coming', async () => {
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios.");
  writeFiles(user.root, { 'slow.cjs': "if (!require('worker_threads').isMainThread) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000);" });
  const { child } = openWindow({ NODE_OPTIONS: `--require ${path.join(user.root, 'slow.cjs')}` });
  const missed: unknown[] = [];
  await soon(async () => {
    const { sendBack, stdout } = await conversation.write('api.ts', "import axios from 'axios';\n");
    if (!sendBack) missed.push(stdout);
    return owner();
  }).toMatchObject({ pid: child.pid });
  expect(missed).toEqual([]);
  await soon(() => fs.existsSync(home.at(STANDING))).toBe(false);
});

test('a window that died while standing for election holds no hook up for good', async () => {
  writeFiles(user.folder, { [STANDING]: '' });
  expect((await new Conversation(user, folder).say("Don't use axios.")).context).toContain('axios');
  expect(fs.existsSync(home.at(STANDING))).toBe(false);
});

test('a window takes over from one that was killed', async () => {
  const first = openWindow();
  await soon(owner).toMatchObject({ pid: first.child.pid });
  const second = openWindow();
  await new Conversation(user, folder).say("Don't use axios.");
  first.child.kill('SIGKILL');
  await soon(owner).toMatchObject({ pid: second.child.pid });
  await soon(() => second.seen.quotes).toContain("Don't use axios");
  await second.close();
});

test('after stop a window waits for the next event, and leaves nothing behind', async () => {
  const window = openWindow();
  for (const name of ['axios', 'lodash']) {
    await soon(owner).toMatchObject({ pid: window.child.pid });
    for (let n = 0; n < 20; n++) window.child.send('watch');
    await new Conversation(user, folder).say(`Don't use ${name}.`);
    await soon(() => window.seen.quotes).toContain(`Don't use ${name}`);
    user.run('stop');
    await soon(() => window.seen.down).toContain('was stopped');
    await sleep(1200);
    expect(await owner()).toBeUndefined();
    await new Conversation(user, folder).start();
  }
  await window.close();
});

test('a window learns that all was erased, and starts anew when the user asks for something', async () => {
  const window = openWindow();
  await soon(owner).toMatchObject({ pid: window.child.pid });
  await new Conversation(user, folder).say("Don't use axios.");
  await soon(() => window.seen.quotes).toContain("Don't use axios");
  user.run('stop');
  await soon(() => window.seen.down).toContain('was stopped');
  for (const ours of [path.join(user.root, 'storage'), user.folder]) fs.rmSync(ours, { recursive: true, maxRetries: 5 });
  await soon(() => window.seen.erased).toBe(true);
  expect(fs.existsSync(user.folder)).toBe(false);
  window.child.send('ask');
  await soon(() => window.seen).toMatchObject({ answered: true, down: '' });
  expect(window.seen.quotes).not.toContain("Don't use axios");
  await window.close();
});

test('a start that fails is reported, and the window can still close', async () => {
  writeFiles(user.folder, { 'journal/records.jsonl': '{"format":99}\n' });
  const window = openWindow();
  await soon(() => window.seen.down).toContain('newer CodeDouble');
  expect(user.json('status').problems).toEqual([expect.stringContaining('newer CodeDouble')]);
  await window.close();
});

test.each([200, 400])('a monitor that ends every watch at once, with %i, is not hammered', async (code) => {
  let watches = 0;
  const server = http.createServer(({ url }, response) => {
    if (url === '/watch') watches++;
    response.writeHead(url === '/watch' ? code : 200).end(url === '/watch' ? '' : '{"monitor":{"pid":1,"host":"window","version":"99.0.0"}}');
  });
  publish(home, (await elect(home, server))!);
  const window = openWindow();
  await soon(() => watches).toBeGreaterThan(0);
  await sleep(1000);
  await window.close();
  server.close();
  fs.rmSync(home.socket);
  expect(watches).toBeLessThan(15);
});

test("the editor's model is asked once, through the window that has it, though that window watches anew", async () => {
  updateModels(home, { judge: { provider: 'editor', vendor: 'scripted', model: 'one' } });
  const other = openWindow();
  await soon(() => other.seen.quotes).toBeDefined();
  expect(await ask(home, 'testModel', { role: 'judge' })).toEqual({ works: false, said: expect.stringContaining('not offered by any open editor window') });
  const offering = openWindow({ EDITOR_MODEL: 'one' });
  await soon(() => offering.seen.quotes).toBeDefined();
  expect((await ask(home, 'status', {}))?.problems).toEqual([]);
  expect(await ask(home, 'testModel', { role: 'judge' })).toMatchObject({ works: true });
  expect(offering.seen.asked).toBe(1);
  await offering.close();
  await other.close();
});
