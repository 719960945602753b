import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { Models } from '../../src/models/models';
import { updateModels } from '../../src/models/settings';
import { Home } from '../../src/platform/home';
import { modelServer, type Script } from '../support/model-server';

export const KEY = 'plain-words';
export const YES = { fine: true };
export const QUESTION = { purpose: 'quality', instructions: 'Is it fine?', data: { diff: '+a' }, answer: z.object({ fine: z.boolean() }) };

/** Models in a home of their own, which ends with the test. */
export function rig(patience?: number) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  const home = new Home(path.join(root, '.codedouble'));
  const models = new Models(home, () => {}, patience);
  onTestFinished(() => {
    models.close();
    vi.useRealTimers();
    vi.unstubAllEnvs();
    fs.rmSync(root, { recursive: true, force: true });
  });
  return { root, home, models, ask: (more = {}) => models.ask('judge', { ...QUESTION, ...more }) };
}

export async function serve(script: Script) {
  const server = await modelServer(script);
  onTestFinished(() => server.close());
  return server;
}

export async function withJudge(script: Script, patience?: number) {
  const [made, server] = [rig(patience), await serve(script)];
  updateModels(made.home, { judge: server.model('scripted', KEY) });
  return { ...made, server };
}

/** Moves the clock, which then stands still. Timers stay real. */
export const later = (ms: number) => vi.setSystemTime(Date.now() + ms);
