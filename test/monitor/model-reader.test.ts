import { describe, expect, test } from 'vitest';
import { recordCalibration, updateModels } from '../../src/models/settings';
import { idOf, judged, operation } from './judged';

const BAN = "n'utilise jamais axios";
const AXIOS = "import axios from 'axios';\n";
const ban = (more = {}) => operation('add', { quote: BAN, checks: [{ kind: 'package', value: 'axios' }], ...more });

async function banned(script: (pass: number) => object[] = () => [ban()], role = 'judge') {
  const story = await judged({ [role]: { reader: (data: any, pass: number) => (data.turn.includes(BAN) ? script(pass) : []) } });
  await story.say(`Ajoute un client météo, mais ${BAN}.`);
  return story;
}

describe('a rule in a language with no table', () => {
  test('is enforced when both passes agree, and the first action waits for the reading', async () => {
    const { agent } = await judged({ judge: { reader: () => [ban()] } });
    await agent.say(`Ajoute un client météo, mais ${BAN}.`);
    expect((await agent.write('a.ts', AXIOS)).sendBack).toContain(BAN);
  });

  test.each<[string, (pass: number) => object[], object[]]>([
    ['one pass gives the check', (pass) => [ban(pass ? { checks: [] } : {})], [{ quote: BAN, enforced: false }]],
    ['the package was never named', () => [ban({ checks: [{ kind: 'package', value: 'got' }] })], [{ quote: BAN, enforced: false }]],
    ['the check is not valid', () => [ban({ checks: [{ kind: 'act', value: 'breathe' }] })], [{ quote: BAN, enforced: false }]],
    ['one pass finds it', (pass) => (pass ? [] : [ban()]), []],
    ['the quote is not the user’s', () => [ban({ quote: 'never use axios' })], []],
  ])('blocks nothing when %s', async (_, script, anchors) => {
    const { agent, rules } = await banned(script);
    expect(await rules()).toMatchObject(anchors);
    expect((await agent.write('a.ts', `${AXIOS}import got from 'got';\n`)).sendBack).toBeUndefined();
  });

  test('only steers, in its own session, when an uncalibrated local model read it', async () => {
    const { rules, monitor } = await banned(() => [ban({ lasts: 'all-projects' })], 'local');
    expect(await rules()).toMatchObject([{ quote: BAN, enforced: false, scope: 'session' }]);
    expect(monitor.memory.all().filter(({ scope }) => scope !== 'session')).toEqual([]);
  });

  test('is lifted in that language, or opened for one use', async () => {
    const { agent, judge, say } = await banned();
    judge.scripts.reader = (data) => [operation('narrow', { anchor: idOf(data, BAN), quote: 'juste cette fois', lasts: 'once' })];
    await say('Bon, juste cette fois.');
    expect((await agent.write('a.ts', AXIOS)).sendBack).toBeUndefined();
    expect((await agent.write('b.ts', AXIOS)).sendBack).toContain(BAN);
    judge.scripts.reader = (data) => [operation('lift', { anchor: idOf(data, BAN), quote: 'Finalement tu peux' })];
    await agent.say('Finalement tu peux.');
    expect((await agent.write('b.ts', AXIOS)).sendBack).toBeUndefined();
  });

  test('outlasts a failed reading, but does not block while an unread turn may have lifted it', async () => {
    const { agent, judge, say, rules } = await banned();
    const { script } = judge;
    judge.script = () => 'garbage';
    await say('Continue, merci.');
    expect((await agent.write('a.ts', AXIOS)).sendBack).toContain(BAN);
    await say('Finalement axios me va.');
    expect(await agent.write('a.ts', AXIOS)).toMatchObject({ sendBack: undefined, context: expect.stringContaining('blocks nothing') });
    judge.script = script;
    judge.scripts.reader = (data) => (data.turn.includes('me va') ? [operation('lift', { anchor: idOf(data, BAN), quote: 'axios me va' })] : []);
    await say('Merci.');
    expect(await rules()).toEqual([]);
  });

  test('stops blocking when models are switched off, as nothing could lift it', async () => {
    const { agent, monitor } = await banned();
    updateModels(monitor.home, { use: 'off' });
    expect((await agent.write('a.ts', AXIOS)).sendBack).toBeUndefined();
  });
});

