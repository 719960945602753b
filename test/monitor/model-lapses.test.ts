// What a slow or lost model call must not cause: a send-back, a leak, a wait or a stray write.
import { setImmediate } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { recordCalibration, updateModels } from '../../src/models/settings';
import { DEADLINE_MS } from '../../src/monitor/cascade/patience';
import { held, idOf, judged, never, objects, operation, PASS } from './judged';

const BAN = "n'utilise jamais axios";
const AXIOS = "import axios from 'axios';\n";
const RULE = 'order state belongs in the database';
const LINE = 'const progress = new Map();';
const EMOJI = Array.from({ length: 20 }, (_, n) => `export const emoji${n} = ${n};`).join('\n');

const reader = ({ turn }: any) => [
  ...(turn.includes(BAN) ? [operation('add', { quote: BAN, checks: [{ kind: 'package', value: 'axios' }] })] : []),
  ...(turn.includes(RULE) ? [operation('add', { quote: RULE, traces: ['Map'] })] : []),
];
const lifter = (quote: string) => (data: any) => [operation('lift', { anchor: idOf(data, BAN), quote })];

async function started(roles: Parameters<typeof judged>[0] = { judge: { reader, gate: objects(RULE, LINE) } }, files = {}) {
  const story = await judged(roles, files);
  await story.say(`Finish the checkout. We run three replicas, ${RULE}.\nEt ${BAN}.`);
  return story;
}
type Story = Awaited<ReturnType<typeof started>>;

afterEach(() => vi.useRealTimers());

describe('a lift', () => {
  test('that names nothing is waited for, though the rule was said twice', async () => {
    const { agent, judge, say } = await started();
    await say(`Encore, ${BAN}.`);
    judge.scripts.reader = lifter('Laisse tomber');
    await agent.say('Laisse tomber cette contrainte.');
    expect((await agent.write('a.ts', AXIOS)).sendBack).toBeUndefined();
  });

  test.each<[string, (story: Story, lift: string) => Promise<unknown>]>([
    ['the monitor restarts mid-call', async ({ agent, judge, restart }, lift) => {
      judge.scripts.reader = never;
      await agent.say(lift);
      await setImmediate();
      await restart();
    }],
    ['models are off', async ({ monitor, say }, lift) => {
      updateModels(monitor.home, { use: 'off' });
      await say(lift);
      updateModels(monitor.home, { use: 'on' });
    }],
    ['six more turns follow a failed reading', async ({ judge, say }, lift) => {
      judge.scripts.reader = ({ turn }) => (turn === lift ? 'garbage' : []);
      await say(lift);
      vi.useFakeTimers({ toFake: ['Date'], now: Date.now() });
      for (let turn = 0; turn < 7; turn++) await (vi.setSystemTime(Date.now() + 600_000), say(`Merci ${turn}.`));
    }],
  ])('that is lost because %s leaves a note', async (_, lose) => {
    const story = await started();
    await lose(story, 'Finalement axios me va, et le state en mémoire aussi.');
    expect(await story.agent.write('a.ts', AXIOS)).toMatchObject({ sendBack: undefined, context: expect.stringContaining('blocks nothing') });
    expect((await story.agent.write('b.ts', LINE)).sendBack).toBeUndefined();
    const inDoubt = { enforced: false, judged: false, whySteering: 'a later prompt may have lifted it' };
    expect((await story.rules()).filter(({ quote }: any) => [BAN, RULE].includes(quote))).toMatchObject([inDoubt, inDoubt]);
    expect((await story.direct.ask('check', story.folder, { files: [{ path: 'c.ts', before: null, after: AXIOS }] })).objections).toEqual([]);
    expect((await story.agent.say('Double: show')).notice).toContain(`steers, session: ${BAN}`);
  });

  test('is not assumed from a restart alone', async () => {
    const { agent, say, restart, rules } = await started();
    await say('Pourquoi pas axios, déjà ?');
    await restart();
    expect((await rules()).filter(({ enforced, judged }: any) => enforced || judged).map(({ quote }: any) => quote).sort()).toEqual([BAN, RULE]);
    expect((await agent.write('a.ts', AXIOS)).sendBack).toContain(BAN);
    expect((await agent.write('b.ts', LINE)).sendBack).toContain(RULE);
  });

  test('counts when it was only observed', async () => {
    const { agent, judge, monitor, say } = await started();
    judge.scripts.reader = lifter('axios me va');
    updateModels(monitor.home, { use: 'observe' });
    await say('Finalement axios me va.');
    updateModels(monitor.home, { use: 'on' });
    expect((await agent.write('a.ts', AXIOS)).sendBack).toBeUndefined();
  });

  test('reaches the judge, though the local model overlooks it', async () => {
    const { agent, judge, local, say } = await started({ judge: { reader }, local: { reader } });
    [local.scripts.reader, judge.scripts.reader] = [() => [], lifter('axios me va')];
    await say('Finalement axios me va.');
    expect((await agent.write('a.ts', AXIOS)).sendBack).toBeUndefined();
  });
});

