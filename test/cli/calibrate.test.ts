import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Check } from '../../src/gate/checks';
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
  expect(await closed).toEqual([1, null]);
  expect(fs.readdirSync(TMPDIR)).toEqual([]);
});

test('prints a table', () => {
  expect(user.run('calibrate')).toMatch(/^Gate +False send-backs +Missed\n[^]*\noverall +\d+\/\d+ +[\d.]+% +\d+\/\d+ +[\d.]+%\n/);
});
