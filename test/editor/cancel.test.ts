import { once } from 'node:events';
import fs from 'node:fs';
import type http from 'node:http';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { openImport } from '../../src/monitor/clients/double-import';
import { answer } from '../../src/monitor/requests';
import { testModel } from '../../src/monitor/setup/model-setup';
import { Home } from '../../src/platform/home';
import { serve } from '../models/rig';
import { story, TEXT } from '../review/evaluator-story';
import { User } from '../support/user';
import { person } from '../taste/doubles';

/** A model that never answers. */
function stalling() {
  const calls: Promise<unknown>[] = [];
  return { calls, script: (_: unknown, response: http.ServerResponse) => void calls.push(once(response, 'close')) };
}

test("hanging up on a model's test ends the monitor's call, and is no fault of the model", async () => {
  const [user, { calls, script }, cancel] = [new User(), stalling(), new AbortController()];
  onTestFinished(() => user.leave());
  user.run('anchors');
  const home = new Home(user.folder);
  updateModels(home, { judge: (await serve(script)).model() });
  const testing = testModel(home, 'judge', cancel.signal);
  await expect.poll(() => calls.length, { timeout: 30_000 }).toBe(1);
  cancel.abort();
  await expect(testing).rejects.toThrow();
  await calls[0];
  expect(user.json('status').problems).toEqual([]);
});

test("stopping an evaluation ends the judge's call", async () => {
  const [{ step, direct }, { calls, script }] = [await story(), stalling()];
  updateModels(direct.monitor.home, { judge: (await serve(script)).model() });
  await step({ op: 'start', target: TEXT });
  await expect.poll(() => calls.length, { timeout: 30_000 }).toBeGreaterThan(0);
  await step({ op: 'stop' });
  await Promise.all(calls);
  expect(direct.monitor.problems).toEqual([]);
});

/** It aborts once `spied` has been called, when the work is under way. */
function abortedBy(target: any, spied: string): AbortSignal {
  const [cancel, original] = [new AbortController(), target[spied].bind(target)];
  vi.spyOn(target, spied).mockImplementation((...args: unknown[]) => (cancel.abort(), original(...args)));
  return cancel.signal;
}

test('a cancelled export writes no file, a cancelled import adds nothing, and both work afterwards', async () => {
  const [a, b] = [await person(), await person()];
  const app = a.repo();
  await a.remember(app, 'Never use axios');
  const file = path.join(a.root, 'cancelled.json');
  await expect(answer(a.monitor, 'exportDouble', { file, kind: 'double' }, abortedBy(a.monitor.faculties.portable.projects, 'placeOf'))).rejects.toThrow('aborted');
  expect(fs.existsSync(file)).toBe(false);

  const [double, clone] = [await a.export(), b.clone(app, 'clone')];
  const cancel = abortedBy(b.monitor.faculties.portable.projects, 'resolve');
  const run = await openImport(async (name, request) => await answer(b.monitor, name, request, cancel) as any, double, clone);
  await expect(run(true)).rejects.toThrow('aborted');
  expect(await b.statements(clone)).toEqual([]);
  await b.import(double, { folder: clone });
  expect(await b.statements(clone)).toEqual(['Never use axios']);
});