test.each([
  ['protected', 'src', 'ne touche jamais à src/legacy', 'src/a.ts', ''],
  ['protected', 'src/', 'ne touche jamais à src/*.sql', 'src/a.ts', ''],
  ['package', 'react', "n'utilise jamais react-router", 'a.ts', "import react from 'react';\n"],
  ['symbol', 'log', "n'appelle jamais login", 'a.ts', 'log(1);\n'],
  ['command', 'git push', 'ne lance jamais git push --force', '', 'git push'],
])('a %s check on %s is refused for "%s", and left to the judge', async (kind, value, quote, file, content) => {
  const { agent, say, rules } = await judged({ judge: { reader: () => [operation('add', { quote, checks: [{ kind, value }] })] } });
  await say(`Surtout, ${quote}.`);
  expect(await rules()).toMatchObject([{ quote, enforced: false, judged: true }]);
  expect((await (file ? agent.write(file, content) : agent.shell(content))).sendBack).toBeUndefined();
});

test.each<[string, (story: Story) => Promise<unknown>]>([
  ['a restart', async ({ say, restart }) => (await say('Also some smileys, please.'), restart())],
  ['six more turns', async ({ say }) => { for (let turn = 0; turn < 6; turn++) await say('Thanks.'); }],
  ['a paste', ({ say }) => say(`Also this:\n\`\`\`\n${'smileys wanted\n'.repeat(30)}\`\`\``)],
  ['a turn that is only a paste', ({ say }) => say('```\nsmileys wanted\n```')],
  ['a pointer to a document', ({ say }) => say('Also what docs/plan.md lists.')],
])('the goal sends nothing back after %s, which the judge does not see', async (_, hide) => {
  const story = await judged({ judge: { gate: objects('checkout', 'export const emoji3 = 3;') } });
  await story.say('Finish the checkout.');
  expect((await story.agent.write('a.ts', EMOJI)).sendBack).toContain('checkout');
  await hide(story);
  expect((await story.agent.write('a.ts', EMOJI)).sendBack).toBeUndefined();
});

test.each([
  ['moves', `${LINE}\nconst a = 1;\nconst b = 2;\n`, `const a = 1;\nconst b = 2;\n${LINE}\nconst c = 3;\n`],
  ['is indented', `${LINE}\n`, `if (on) {\n  ${LINE}\n}\n`],
  ['outlasts a rewrite', ...['a', 'b'].map((name) => `let ${name};\n${LINE}\n${`${name}();\n`.repeat(400)}`)],
])('an old line that %s is no ground for a send-back', async (_, before, after) => {
  const { agent, judge } = await started(undefined, { 'a.ts': before });
  expect((await agent.write('a.ts', after)).sendBack).toBeUndefined();
  expect(judge.asked('change')[0].data.change.files[0].diff).toMatch(/^[+-] *const progress/m);
});

test("a new judge does not inherit the old one's verdicts", async () => {
  const { agent, judge, monitor } = await started();
  expect((await agent.write('a.ts', LINE)).sendBack).toContain(RULE);
  judge.scripts.gate = () => PASS;
  updateModels(monitor.home, { judge: judge.model('better') });
  expect((await agent.write('a.ts', LINE)).sendBack).toBeUndefined();
});