describe('what the user stated', () => {
  test('is never pruned: a lift needs their words and both passes, and leaves the anchor in sight', async () => {
    const { judge, say, rules } = await judged({ judge: {} });
    await say("Don't use axios.");
    const lift = (data: any, quote: string) => [operation('lift', { anchor: idOf(data, 'axios'), quote })];
    judge.scripts.reader = (data) => lift(data, 'axios is fine');
    await say('Carry on.');
    judge.scripts.reader = (data, pass) => (pass ? [] : lift(data, 'Merci'));
    await say('Merci.');
    expect(await rules()).toMatchObject([{ enforced: true }]);
    judge.scripts.reader = (data) => lift(data, 'もう使っていい');
    await say('それはもう使っていい');
    expect(await rules()).toMatchObject([{ quote: "Don't use axios", status: 'disputed' }]);
  });

  test('is not added twice, nor again after the user removed it', async () => {
    const story = await judged({ judge: { reader: () => [operation('add', { quote: "Don't use axios" })] } });
    await story.say("Don't use axios.");
    expect(await story.rules()).toHaveLength(1);
    story.judge.scripts.reader = async (data, pass) => {
      if (pass === 0) await story.agent.say('Double: purge lodash');
      return [operation('add', { quote: "Don't use lodash" })];
    };
    await story.say("Don't use lodash.");
    expect(JSON.stringify(story.monitor.memory.all())).not.toContain('lodash');
  });

  test.each([['judge', 1], ['local', 2]])('is merged with its near twin by the judge alone: a %s model leaves %i', async (role, left) => {
    const story = await judged({ [role]: {} });
    recordCalibration(story.monitor.home, role as 'judge', story[role as 'judge'].model(), true);
    await story.say("Don't overengineer the solution.");
    story[role as 'judge'].scripts.reader = (data) => [operation('repeat', { anchor: idOf(data, 'overengineer'), quote: "Don't add needless abstractions" })];
    await story.say("Don't add needless abstractions.");
    const rules = await story.rules();
    expect(rules).toHaveLength(left);
    expect(rules.flatMap(({ statement, history }: any) => [statement, ...history]).sort()).toEqual(["Don't add needless abstractions", "Don't overengineer the solution"]);
  });
});

test('a turn with no rule costs one call, which holds that turn alone', async () => {
  const { judge, say } = await judged({ judge: {} });
  await say('The page is blank on Tuesdays.');
  await say('<ide_selection>never use lodash</ide_selection>Why is that?');
  expect(judge.requests.map(({ data }) => data.turn.trim())).toEqual(['The page is blank on Tuesdays.', 'Why is that?']);
});

test("a todo is cleared from a completed action that both passes name, and never from the agent's word", async () => {
  const { agent, judge, say, rules } = await judged({ judge: { todos: ({ todos }) => [{ todo: todos[0].id, action: 0 }] } });
  await say("Fix the login. Don't forget to make the spinner accessible.");
  await agent.answer('All done, the spinner too.');
  expect(judge.asked('todos')).toEqual([]);
  await agent.write('src/Wait.tsx', '<div role="status" aria-live="polite" />\n');
  await new Promise(setImmediate);
  await agent.answer('All done, the spinner too.');
  await expect.poll(rules).toMatchObject([{ role: 'todo', status: 'done', evidence: expect.stringContaining('creates src/Wait.tsx') }]);
  expect(JSON.stringify(judge.asked('todos').map(({ data }) => data))).not.toContain('All done');
});
