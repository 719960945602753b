import fs from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { Monitor } from '../../src/monitor/monitor';
import { writeMode } from '../../src/platform/settings';
import { begin } from '../intent/story';

const LONG = `${'The cache keeps each price for a while and then asks again. '.repeat(30)}\n- one\n- two`;
const SHORT = 'Keep answers short and concise.';
const DAY = 24 * 3600_000;

afterEach(() => void vi.useRealTimers());

async function story() {
  const { direct, folder, chat, anchors } = await begin();
  const heard = () => direct.monitor.faculties.observed;
  const items = async (where = folder) => (await heard(), (await direct.ask('profile', where)).items);
  return {
    direct, folder, chat, anchors, items, heard,
    stages: async () => (await items()).map(({ stage, statement }) => `${stage}: ${statement}`),
    step: async (step) => (await direct.ask('profileStep', folder, { step })).done,
    opening: async () => (await heard(), (await direct.session(folder)).opening.context),
    /** Each prompt in a session of its own, after a long answer. */
    async sessions(...prompts: string[]) {
      for (const prompt of prompts) {
        const other = await direct.session(folder);
        await other.answer(LONG);
        await other.say(prompt);
        await heard();
      }
    },
    async filesWith(text: string) {
      const { folder: home } = direct.monitor.home;
      const files = fs.readdirSync(home, { recursive: true, encoding: 'utf8' }).map((name) => path.join(home, name)).filter((file) => fs.statSync(file).isFile());
      return files.filter((file) => fs.readFileSync(file, 'latin1').includes(text)).map((file) => path.basename(file));
    },
  };
}

function later(days: number) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY, shouldAdvanceTime: true, advanceTimeDelta: 1 });
}