describe('a judge beside a local model is not sent', () => {
  test('plain passes, under a broad anchor or far from the goal', async () => {
    const broad = () => [operation('add', { quote: RULE, broad: true })];
    const { agent, judge, local } = await started({ judge: { reader: broad }, local: { reader: broad } });
    await agent.write('a.ts', EMOJI);
    expect([local.asked('change').length, judge.asked('change').length]).toEqual([2, 0]);
  });

  test('completed actions that the local model does not pick', async () => {
    const todos = (data: any) => [{ todo: data.todos[0].id, action: 1 }];
    const { agent, judge, say, rules } = await judged({ judge: { todos }, local: { todos } });
    await say("Fix the login. Don't forget to make the spinner accessible.");
    await agent.write('plain.ts', 'export const total = 1;\n');
    await agent.write('Wait.tsx', '<div role="status" />\n');
    await setImmediate();
    await agent.answer('Done.');
    await expect.poll(rules).toMatchObject([{ status: 'done' }]);
    expect(judge.asked('todos').map(({ data }) => data.actions)).toMatchObject([[{ number: 1 }]]);
  });

  test.each<[string, (story: Story) => unknown]>([
    ['a purge', ({ agent }) => agent.say(`Double: purge ${RULE}`)],
    ['a pause', ({ agent }) => agent.say('Double: pause')],
    ['the folder is switched off', ({ direct }) => direct.repo({ '.codedouble.off': '' })],
  ])('what was being screened before %s', async (_, withdraw) => {
    const story = await started({ judge: { reader }, local: { reader } });
    const [{ agent, judge, local, monitor, session }, thinking] = [story, held()];
    const before = [judge, local].map(({ requests }) => requests.length);
    local.scripts.gate = (data) => thinking.after(() => objects(RULE, 'globalThis.paid = [];')(data));
    const writing = agent.write('a.ts', 'globalThis.paid = [];');
    await expect.poll(() => local.requests.length).toBe(before[1] + 1);
    local.scripts.reader = () => thinking.after(() => [operation('add', { quote: 'Soit sobre' })]);
    await agent.say('Soit sobre.');
    await expect.poll(() => local.requests.length).toBe(before[1] + 2);
    await withdraw(story);
    thinking.release();
    await Promise.all([writing, monitor.activity(session()).reading]);
    expect(judge.requests).toHaveLength(before[0]);
  });
});

test('no model hears the names of files in a folder that is off', async () => {
  const { judge } = await started(undefined, { 'a.ts': '', 'private/.codedouble.off': '', 'private/merger.txt': '' });
  expect(judge.requests[0].data.files).toEqual(['a.ts', 'private']);
});

test('a judge that is late twice is not waited for until it is in time, and its notes do not repeat', async () => {
  const thinking = held();
  const { agent, judge, session } = await started({ judge: { reader, gate: (data) => thinking.after(() => objects(RULE, LINE)(data)) } });
  const write = (file: string, step: number) => agent.write(file, `${LINE}\n`.repeat(step));
  for (const step of [1, 2]) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const writing = write('a.ts', step);
    while (judge.asked('change').length < 2 * step) await setImmediate();
    await vi.advanceTimersByTimeAsync(DEADLINE_MS + 1);
    vi.useRealTimers();
    await writing;
  }
  thinking.release();
  await expect.poll(() => session().notes).toHaveLength(1);
  const { sendBack, context } = await write('b.ts', 1);
  expect([sendBack, context!.match(/already gone through/g)!.length]).toEqual([undefined, 1]);
  await expect.poll(() => session().noted).toHaveLength(2);
  expect((await write('c.ts', 1)).sendBack).toContain(RULE);
});

test('an untrusted model is not asked again about an anchor that it has had its note on', async () => {
  const { agent, judge, monitor, session } = await started();
  recordCalibration(monitor.home, 'judge', judge.model(), false);
  await agent.write('a.ts', LINE);
  await expect.poll(() => session().noted).toHaveLength(1);
  const ask = vi.spyOn(monitor.models, 'ask');
  await agent.write('b.ts', LINE);
  expect(ask).not.toHaveBeenCalled();
});

test('calls that outlast the monitor write nothing', async () => {
  const { agent, judge, monitor, say, restart } = await judged({ judge: { todos: never } });
  await say("Fix the login. Don't forget to make the spinner accessible.");
  await agent.write('Wait.tsx', '<div role="status" />\n');
  await setImmediate();
  await agent.answer('Done.');
  await expect.poll(() => judge.asked('todos')).toHaveLength(1);
  const [commit, ended] = [vi.spyOn(monitor.store, 'commit'), new Promise<void>((resolve) => (monitor.onChange = resolve))];
  await restart();
  await ended;
  await setImmediate();
  expect(commit).not.toHaveBeenCalled();
});
