import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { build } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { isAlive } from '../../src/platform/process';
import { story, TOKEN } from './evaluator-story';

describe('a command', () => {
  test('is run once as given, whatever the judge would like', async () => {
    const { evaluate, judge, folder } = await story({ act: () => [{ do: 'fill', text: '; touch injected' }] });
    await evaluate({ target: { kind: 'command', value: `echo ${TOKEN} >> runs; cat runs - && echo 'Wel'"come" >&2; exit 3` } });
    expect(judge.gradings()[0].data.observations).toMatchObject([{ saw: expect.stringMatching(/^Exit code 3\.\n(?=.*\[redacted\])(?=.*Welcome)/s) }]);
    expect(fs.readFileSync(path.join(folder, 'runs'), 'utf8')).toBe(`${TOKEN}\n`);
    expect(fs.existsSync(path.join(folder, 'injected'))).toBe(false);
  });

  test('ends at its time limit with all that it started, and long output is cut', async () => {
    const { evaluate, judge, folder } = await story();
    await evaluate({ target: { kind: 'command', value: 'sleep 100 & echo $! > pid; seq 100000; wait' }, seconds: 2 });
    const [{ saw }] = judge.gradings()[0].data.observations;
    expect(saw).toMatch(/^It was stopped at its time limit of 2 s\.\n1\n.*\n100000\n$/s);
    expect(saw.length).toBeLessThan(17_000);
    expect(isAlive(Number(fs.readFileSync(path.join(folder, 'pid'), 'utf8')))).toBe(false);
  });

  test.skipIf(process.platform === 'win32')('ends with a monitor that is killed', async () => {
    const { folder } = await story();
    const [script, pidFile] = ['host.cjs', 'pid'].map((name) => path.join(folder, name));
    const contents = `import { command } from './src/review/evaluator/artifacts/command';
      command('sleep 100 & echo $! > pid; wait', { folder: process.cwd(), seconds: 100, env: process.env }, new AbortController().signal).open();`;
    await build({ stdin: { contents, resolveDir: process.cwd() }, bundle: true, platform: 'node', outfile: script });
    const host = spawn(process.execPath, [script], { cwd: folder, stdio: 'ignore' });
    onTestFinished(() => void host.kill('SIGKILL'));
    const pid = () => Number(fs.readFileSync(pidFile, 'utf8'));
    await expect.poll(pid, { timeout: 20_000 }).toBeGreaterThan(0);
    host.kill('SIGKILL');
    await expect.poll(() => isAlive(pid()), { timeout: 20_000 }).toBe(false);
  });

  test('is not begun by a stop that was waiting when the monitor left', async () => {
    const { evaluate, stop, direct, folder } = await story();
    await evaluate({ target: { kind: 'command', value: 'sleep 100' }, loop: true });
    await stop(false);
    const { monitor } = direct;
    const waiting = stop();
    await sleep(100);
    monitor.models.close();
    monitor.faculties.close();
    expect(await waiting).toBeUndefined();
    expect(monitor.faculties.evaluator.view(monitor.standpoint({ folder }))).toMatchObject({ doing: undefined, loop: { told: 0 } });
  });
});