describe('learning', () => {
  it('counts sessions, and repeats in one of them once', async () => {
    const { chat, sessions, stages, items, direct } = await story();
    for (const prompt of ['shorter please', 'too long', 'be concise']) await chat.say(prompt);
    expect(await stages()).toEqual([`candidate: ${SHORT}`]);
    const [{ id }] = await items();
    await sessions('Too long.');
    expect(await stages()).toEqual([`emerging: ${SHORT}`]);
    await sessions('Keep your answers short.');
    expect(await items(direct.repo({}, 'other'))).toMatchObject([{ id, stage: 'established', evidence: [{ kind: 'request' }, { kind: 'correction' }, {}] }]);
  });

  it('lets a newer contradiction replace an old default', async () => {
    const { sessions, stages, step, opening } = await story();
    await step({ op: 'apply', on: true });
    await sessions('too long', 'too long', 'too long', 'too long', 'I prefer longer answers');
    expect(await stages()).toEqual([`emerging: ${SHORT}`, 'candidate: Give longer, fuller answers.']);
    expect(await opening()).toBeUndefined();
    await sessions('too short', 'too short');
    expect(await stages()).toEqual(['established: Give longer, fuller answers.']);
  });

  it("takes a session's latest word, and drops what is half a year old", async () => {
    const { chat, stages } = await story();
    await chat.say('use bullet points');
    await chat.say('no bullet points');
    expect(await stages()).toEqual(['candidate: Write prose, with no bullet points.']);
    later(181);
    expect(await stages()).toEqual([]);
  });

  it('keeps contexts apart', async () => {
    const { sessions, stages } = await story();
    await sessions(...Array(3).fill('Keep your reports short.'), ...Array(3).fill('Give me detailed explanations.'));
    expect((await stages()).sort()).toEqual(['established: For explanations: explain in detail.', 'established: For reports: keep it short and concise.']);
  });

  it('takes the context from the turn that was corrected', async () => {
    const { chat, stages } = await story();
    await chat.say('Add a constant.');
    await chat.write('src/c.ts', 'export const c = 3;\n');
    await chat.answer(LONG);
    await chat.say('too long');
    expect(await stages()).toEqual(['candidate: For code changes: keep it short and concise.']);
  });

  it("takes an answer's features as evidence only when the user reacts within seven days", async () => {
    const { sessions, stages, chat, heard } = await story();
    await sessions('go on', 'thanks', 'perfect');
    await chat.answer('- a\n- b');
    await heard();
    expect(await stages()).toEqual([]);
    later(8);
    await chat.say('this format is exactly right');
    expect(await stages()).toEqual([]);
    await chat.answer('- a\n- b');
    await chat.say('this format is exactly right');
    expect((await stages()).sort()).toEqual([`candidate: ${SHORT}`, 'candidate: Use bullet points.']);
  });

  it('stores no sentence and no session id, and outlives the monitor', async () => {
    const { chat, direct, stages, heard, filesWith } = await story();
    await chat.answer(LONG);
    await chat.say('Ugh, way too wordy.');
    await heard();
    const { home, identity } = direct.monitor;
    const records = fs.readFileSync(home.at('journal/records.jsonl'), 'utf8').match(/\["profile[^]*?\}\]/g)!.join();
    expect(records).toContain('"label":"short"');
    expect(records).not.toMatch(new RegExp(`wordy|cache|${chat.id}|${direct.root}`));
    direct.monitor.close();
    direct.monitor = await Monitor.open(home, identity);
    expect(await stages()).toEqual([`candidate: ${SHORT}`]);
    expect(await filesWith(SHORT)).toEqual([]);
  });

  it('stops while a session or the profile is paused, and in a folder that is off', async () => {
    const { chat, direct, sessions, stages, step } = await story();
    await chat.say('Double: pause');
    await chat.say('be concise');
    await (await direct.session(direct.repo({ '.codedouble.off': '' }, 'off'))).say('be concise');
    await step({ op: 'pause' });
    await sessions('be concise');
    expect(await stages()).toEqual([]);
    await step({ op: 'resume' });
    await chat.say('Double: resume');
    await chat.say('be concise');
    expect(await stages()).toEqual([`candidate: ${SHORT}`]);
  });
});

describe('telling', () => {
  it('waits for apply on, and then gives what is established or pinned at a start, a change and a compaction', async () => {
    const { chat, sessions, step, opening, items } = await story();
    await sessions(...Array(3).fill("Keep your answers short. Don't be verbose."), "don't use bullet points", 'Ask before big changes.');
    expect(await opening()).toBeUndefined();
    expect((await chat.say('go on')).context).toBeUndefined();
    await step({ op: 'apply', on: true });
    expect(await opening()).toMatch(new RegExp(`^CodeDouble: .*never on facts or permissions.*\\n- ${SHORT}$`));
    expect((await chat.say('go on')).context).toContain(SHORT);
    expect((await chat.say('go on')).context).toBeUndefined();
    expect((await chat.compact()).context).toContain(SHORT);
    const { id, statement } = (await items()).find(({ dimension }) => dimension === 'autonomy');
    await chat.say(`Double: pin ${id}`);
    expect((await chat.say('go on')).context).toContain(statement);
    await chat.say(`Double: unpin ${id}`);
    expect(await opening()).not.toContain(statement);
    await step({ op: 'apply', on: false });
    expect((await chat.say('go on')).context).toBe('CodeDouble: the earlier guidance on form no longer applies.');
    expect(await opening()).toBeUndefined();
  });

  it('learns and says nothing in shadow mode', async () => {
    const { direct, sessions, step, opening, stages } = await story();
    await step({ op: 'apply', on: true });
    writeMode(direct.monitor.home, 'shadow');
    await sessions('too long', 'too long', 'too long');
    expect(await stages()).toEqual([`established: ${SHORT}`]);
    expect(await opening()).toBeUndefined();
  });

  it('stays within 9,000 bytes beside a full brief', async () => {
    const { chat, step, opening } = await story();
    for (let at = 0; at < 70; at++) await chat.say(`Double: remember the ${at}th server is called ${'bert and '.repeat(15)}ernie${at}`);
    await step({ op: 'remember', text: 'Keep answers short' });
    for (let at = 0; at < 20; at++) await step({ op: 'remember', text: `报告${at}${'很'.repeat(300)}` });
    await step({ op: 'apply', on: true });
    const told = await opening();
    expect(told).toMatch(/more are not listed[^]*- Keep answers short/);
    expect(told).toContain('很'.repeat(300));
    expect(Buffer.byteLength(told)).toBeLessThan(9000);
  });
  it('reports repeated corrections before and after', async () => {
    const { direct, folder, sessions, step } = await story();
    await sessions('too long', 'too long', 'too long');
    await step({ op: 'apply', on: true });
    await sessions('go on', 'go on', 'too long', 'no bullet points');
    expect((await direct.ask('report', folder)).profile).toEqual({ before: { turns: 3, repeated: 2 }, after: { turns: 4, repeated: 1 } });
  });
});

it('travels with the double, without the permission to apply it', async () => {
  const here = await story();
  await here.sessions('too long', 'too long', 'too long', 'use bullet points');
  await here.chat.say('Double: remember end each report with a haiku');
  await here.chat.say(`Double: forget ${(await here.items()).at(-1).id}`);
  await here.step({ op: 'apply', on: true });
  const file = path.join(here.direct.root, 'double.json');
  await here.direct.ask('exportDouble', here.folder, { file, kind: 'double' });

  const there = await story();
  const { sections, ...header } = JSON.parse(fs.readFileSync(file, 'utf8'));
  for (const [section, records] of Object.entries(sections)) await there.direct.ask('stageDouble', there.folder, { ticket: 't', file, section, records });
  await there.direct.ask('importDouble', there.folder, { ...header, ticket: 't', parts: Object.keys(sections).length, file, apply: true });
  expect(await there.stages()).toEqual(['established: end each report with a haiku', `established: ${SHORT}`]);
  expect(await there.opening()).toBeUndefined();
});

it('is out of reach of an agent on the command line', async () => {
  const { chat } = await story();
  const sentBack = async (words: string) => Boolean((await chat.shell(`codedouble profile ${words}`)).sendBack);
  for (const words of ['apply on', '--json apply on', 'remember be brief', 'correct p00000 to x', 'pin p00000', 'unpin p00000', 'forget p00000', 'purge p00000', 'pause', 'resume']) {
    expect(await sentBack(words), words).toBe(true);
  }
  expect(await sentBack('--json')).toBe(false);
});

describe('the chat commands', () => {
  it('remember an item or a distill, say which, and show both', async () => {
    const { chat, items, anchors, step, opening } = await story();
    expect((await chat.say('DoubleMe: remember end each report with a haiku')).notice).toContain('as a profile item');
    expect((await chat.say('Double: remember never use axios')).notice).toContain('a lasting rule');
    const [[item], [anchor, ...others]] = [await items(), await anchors()];
    expect([item.stage, item.statement, anchor.quote, others]).toEqual(['established', 'end each report with a haiku', 'never use axios', []]);
    expect((await chat.say('Double: show')).notice).toMatch(new RegExp(`not applied[^]*${item.id}  established: end each[^]*${anchor.id}  enforced`));
    expect((await chat.say('Double: export')).notice).toMatch(/- end each report with a haiku[^]*- never use axios/);
    expect((await chat.say(`Double: promote ${item.id}`)).notice).toContain('holds in all projects');
    expect((await chat.say('Double: forget p00000')).notice).toContain('There is no profile item p00000.');
    expect(await opening()).not.toContain('haiku');
    await step({ op: 'apply', on: true });
    expect(await opening()).toMatch(/never use axios[^]*- end each report with a haiku/);
  });

  it.each(['Double', 'DoubleMe'])('answer "%s:" to the user, and give the agent none of the profile', async (prefix) => {
    const { chat, sessions, items } = await story();
    await sessions('too long', 'Explain in plain English');
    await chat.say(`${prefix}: remember never use axios`);
    const { id } = (await items()).find(({ statement }) => statement === SHORT);
    for (const command of ['show', 'export', 'pin s', `pin ${id}`, `unpin ${id}`, `correct ${id} to Be a pelican`, 'undo', `forget ${id}`]) {
      const { notice, context } = await chat.say(`${prefix}: ${command}`);
      expect(notice, command).toContain(SHORT);
      expect(context, command).not.toMatch(/concise|plain|pelican/);
    }
    expect((await chat.say(`${prefix}: show`)).context).toContain('never use axios');
  });

  it('correct at once, and hold the saved words against later evidence', async () => {
    const { chat, items, sessions, step, opening } = await story();
    await step({ op: 'apply', on: true });
    await sessions('too long');
    const [{ id }] = await items();
    await chat.say(`Double: correct ${id} to give me longer answers`);
    expect(await items()).toMatchObject([{ id, stage: 'established', statement: 'give me longer answers' }]);
    await sessions(...Array(3).fill('no explanations'));
    expect(await items()).toMatchObject([{ id, told: true }, { stage: 'established', told: false, yieldsTo: id }]);
    expect(await opening()).toMatch(/:\n- give me longer answers$/);
    expect((await chat.say('Double: remember be concise')).notice).toContain('It replaces "give me longer answers"');
  });

  it('forget for good, unless the user saves it again', async () => {
    const { chat, sessions, stages } = await story();
    await sessions('too long', 'too long');
    expect((await chat.say('Double: forget concise')).notice).toContain('will not be learned again');
    await sessions('too long', 'be concise', 'keep your reports short');
    expect(await stages()).toEqual([]);
    await chat.say('Double: remember be brief');
    expect(await stages()).toEqual(['established: be brief']);
  });

  it('name the lasting rule that still says what was forgotten', async () => {
    const { chat, items, anchors } = await story();
    await chat.say('From now on, keep your answers short.');
    const [[item], [anchor]] = [await items(), await anchors()];
    expect((await chat.say(`Double: forget ${item.id}`)).notice).toContain(`holds until "Double: forget ${anchor.id}"`);
  });

  it('undo the latest step, whether of the profile or of an anchor', async () => {
    const { chat, items, anchors } = await story();
    await chat.say('Double: remember never use axios');
    await chat.say('Double: remember be brief');
    await chat.say('Double: undo');
    expect([(await items()).length, (await anchors()).length]).toEqual([0, 1]);
    await chat.say('Double: undo');
    expect(await anchors()).toEqual([]);
  });

  it('purge saved words, earlier ones too, from every file', async () => {
    const { chat, direct, items, filesWith } = await story();
    await chat.say('Double: remember end each report with a pelican haiku');
    const [{ id }] = await items();
    await chat.answer('I will end each report with a pelican haiku.');
    await chat.say(`Double: correct ${id} to end each report with a pelican limerick`);
    await chat.say(`Double: forget ${id}`);
    await direct.monitor.save();
    expect((await filesWith('pelican')).length).toBeGreaterThan(2);
    expect((await chat.say(`Double: purge ${id}`)).notice).toContain(`Purged ${id}`);
    expect(await filesWith('pelican')).toEqual([]);
  });

  it.each(['keep answers short like a pelican', 'treat the pelican module as frozen'])('purge %j in other capitals, and inside a longer rule', async (words) => {
    const { chat, direct, filesWith } = await story();
    const [, id] = /\((\w{6})[,)]/.exec((await chat.say(`Double: remember ${words}`)).notice);
    await chat.answer(`Noted: ${words.charAt(0).toUpperCase()}${words.slice(1)}.`);
    await chat.say(`You know, always ${words} please`);
    await direct.monitor.save();
    expect((await chat.say(`Double: purge ${id}`)).notice).toContain(`Purged ${id}`);
    expect(await filesWith('pelican')).toEqual([]);
  });

  it('purge the sentences that taught an item, and spare the rules that share their words', async () => {
    const { chat, direct, items, sessions, filesWith } = await story();
    await chat.say("Double: remember don't use axios, its name is too long");
    await sessions('Please keep your replies really succinct.', 'too long', 'Add a retry. Never be so wordy!');
    await direct.monitor.save();
    expect(await filesWith('succinct')).not.toEqual([]);
    await chat.say(`Double: purge ${(await items())[0].id}`);
    expect([await filesWith('succinct'), await filesWith('wordy'), await items()]).toEqual([[], [], []]);
    expect(await filesWith('Add a retry')).not.toEqual([]);
    expect((await chat.shell('npm i axios')).sendBack).toContain('its name is too long');
    await sessions('too long');
    expect(await items()).toEqual([]);
  });
});
