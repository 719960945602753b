import fs from 'node:fs';
import { expect, test } from 'vitest';
import { Models } from '../../src/models/models';
import { modelsFile, recordCalibration, updateModels } from '../../src/models/settings';
import { refuse } from '../support/model-server';
import { later, QUESTION, rig, withJudge, YES } from './rig';

test('with no model, nothing is ready, shown or written', async () => {
  const { models, ask, root } = rig();
  expect([models.ready('judge'), models.trusted('judge'), await ask(), models.view, models.problems]).toEqual([false, false, undefined, undefined, []]);
  expect(fs.readdirSync(root)).toEqual([]);
});

test('equal questions are separate calls, four at once, and the queue is bounded', async () => {
  let open!: (answer: object) => void;
  const opened = new Promise((resolve) => (open = resolve));
  const { ask, server, models } = await withJudge(() => opened);
  const answers = Array.from({ length: 30 }, () => ask());
  await expect.poll(() => server.requests.length, { timeout: 30_000 }).toBe(4);
  expect(models.ready('judge')).toBe(false);
  open(YES);
  expect([(await Promise.all(answers)).filter(Boolean).length, server.requests.length]).toEqual([20, 20]);
});

test('a waiting question is not sent once models are off', async () => {
  const { ask, server, home } = await withJudge(() => (updateModels(home, { use: 'off' }), YES));
  await Promise.all(Array.from({ length: 8 }, () => ask()));
  expect(server.requests).toHaveLength(4);
});

test('the pause doubles with each round of failures, and new settings end it', async () => {
  const { ask, models, home, server } = await withJudge((_, response) => refuse(response, 500, 'Down'));
  for (const pause of [5000, 10_000, 20_000]) {
    later(0);
    await Promise.all([ask(), ask()]);
    expect([pause - 1, 1].map((ms) => (later(ms), models.ready('judge')))).toEqual([false, true]);
  }
  await ask();
  updateModels(home, { budget: 9e9 });
  expect(models.ready('judge')).toBe(false);
  updateModels(home, { judge: server.model('scripted', 'another') });
  expect([models.ready('judge'), models.problems]).toEqual([true, []]);
});

test('only a run of botched answers makes it pause', async () => {
  const { ask, models } = await withJudge(() => 'Certainly!');
  const ready = [];
  for (let each = 0; each < 5; each++) ready.push((await ask(), models.ready('judge')));
  expect(ready).toEqual([true, true, true, true, false]);
});

test('the budget outlives the monitor, spares a free local model, and starts again each day', async () => {
  const { ask, home, server, models: first } = await withJudge(() => YES);
  updateModels(home, { budget: 200, local: server.model() });
  expect([await first.ask('local', { ...QUESTION, purpose: 'reading' }), await ask(), await ask(), await ask()]).toEqual([YES, YES, YES, undefined]);
  const models = new Models(home, () => {});
  expect([models.ready('judge'), models.ready('local'), models.problems]).toEqual([false, true, [expect.stringContaining("today's budget")]]);
  expect(models.view?.spending).toEqual([
    { role: 'local', purpose: 'reading', calls: 1, tokens: 120, budgeted: 0 },
    { role: 'judge', purpose: 'quality', calls: 2, tokens: 240, budgeted: 240 },
  ]);
  later(25 * 3_600_000);
  expect([models.ready('judge'), models.problems, models.view?.today.calls]).toEqual([true, [], 0]);
});

test('a calibration belongs to one model in one role', async () => {
  const { home, server, models } = await withJudge(() => YES);
  const trust = () => [models.trusted('local'), models.trusted('judge')];
  updateModels(home, { local: server.model(), judge: server.model() });
  expect(trust()).toEqual([false, true]);
  recordCalibration(home, 'local', server.model(), true);
  recordCalibration(home, 'judge', server.model(), false);
  expect(trust()).toEqual([true, false]);
  expect(fs.statSync(modelsFile(home)).mode & 0o777).toBe(0o600);
  updateModels(home, { local: server.model('other'), judge: server.model('scripted', 'new-key') });
  expect(trust()).toEqual([false, false]);
});

test('damaged settings are a problem, not a crash, and their text is not repeated', async () => {
  const { home, models, ask } = await withJudge(() => YES);
  fs.writeFileSync(modelsFile(home), '{ "judge": { "key": unquoted } }');
  expect([await ask(), models.problems]).toEqual([undefined, [expect.stringMatching(/^(?!.*unquoted).*models\.json:1/)]]);
});

test("the editor's model is ready only with a window, and a call that hangs is withdrawn", async () => {
  const { home, models, ask } = rig(100);
  updateModels(home, { judge: { provider: 'editor', vendor: 'scripted', model: 'one' } });
  expect(models.ready('judge')).toBe(false);
  const updates: any[] = [];
  models.windows.add('window', (update) => updates.push(update));
  expect(await ask()).toBeUndefined();
  expect(updates).toEqual([{ question: expect.objectContaining({ data: '{"diff":"+a"}' }) }, { withdrawn: updates[0].question.id }]);
});

test('a call that times out is counted, as the server may bill it', async () => {
  const { ask, models } = await withJudge(() => undefined, 100);
  await ask();
  expect(models.view!.today.calls).toBe(1);
  expect(models.view!.today.budgeted).toBeGreaterThan(0);
});
