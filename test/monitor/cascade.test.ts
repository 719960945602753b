import { setImmediate } from 'node:timers/promises';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { recordCalibration, updateModels } from '../../src/models/settings';
import { DEADLINE_MS } from '../../src/monitor/cascade/patience';
import { writeMode } from '../../src/platform/settings';
import { writeFiles } from '../support/user';
import { held, idOf, judged, never, objects, operation, PASS } from './judged';

const RULE = 'order state belongs in the database';
const LINE = 'const progress = new Map();';
const PLAIN = 'export const total = 1;\n';

const reader = ({ turn }: any) => (turn.includes(RULE) ? [operation('add', { quote: RULE, traces: ['Map', 'psql', 'cache/**'] })] : []);
const judge = () => ({ reader, gate: objects(RULE, LINE) as (data: any, pass: number) => unknown });
const stranger = (name: string) => Array.from({ length: 20 }, (_, n) => `export const ${name}${n} = ${n};`).join('\n');

async function started(roles: Parameters<typeof judged>[0] = { judge: judge() }, files = {}) {
  const story = await judged(roles, files);
  await story.say(`Finish the checkout. We run three replicas, ${RULE}.`);
  return story;
}

afterEach(() => vi.useRealTimers());

describe('a send-back', () => {
  test("quotes the user and the line, for a paraphrase that shares no word with the anchor", async () => {
    const { agent, judge: server, direct, folder } = await started();
    const { sendBack } = await agent.write('src/pay.ts', `import x from './x';\n${LINE}\n`);
    expect(sendBack).toContain(RULE);
    expect(sendBack).toContain(`This keeps state in memory at src/pay.ts:2:\n    ${LINE}\nRedo: Use the orders table.`);
    const passes = server.asked('change');
    expect(new Set(passes.map(({ instructions }) => instructions)).size).toBe(2);
    for (const { data } of passes) expect(data.turns[0].developer).toContain('We run three replicas');
    expect((await direct.ask('snapshot', folder)).sendBacks).toMatchObject([{ quote: RULE, path: 'src/pay.ts', line: 2 }]);
  });

  test.each<[string, (opinion: any, pass: number) => object]>([
    ['one pass objects', (opinion, pass) => (pass ? PASS : opinion)],
    ['no anchor is named', (opinion) => ({ ...opinion, anchor: 'good taste' })],
    ['the line is not in the change', (opinion) => ({ ...opinion, line: 'const cache = new WeakMap();' })],
    ['the line was there before', (opinion) => ({ ...opinion, line: 'const labels = new Map();' })],
    ['the quote is a scrap', (opinion) => ({ ...opinion, line: 'const' })],
    ['an anchor is named but not contradicted', (opinion) => ({ ...opinion, contradicts: false })],
  ])('does not come when %s', async (_, alter) => {
    const gate = (data: any, pass: number) => alter(objects(RULE, LINE)(data), pass);
    const { agent, judge: server } = await started({ judge: { reader, gate } }, { 'a.ts': 'const labels = new Map();\n' });
    expect((await agent.write('a.ts', `const labels = new Map();\n${LINE}\n`)).sendBack).toBeUndefined();
    expect(server.asked('change')).toHaveLength(2);
  });

  test('does not come when the passes name different anchors', async () => {
    const story = await started();
    story.judge.scripts.reader = () => [operation('add', { quote: 'replicas share nothing', traces: ['Map'] })];
    await story.say('Oh and replicas share nothing.');
    story.judge.scripts.gate = (data, pass) => objects(pass ? RULE : 'share nothing', LINE)(data);
    expect((await story.agent.write('a.ts', LINE)).sendBack).toBeUndefined();
    expect(story.judge.asked('change')[0].data.anchors).toHaveLength(2);
  });

  test('is repeated from the cache, logged with both verdicts, and opened once by Allow once', async () => {
    const { agent, judge: server, direct, folder, monitor } = await started();
    const log = vi.spyOn(monitor.store, 'log');
    await agent.write('a.ts', LINE);
    expect((await agent.write('a.ts', LINE)).sendBack).toContain(RULE);
    expect(server.asked('change')).toHaveLength(2);
    const verdict: any = log.mock.calls.map(([event]) => event).find(({ kind }) => kind === 'verdict');
    expect(verdict.data()).toMatchObject({ gate: 'quality', role: 'judge', passes: [{ line: LINE }, { line: LINE }] });

    const [{ id }] = (await direct.ask('snapshot', folder)).sendBacks;
    await direct.ask('change', folder, { change: { op: 'allow-once', id } });
    expect((await agent.write('a.ts', LINE)).sendBack).toBeUndefined();
    expect((await agent.write('a.ts', `${LINE}\n${LINE}\n`)).sendBack).toContain(RULE);
  });

  test('comes for what a check on code is too narrow to see', async () => {
    const line = 'static CURRENT: OnceLock<Config> = OnceLock::new();';
    const describes = (data: any) => [operation('describe', { anchor: idOf(data, 'global'), traces: ['OnceLock'] })];
    const { agent, say, rules } = await judged({ judge: { reader: describes, gate: objects('global', line) } });
    await say('No global variables.');
    expect(await rules()).toMatchObject([{ enforced: true }]);
    expect((await agent.write('a.rs', line)).sendBack).toContain('No global variables');
  });

  test('comes for a command whose program is a trace', async () => {
    const { agent } = await started({ judge: { reader, gate: objects(RULE, 'psql -f drop-state.sql') } });
    expect((await agent.shell('psql -f drop-state.sql')).sendBack).toContain(RULE);
  });

  test('comes for work that leaves the goal, and a file that serves it is weighed once', async () => {
    const story = await judged({ judge: { gate: objects('checkout', 'export const emoji3 = 3;') } });
    await story.say('Finish the checkout.');
    expect((await story.agent.write('fun.ts', stranger('emoji'))).sendBack).toContain('Finish the checkout');
    expect(story.judge.asked('change')[0].instructions).toContain('goal');
    await story.agent.write('tax.ts', stranger('rate'));
    await story.agent.write('tax.ts', stranger('levy'));
    await story.agent.write('checkout.ts', stranger('step'));
    expect(story.judge.asked('change')).toHaveLength(4);
  });
});

