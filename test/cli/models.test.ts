import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest';
import { disclosure } from '../../src/models/choosing';
import { ollamaUrl } from '../../src/models/ollama';
import { NO_MODELS } from '../../src/models/settings';
import { serve } from '../models/rig';
import { refuse } from '../support/model-server';
import { scriptedOllama } from '../support/ollama';
import { CLI, User } from '../support/user';

const KEY = 'plain-words';
const READY = () => ({ ready: true });
let user: User;

beforeEach(() => void (user = new User({ connect: false })));
afterEach(() => user.leave());

/** Leaves the event loop free for the scripted server. */
const cli = (words: string, env = {}, input = '') => new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
  execFile(process.execPath, [CLI, ...words.split(' ')], { cwd: user.root, env: { ...user.env, ...env } }, (error, stdout, stderr) => resolve({ failed: !!error, stdout, stderr }))
    .stdin!.end(input);
});

async function withOllama() {
  const ollama = await scriptedOllama();
  onTestFinished(() => ollama.close());
  user.env.OLLAMA_HOST = ollama.host;
  return ollama;
}

test('connect records its own environment, keeps the key in one private file, and drops it with its URL', async () => {
  const [first, second] = [await serve(READY), await serve(READY)];
  const env = { CODEDOUBLE_JUDGE_URL: `${first.url}/`, CODEDOUBLE_JUDGE_MODEL: 'big', CODEDOUBLE_JUDGE_KEY: KEY, CODEDOUBLE_LOCAL_URL: first.url };
  expect((await cli('connect claude', env)).stdout).toContain('It will be sent');
  await cli('connect claude');
  expect(first.requests).toEqual([]);
  expect((await cli('models test', { CODEDOUBLE_JUDGE_URL: second.url })).failed).toBe(false);
  expect(first.requests.map(({ model, headers }) => [model, headers.authorization])).toEqual([['qwen2.5-coder', undefined], ['big', `Bearer ${KEY}`]]);
  for (const command of ['models', 'status', 'report']) {
    expect(user.run(command)).toContain('Today: 2 calls · 240 tokens · 0% of the 500K budget');
    expect(user.run(command, '--json')).not.toContain(KEY);
  }
  expect(Object.entries(user.stored()).filter(([, text]) => text.includes(KEY)).map(([name]) => name)).toEqual(['models.json']);
  expect(fs.statSync(path.join(user.folder, 'models.json')).mode & 0o777).toBe(0o600);

  await cli(`models judge --url ${second.url}`, env);
  expect(second.requests.map(({ model, headers }) => [model, headers.authorization])).toEqual([['big', undefined]]);
});

test('a refused key shows in the status until a good one is given', async () => {
  const server = await serve(({ headers }, response) => (headers.authorization === `Bearer ${KEY}` ? READY() : refuse(response, 401, 'No')));
  expect(await cli(`models judge --url ${server.url} --model big`, { CODEDOUBLE_JUDGE_KEY: 'wrong' }))
    .toMatchObject({ failed: true, stderr: expect.stringMatching(/^error: .*refused the key \(401\).*\n$/) });
  expect(user.json('status').problems).toEqual([expect.stringContaining('401')]);
  expect((await cli('models judge --key-stdin', {}, `${KEY}\n`)).stdout).toContain('answered in');
  expect(user.json('status').problems).toEqual([]);
  user.run('models', 'observe');
  user.run('models', 'budget', '1.5m');
  expect(user.json('models')).toMatchObject({ use: 'observe', budget: 1_500_000, models: [{ role: 'judge' }] });
  user.run('models', 'remove', 'judge');
  expect([user.json('status').models, user.stored()['models.json'].includes(KEY)]).toEqual([undefined, false]);
});

test.each([
  ['models local', 'Give --url'],
  ['models test', 'No model is set'],
  ['models budget lots', 'A budget is a number'],
  ['models judge --url models.example:80', 'begins with http'],
  ['models judge --url https://models.example/v1', 'needs the name of a model'],
  [`models local --url https://me:${KEY}@models.example`, 'holds no password'],
  ['models judge --agent codex', 'choices are claude'],
])('%s is refused in one line', async (words, cause) => {
  const { failed, stderr } = await cli(words);
  expect([failed, stderr.split('\n')]).toEqual([true, [expect.stringContaining(cause), '']]);
  expect([stderr.includes(KEY), user.json('models').models]).toEqual([false, []]);
});

test('pulls from Ollama with progress, and only what it lacks', async () => {
  const ollama = await withOllama();
  expect(await cli('models local --ollama --model missing')).toMatchObject({ failed: true, stderr: expect.stringContaining('file does not exist') });
  expect(await cli('models local --ollama')).toMatchObject({ failed: false, stdout: expect.stringContaining('25% of 4000 MB') });
  expect((await cli('models local --ollama')).failed).toBe(false);
  expect(ollama.requests.filter(({ url }) => url === '/api/pull').map(({ model }) => model)).toEqual(['missing', 'qwen2.5-coder']);
});

test.skipIf(spawnSync('script', ['-qec', 'true', '/dev/null']).status !== 0)('asks at a terminal, hides the key, and sends nothing before a yes', async () => {
  const [server] = [await serve(READY), await withOllama()];
  async function converse(consent: string) {
    const replies = [['Number:', '3'], ['Base URL', server.url], ['Name of the model', ''], ['Key, or', KEY], ['Go ahead?', consent]];
    const child = spawn('script', ['-qec', `'${process.execPath}' '${CLI}' models local`, '/dev/null'], { env: user.env });
    let screen = '';
    child.stdout.on('data', (chunk) => (screen += chunk).includes(replies[0]?.[0]) && child.stdin.write(`${replies.shift()![1]}\r`));
    await once(child, 'close');
    return screen;
  }
  expect(await converse('n')).toMatch(/qwen2.5-coder \(Ollama, suggested.*It will be sent.*Nothing was changed/s);
  expect([server.requests, user.json('models').models]).toEqual([[], []]);
  expect(await converse('y')).not.toContain(KEY);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${KEY}`]);
});

test.each([
  ['http://localhost:1/v1', 'small', true], ['http://[::1]:1', 'small', true], ['http://127.8.0.1', 'small', true],
  ['http://127.0.0.1.models.example', 'small', false], ['http://192.0.2.1', 'small', false], ['http://localhost:1/v1', 'big:120b-cloud', false],
])('says whether %s with %s is on this machine', (url, model, here) => {
  expect(disclosure('local', { provider: 'endpoint', url, model }, NO_MODELS)[0]).toContain(here ? 'is on this machine' : 'is NOT on this machine');
});

test('reads OLLAMA_HOST in each of its forms', () => {
  expect(['', '0.0.0.0', ':80', '[::1]', 'box:81', 'https://box/'].map((host) => ollamaUrl(host)))
    .toEqual(['http://127.0.0.1:11434', 'http://127.0.0.1:11434', 'http://127.0.0.1:80', 'http://[::1]:11434', 'http://box:81', 'https://box']);
});
