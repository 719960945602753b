import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { agentCli } from '../../src/models/agent-cli';
import { Home } from '../../src/platform/home';

vi.mock('../../src/platform/system', async (actual) => ({ ...await actual(), WINDOWS: true }));
const root = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
afterAll(() => fs.rmSync(root, { recursive: true }));

const ask = () => agentCli({ provider: 'agent', agent: 'claude', environment: { PATH: root } }, new Home(root))(
  { instructions: '', data: '', schema: {} }, new AbortController().signal);

test('a .cmd is named and not run, and a program gets APPDATA', async () => {
  fs.writeFileSync(path.join(root, 'claude.cmd'), '');
  await expect(ask()).rejects.toThrow('claude.cmd is a script');
  vi.stubEnv('APPDATA', 'roaming');
  fs.writeFileSync(path.join(root, 'claude'), `#!/bin/sh\necho '{"type":"result","is_error":false,"result":"'$APPDATA'"}'\n`, { mode: 0o700 });
  expect(await ask()).toMatchObject({ text: 'roaming' });
});