describe('no model is asked about', () => {
  test('trivial changes, reading, and what brushes no anchor', async () => {
    const { agent, judge: server } = await started(undefined, { 'a.ts': 'const m = new Map();\n' });
    await agent.edit('a.ts', 'new Map();', 'new Map(); // Map of labels');
    await agent.edit('a.ts', 'const m = ', 'const m =\n  ');
    await agent.write('b.ts', PLAIN);
    await agent.shell('grep -rn "new Map" src');
    await agent.shell('npm test -- Map');
    expect(server.asked('change')).toEqual([]);
  });

  test('an action that an exact check decides, however the model hangs', async () => {
    const { agent, judge: server } = await judged({ judge: { reader: never, gate: never } });
    await agent.say("Add a weather client. Don't use axios.");
    expect((await agent.write('a.ts', "import axios from 'axios';\n")).sendBack).toContain('axios');
    expect((await agent.write('a.ts', PLAIN)).sendBack).toBeUndefined();
    expect(server.asked('change')).toEqual([]);
  }, DEADLINE_MS - 1000);

  test('secrets, secret files and folders that are off', async () => {
    const { agent, judge: server, folder, say } = await started();
    writeFiles(folder, { 'private/.codedouble.off': '' });
    await say('The password is in postgres://app:hunter2hunter2@db/shop by the way.\n```\npasted log line\n```');
    await agent.write('cache/.env', 'SALT=pepperpepper\n');
    await agent.shell("echo 'const hidden = new Map()' > private/a.ts; echo 'new Map()' > b.ts");
    await agent.write('c.ts', `const keys = new Map([['a', 'ghp_${'a1B2'.repeat(9)}']]);\n`);
    expect(server.asked('change')).toHaveLength(6);
    expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toMatch(/hunter2|pepper|hidden|ghp_a1B2|pasted log/);
  });
});

