import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { Check } from '../../src/gate/checks';
import { User, writeFiles } from '../support/user';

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

test('prints a table', () => {
  expect(user.run('calibrate')).toMatch(/^Gate +False send-backs +Missed\n[^]*\noverall +\d+\/\d+ +[\d.]+% +\d+\/\d+ +[\d.]+%\n/);
});
