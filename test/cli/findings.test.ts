import { expect, onTestFinished, test } from 'vitest';
import { disclosure } from '../../src/models/choosing';
import { NO_MODELS, updateModels } from '../../src/models/settings';
import { Home } from '../../src/platform/home';
import { modelServer } from '../support/model-server';
import { Conversation, User } from '../support/user';

test('it is off until switched on, says what is sent, and lists what was unconfirmed', async () => {
  const user = new User();
  const server = await modelServer(({ data }) => (data.request ? { reasoning: '', enough: true, defects: [] }
    : { operations: [], asked: true, defects: [{ claim: 'The sum is wrong', in: 'files', files: ['sum.js'] }] }));
  onTestFinished(() => (user.leave(), server.close()));
  const folder = user.repo({ 'sum.js': '1 + 1' });
  expect(user.run('findings')).toMatch(/is off.*\nNo finding/);
  expect(user.run('findings', 'observe')).toContain('until a judge is set');
  updateModels(new Home(user.folder), { judge: server.model() });
  expect(user.run('findings', 'on')).toMatch(/is on\.\nThe judge model.*what you pasted, and the files/);
  expect(user.cli(['findings', 'sideways']).status).not.toBe(0);

  const chat = new Conversation(user, folder);
  await chat.say('Is sum.js right?');
  await chat.answer('No, the sum is wrong.');
  await expect.poll(() => user.json('findings', folder), { timeout: 40_000, interval: 500 }).toMatchObject({ use: 'on', checks: [{ noted: true }] });
  expect(user.cli(['findings'], folder).stdout).toMatch(/unconfirmed {2}The sum is wrong\n {2}The second pass \(judge\) found no defect/);
  expect((await chat.say('Thanks.')).context).toContain('unconfirmed');
  expect(JSON.parse(user.run('findings', 'off', '--json'))).toEqual({ use: 'off' });
});

test("a model's set-up says what the second check sends it", () => {
  const model = { provider: 'endpoint' as const, url: 'http://127.0.0.1/v1', model: 'any' };
  const told = (role: 'local' | 'judge', settings: object) => disclosure(role, model, { ...NO_MODELS, ...settings }).find((line) => line.includes('pasted'));
  expect(told('judge', {})).toMatch(/only after "codedouble findings on": what you typed in each turn/);
  expect(told('judge', { findings: 'on', local: model })).toMatch(/to check findings: when you asked for a check:/);
  expect(told('local', { findings: 'observe' })).toMatch(/to check findings: what you typed.*the judge gives no answer/);
});