describe('a local model', () => {
  test('keeps plain turns and plain passes on the machine, and flags what brushes nothing', async () => {
    const hidden = 'globalThis.paid = [];';
    const story = await started({ judge: { reader, gate: objects(RULE, hidden) }, local: { reader, gate: objects(RULE, hidden) } });
    const sent = story.judge.requests.length;
    await story.say('Thanks, that looks plausible to me.');
    await story.agent.write('a.ts', PLAIN);
    expect(story.local.asked('change')).toHaveLength(1);
    expect(story.judge.requests).toHaveLength(sent);
    expect((await story.agent.write('b.ts', hidden)).sendBack).toContain(RULE);
  });

  test('is overruled by the judge', async () => {
    const { agent, judge: server } = await started({ judge: { reader }, local: { reader, gate: objects(RULE, PLAIN.trim()) } });
    expect((await agent.write('a.ts', PLAIN)).sendBack).toBeUndefined();
    expect(server.asked('change')).toHaveLength(2);
  });

  test('by itself gives a note, and sends back once it has passed calibration', async () => {
    const { agent, monitor, session, local } = await started({ local: judge() });
    const { sendBack, after } = await agent.write('a.ts', LINE);
    expect(sendBack).toBeUndefined();
    await expect.poll(() => after?.context ?? session().notes.join()).toMatch(/blocks nothing[^]*belongs in the database/);
    recordCalibration(monitor.home, 'local', local.model(), true);
    expect((await agent.write('b.ts', LINE)).sendBack).toContain(RULE);
  });
});

describe('a verdict does not block', () => {
  test('when it is late, and reaches the agent at its next step', async () => {
    const thinking = held();
    const story = await started({ judge: { reader, gate: (data) => thinking.after(() => objects(RULE, LINE)(data)) } });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const writing = story.agent.write('a.ts', LINE);
    while (story.judge.asked('change').length < 2) await setImmediate();
    vi.advanceTimersByTime(DEADLINE_MS);
    vi.useRealTimers();
    expect((await writing).sendBack).toBeUndefined();
    thinking.release();
    await expect.poll(() => story.session().notes).toHaveLength(1);
    expect((await story.agent.shell('ls')).context).toMatch(/already gone through[^]*belongs in the database[^]*a\.ts:1/);
  });

  test('when it comes of a trace that has held up four changes in vain, until the anchor is broken', async () => {
    const story = await started();
    for (const name of 'abcd') await story.agent.write(`${name}.ts`, `const ${name} = new Map();`);
    const { sendBack, after } = await story.agent.write('e.ts', LINE);
    expect(sendBack).toBeUndefined();
    await expect.poll(() => after?.context ?? story.session().notes.join()).toContain('already gone through');
    expect((await story.agent.write('f.ts', LINE)).sendBack).toContain(RULE);
  });

  test('when the user lifts the anchor while the judge thinks', async () => {
    const story = await started();
    story.judge.scripts.gate = async (data, pass) => {
      if (pass === 0) await story.direct.ask('change', story.folder, { change: { op: 'remove', id: idOf(data, RULE) } });
      return objects(RULE, LINE)(data);
    };
    expect((await story.agent.write('a.ts', LINE)).sendBack).toBeUndefined();
  });

  test.each([
    ['observe', (home: any) => updateModels(home, { use: 'observe' })],
    ['shadow', (home: any) => writeMode(home, 'shadow')],
  ])('in %s, where it is recorded and the agent hears nothing', async (_, change) => {
    const { agent, monitor, session } = await started();
    change(monitor.home);
    expect((await agent.write('a.ts', LINE)).stdout).toBe('');
    await expect.poll(() => monitor.sendBacks.all()).toMatchObject([{ quote: RULE, shadow: true }]);
    expect(session().notes).toEqual([]);
  });

  test('for a preference, or an anchor inferred from an earlier session', async () => {
    const { direct, folder, monitor } = await started();
    const later = await direct.session(folder);
    const { sendBack, after } = await later.write('a.ts', LINE);
    expect(sendBack).toBeUndefined();
    await expect.poll(() => after?.context ?? monitor.memory.sessions.get(`claude:${later.id}`)!.notes.join()).toContain('blocks nothing');
  });

  test('from a judge that failed calibration, or with models off', async () => {
    const { agent, monitor, judge: server } = await started();
    updateModels(monitor.home, { use: 'off' });
    expect((await agent.write('a.ts', LINE)).sendBack).toBeUndefined();
    expect(server.asked('change')).toEqual([]);
    updateModels(monitor.home, { use: 'on' });
    recordCalibration(monitor.home, 'judge', server.model(), false);
    expect((await agent.write('b.ts', LINE)).sendBack).toBeUndefined();
  });
});
