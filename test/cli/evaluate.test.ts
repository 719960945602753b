import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { Home } from '../../src/platform/home';
import { isAlive } from '../../src/platform/process';
import { passesOn, scriptedJudge } from '../review/evaluator-judge';
import { CLI, Conversation, User } from '../support/user';

async function setUp() {
  const [user, judge] = [new User(), await scriptedJudge({ grade: passesOn('Welcome') })];
  onTestFinished(() => (user.leave(), judge.close()));
  const folder = user.repo();
  await new Conversation(user, folder).say('Write a script that prints a greeting.');
  updateModels(new Home(user.folder), { judge: judge.model() });
  const start = (...args: string[]) => {
    const child = spawn(process.execPath, [CLI, 'evaluate', ...args], { cwd: folder, env: user.env });
    return { child, ended: Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)]).then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
  };
  return { user, folder, start };
}

test('exits 0 only when the work passes, and what the work printed stays text', async () => {
  const { start } = await setUp();
  const passed = await start('--command', "printf 'Welcome \x1b[2J'").ended;
  expect(passed).toMatchObject({ status: 0, stdout: expect.stringMatching(/Welcome \uFFFD\[2J[^]*passes/) });
  expect(passed.stdout).not.toContain('\x1b');
  const failed = await start('--command', 'echo Goodbye', '--json').ended;
  expect([failed.status, JSON.parse(failed.stdout).target.value]).toEqual([1, 'echo Goodbye']);
});

test('Ctrl-C stops the round in the monitor', async () => {
  const { user, folder, start } = await setUp();
  const { child, ended } = start('--command', 'echo $$ > pid; exec sleep 100');
  const pid = () => Number(fs.readFileSync(path.join(folder, 'pid'), 'utf8'));
  await expect.poll(pid, { timeout: 40_000 }).toBeGreaterThan(0);
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ status: 130, stderr: 'error: Interrupted.\n' });
  await expect.poll(() => isAlive(pid()), { timeout: 20_000 }).toBe(false);
  expect(user.json('evaluate --show', folder).doing).toBeUndefined();
});
