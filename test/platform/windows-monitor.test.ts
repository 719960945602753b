// The branches for Windows, run here. Elsewhere a pipe's name is a relative path, so it becomes a socket in the current folder.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { hookCommand, isHookCommand, runsHookOf } from '../../src/agents/hook-command';
import { ask } from '../../src/monitor/clients/client';
import { elect, hasOwner } from '../../src/monitor/process/election';
import { ownEnvironment } from '../../src/monitor/process/environment';
import { Server } from '../../src/monitor/process/server';
import { batchHook } from '../../src/monitor/scripts/batch-scripts';
import { Home } from '../../src/platform/home';
import { EventLog } from '../../src/store/event-log';

vi.mock('../../src/platform/system', async (actual) => ({ ...await actual(), WINDOWS: true }));

const start = process.cwd();
let root: string, home: Home;
beforeEach(() => {
  process.chdir(root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pipes-'))));
  vi.stubEnv('HOME', root);
  (home = new Home(path.join(root, "O’Neil's $x %y% 家"))).create();
});
afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllEnvs();
  process.chdir(start);
  fs.rmSync(root, { recursive: true });
});

const close = (server: http.Server) => once(server.close(), 'close');
const busy = () => Object.assign(new Error('busy'), { code: 'EPERM' });

test('of eight candidates one wins in each term, on a pipe of its own, and leaves one lock', async () => {
  const pipes = new Set();
  for (let term = 1; term <= 10; term++) {
    const servers = Array.from({ length: 8 }, () => http.createServer());
    const locks = await Promise.all(servers.map((server) => elect(home, server)));
    for (const server of servers) pipes.add(server.address());
    expect([locks.filter(Boolean).length, await hasOwner(home), fs.readdirSync(home.run)]).toEqual([1, true, [`lock.${term}`]]);
    await Promise.all(servers.map(close));
    expect(await hasOwner(home)).toBe(false);
  }
  expect(pipes.size).toBe(80);
});

test('a monitor answers, keeps a second one out, and gives way to a window', async () => {
  const headless = await Server.start(home, { pid: 1, host: 'headless', version: '1.0.0' }, () => {});
  const window = { pid: 2, host: 'window', version: '1.0.0' } as const;
  expect(await Server.start(home, window, () => {})).toBeUndefined();
  expect(await ask(home, 'stop', { successor: window })).toEqual({ stopping: true });
  await headless!.leave('handover');
  expect(await ask(home, 'status', {})).toBeUndefined();
  const successor = await Server.start(home, window, () => {});
  expect((await ask(home, 'status', {}))?.monitor.pid).toBe(2);
  await successor!.leave('stopped');
});

test("a pipe is not trusted once its process is gone or another user's", async () => {
  const server = http.createServer();
  await elect(home, server);
  vi.spyOn(process, 'kill').mockImplementation(() => { throw busy(); });
  expect(await hasOwner(home)).toBe(false);
  await close(server);
});

test('the journal is never renamed over while it is open, and waits out a scanner', async () => {
  const [rename, opened, closed] = [fs.renameSync, vi.spyOn(fs, 'openSync'), vi.spyOn(fs, 'closeSync')];
  const log = new EventLog(home.at('journal'), () => 0, new AbortController().signal);
  log.append({ at: 1, session: 's', project: 'p', kind: 'prompt', data: 'secret' });
  vi.spyOn(fs, 'renameSync').mockImplementationOnce(() => { throw busy(); }).mockImplementation((from, to) => {
    if (opened.mock.calls.length > closed.mock.calls.length) throw busy();
    rename(from, to);
  });
  await log.rewrite(() => 'erased');
  log.append({ at: 2, session: 's', project: 'p', kind: 'prompt', data: 'next' });
  log.close();
  expect((await log.after(0).next()).value.map(({ data }: any) => data)).toEqual(['erased', 'next']);
});

test('the monitor gets what Windows needs, and nothing of the project', () => {
  for (const name of ['SystemRoot', 'APPDATA', 'CODEX_HOME', 'NODE_OPTIONS']) vi.stubEnv(name, 'set');
  expect(ownEnvironment()).toMatchObject({ SystemRoot: 'set', APPDATA: 'set', CODEX_HOME: 'set' });
  expect(ownEnvironment()).not.toHaveProperty('NODE_OPTIONS');
});

test.each([
  ['José/100%/node.exe', 'set "node=%USERPROFILE%\\100%%\\node.exe"\r\n', false],
  ['José/工具/node.exe', 'set "node=%USERPROFILE%\\工具\\node.exe"\r\n', true],
])('the batch file names Node at %s in a way that cmd can read', (node, line, switches) => {
  vi.stubEnv('HOME', '/José');
  vi.spyOn(process, 'execPath', 'get').mockReturnValue(`/${node}`);
  expect(batchHook('1')).toContain(line);
  expect(batchHook('1').includes('chcp')).toBe(switches);
});

test('an entry is known as ours', () => {
  const command = hookCommand(home, 'claude', 'Stop');
  expect([isHookCommand(command), runsHookOf(home, command), runsHookOf(new Home(root), command)]).toEqual([true, true, false]);
});

const SHELLS: [string, string, (command: string) => string][] = [
  ['bash', 'hook', (command) => command],
  ['pwsh', 'hook.cmd', (command) => command],
  // As Gemini CLI and Cursor wrap it.
  ['pwsh', 'hook.cmd', (command) => `${command}; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }`],
  ['pwsh', 'hook.cmd', (command) => `[Console]::In.ReadToEnd() | & { $input | ${command} }`],
];

// PowerShell is tried where it is installed.
const installed = SHELLS.filter(([shell]) => spawnSync('sh', ['-c', `command -v ${shell}`]).status === 0);
test.each(installed)('in %s the entry runs %s, and is silent with that gone', (shell, script, wrap) => {
  const options = { input: '{"é":1}', encoding: 'utf8', env: { PATH: process.env.PATH, HOME: root, POWERSHELL_TELEMETRY_OPTOUT: '1' } } as const;
  const run = () => spawnSync(shell, ['-c', wrap(hookCommand(home, 'claude', 'Stop'))], options);
  fs.writeFileSync(home.at(script), '#!/bin/sh\necho "$1 $2 $(cat)"; exit 2\n', { mode: 0o700 });
  expect(run()).toMatchObject({ status: 0, stdout: 'claude Stop {"é":1}\n', stderr: '' });
  fs.rmSync(home.folder, { recursive: true });
  expect(run()).toMatchObject({ status: 0, stdout: '', stderr: '' });
});
