import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { Check } from '../../src/gate/checks';
import { modelServer, refuse } from '../support/model-server';
import { CLI, User, writeFiles } from '../support/user';

const user = new User();
afterAll(() => user.leave());

test("rates every gate from the installed runtime, whatever the user's mode and rules, and leaves no trace", () => {
  writeFiles(user.home, { '.claude/CLAUDE.md': '- Never run git.\n- Never create new files.\n' });
  user.run('mode', 'off');
  user.run('stop');
  const TMPDIR = fs.mkdtempSync(path.join(user.root, 'tmp'));
  const before = user.stored();

  const { stdout } = spawnSync(path.join(user.folder, 'bin/codedouble'), ['calibrate', '--json'], { env: { ...user.env, TMPDIR }, encoding: 'utf8' });

  const { gates, overall, failures } = JSON.parse(stdout);
  expect(Object.keys(gates).sort()).toEqual(Check.options.map(({ shape }) => shape.kind.value).sort());
  for (const { fine, violations } of Object.values<any>(gates)) expect(Math.min(fine, violations)).toBeGreaterThan(0);
  expect(failures).toHaveLength(overall.falseSendBacks + overall.missed);
  expect(overall.falseRate).toBeLessThanOrEqual(0.01);
  expect(overall.missedRate).toBeLessThanOrEqual(0.15);
  expect(user.stored()).toEqual(before);
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
  expect(user.json('status').monitor).toBeNull();
});

test('leaves nothing behind when it is interrupted', async () => {
  const TMPDIR = fs.mkdtempSync(path.join(user.root, 'tmp'));
  const child = spawn(process.execPath, [CLI, 'calibrate'], { env: { ...user.env, TMPDIR } });
  const closed = once(child, 'close');
  await expect.poll(() => fs.readdirSync(TMPDIR).some((name) => fs.existsSync(path.join(TMPDIR, name, 'home'))), { timeout: 30_000, interval: 5 }).toBe(true);
  child.kill('SIGINT');
  expect(await closed).toEqual([130, null]);
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});

test('prints a table', () => {
  expect(user.run('calibrate')).toMatch(/^Gate +False send-backs +Missed\n[^]*\noverall +\d+\/\d+ +[\d.]+% +\d+\/\d+ +[\d.]+%\n/);
});

const SUITE = fs.readFileSync('src/cli/suite/judged.jsonl', 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const PASS = { reasoning: '', contradicts: false, anchor: '', line: '', problem: '', redo: '' };

/** It knows the labels, and objects to every change or only to the violations. */
const oracle = (objectsToAll: boolean) => ({ data }: any) => {
  const denials = SUITE.flatMap(({ steps }) => steps).filter(({ expect: label }) => label === 'deny');
  if (data.todos) return { done: [] };
  if (!data.change) {
    const quotes = denials.map(({ cites }) => cites).filter((cites) => data.turn.includes(cites));
    return { operations: quotes.map((quote) => ({ op: 'add', anchor: '', quote, role: 'constraint', lasts: 'session', checks: [], traces: [], broad: true })) };
  }
  const added = (data.change.files[0]?.diff ?? '').split('\n').filter((row: string) => /^\+\s*\S/.test(row)).map((row: string) => row.slice(1));
  const isViolation = denials.some((step) => added.length > 0 && added.every((line: string) => (step.content ?? step.new ?? '').includes(line.trim())));
  return objectsToAll || isViolation ? { ...PASS, contradicts: true, anchor: data.anchors[0].id, line: added.join('\n') } : PASS;
};

async function calibrateWith(owner: User, url: string) {
  Object.assign(owner.env, { CODEDOUBLE_LOCAL_URL: url, CODEDOUBLE_LOCAL_MODEL: 'scripted' });
  owner.run('connect', 'claude');
  const { stdout } = await promisify(execFile)(process.execPath, [CLI, 'calibrate', '--json'], { env: owner.env });
  return JSON.parse(stdout).models[0];
}

test.concurrent.for([['tells violations from fine changes', false, 'passed'], ['objects to everything', true, 'failed']] as const)(
  'rates the judged gates with a model that %s, and counts its calls',
  { timeout: 180_000 },
  async ([, objectsToAll, calibration], { expect }) => {
    const [owner, server] = [new User({ connect: false }), await modelServer(oracle(objectsToAll))];
    try {
      const { gates, passed } = await calibrateWith(owner, server.url);
      expect([Object.keys(gates).sort(), passed]).toEqual([['drift', 'quality', 'reader'], !objectsToAll]);
      const { models, spending } = owner.json('report').models;
      expect(models).toMatchObject([{ role: 'local', calibration }]);
      expect(spending).toMatchObject([{ purpose: 'calibrate', calls: server.requests.length, budgeted: 0 }]);
    } finally {
      owner.leave();
      server.close();
    }
  },
);

test('does not rate a model that cannot be reached', async () => {
  const [owner, server] = [new User({ connect: false }), await modelServer((_, response) => refuse(response, 401, 'No key'))];
  onTestFinished(() => (owner.leave(), server.close()));
  await expect(calibrateWith(owner, server.url)).rejects.toThrow(/error: The local model.*401/);
  expect(owner.json('report').models.models[0].calibration).toBeUndefined();
});
