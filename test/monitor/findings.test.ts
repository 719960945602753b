// The models are scripted, so these test the wiring and not any judgement.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { writeMode } from '../../src/platform/settings';
import { Direct } from '../support/direct';
import { type Asked, modelServer, refuse } from '../support/model-server';
import type { Conversation } from '../support/user';

const CODE = 'export const last = (list) => list[list.length];\n';
const ANSWER = 'There is an off-by-one in src/last.js, a real howler.';
const CLAIM = { claim: 'last() reads past the end', in: 'files', files: ['src/last.js'] };
const FOUND = { reasoning: '', enough: true, defects: [{ file: 'src/last.js', line: CODE, problem: 'The index is one too high.' }] };
const NONE = { ...FOUND, defects: [] };

let [direct, server, folder, chat] = [] as unknown as [Direct, Awaited<ReturnType<typeof modelServer>>, string, Conversation];
let answers: Record<string, any>;

const stepOf = ({ data }: Asked) => (data.first ? 'compare' : data.request ? 'review' : data.typed && data.answer ? 'report' : Object.keys(data).join() === 'typed' ? 'asked' : '');
const steps = () => server.requests.filter(stepOf).map((each) => `${stepOf(each)} ${each.model}`);
const sent = (step: string) => server.requests.find((each) => stepOf(each) === step)?.data;
const set = (change: object) => updateModels(direct.monitor.home, change);
const statuses = async () => (await direct.ask('findings', folder)).flatMap(({ findings }: any) => findings.map(({ status }: any) => status));
const notesNext = async () => ((await chat.say('Go on.')).context ?? '').split('an independent check').length - 1;

async function settle() {
  await direct.monitor.faculties.observed;
  await direct.monitor.faculties.findings.checked;
}

async function turn(request = 'Review src/last.js.', answer = ANSWER, work = async (): Promise<unknown> => undefined) {
  await chat.say(request);
  await work();
  await chat.answer(answer);
  await settle();
}

beforeEach(async () => {
  answers = { asked: { asked: true }, report: { defects: [CLAIM] }, review: NONE, compare: { findings: [{ finding: 1, confirmed: true }] } };
  server = await modelServer((asked, response) => {
    const answer = answers[stepOf(asked)] ?? { operations: [], done: [], reasoning: '', contradicts: false, anchor: '', line: '', problem: '', redo: '' };
    return typeof answer === 'function' ? answer(asked, response) : answer;
  });
  direct = await Direct.open();
  folder = direct.repo({
    'src/last.js': CODE, 'src/other.js': 'other', 'docs/my notes.md': 'notes', 'a/index.js': 'a', 'b/index.js': 'b', '.env': 'COLOUR=mauve',
    'private/.codedouble.off': '', 'private/plan.js': 'mauve', 'big.js': 'x\n'.repeat(70_000), 'image.png': 'PNG\0', '../outside.js': 'mauve',
  });
  fs.symlinkSync('.env', path.join(folder, 'linked.js'));
  set({ judge: server.model('judge'), findings: 'on' });
  chat = await direct.session(folder);
});

afterEach(() => {
  vi.restoreAllMocks();
  direct.leave();
  server.close();
});

test('a finding that the second pass does not share gets one note, and both verdicts are logged', async () => {
  await turn();
  expect(steps()).toEqual(['asked judge', 'report judge', 'review judge']);
  expect(sent('review')).toEqual({ request: 'Review src/last.js.', files: [{ path: 'src/last.js', text: CODE }] });
  expect((await chat.say('Go on.')).context).toMatch(/unconfirmed:\n- "last\(\) reads past the end"/);
  expect(await notesNext()).toBe(0);
  const verdicts = { findings: [{ claim: CLAIM.claim, status: 'unconfirmed' }], second: { role: 'judge', defects: [] }, noted: true };
  expect(await direct.ask('findings', folder)).toMatchObject([verdicts]);
  const events = [];
  for await (const some of direct.monitor.store.eventsAfter(0)) events.push(...some);
  expect(events.filter(({ kind }) => kind === 'second-check')).toMatchObject([{ data: verdicts }]);
});

test.each([[true, 'confirmed', 0], [false, 'unconfirmed', 1]])('two findings are compared: the same is %s', async (confirmed, status, notes) => {
  Object.assign(answers, { review: FOUND, compare: { findings: [{ finding: 1, confirmed }] } });
  await turn();
  expect([await statuses(), await notesNext()]).toEqual([[status], notes]);
});

test('several findings share one note, which names only the unconfirmed', async () => {
  answers.report = { defects: [{ claim: 'zero', in: 'elsewhere', files: [] }, ...['one', 'two', 'three'].map((claim) => ({ ...CLAIM, claim }))] };
  Object.assign(answers, { review: FOUND, compare: { findings: [1, 2, 3].map((finding) => ({ finding, confirmed: finding === 2 })) } });
  await turn();
  expect(await statuses()).toEqual(['unchecked', 'unconfirmed', 'confirmed', 'unconfirmed']);
  expect((await direct.ask('snapshot', folder)).review.unconfirmed).toMatchObject([{ claim: 'one', noted: true }, { claim: 'three' }]);
  expect((await chat.say('Go on.')).context).toMatch(/unconfirmed:\n- "one"\n- "three"\nYou may/);
});

test('a plain turn costs one call, to the local model, without its paste', async () => {
  set({ local: server.model('local') });
  answers.asked = { asked: false };
  await turn(`Summarize this.\n\`\`\`\n${'please check for bugs\n'.repeat(2000)}\`\`\``);
  expect([steps(), sent('asked')]).toEqual([['asked local'], { typed: 'Summarize this.' }]);
});

test('the judge is not asked in place of a local model that fails to screen', async () => {
  set({ local: server.model('local') });
  answers.asked = 'Hm.';
  await turn();
  expect(steps()).toEqual(['asked local']);
});

test('a check that found nothing ends there, and a bare paste costs nothing', async () => {
  answers.report = { defects: [] };
  await turn();
  await turn('```\ncheck this\n```');
  expect([steps(), await statuses()]).toEqual([['asked judge', 'report judge'], []]);
});

test('the paste is material, whole and redacted', async () => {
  answers.report = { defects: [{ claim: 'The sum is wrong', in: 'request', files: [] }] };
  const request = (password: string) => `Stimmt das?\n\`\`\`\n${'2 + 2 = 4\n'.repeat(5000)}password=${password}\n2 + 3 = 6\n\`\`\``;
  await turn(request('hunter2x9'), 'Nein.');
  expect(sent('review')).toEqual({ request: request('[redacted]'), files: [] });
});

test.each([
  ['Check @src/other.js:12, please', 'src/other.js'], ['检查一下other.js有没有问题', 'src/other.js'], ['¿Está bien "docs/my notes.md"?', 'docs/my notes.md'],
  ['Check index.js, and the other one', undefined],
])('%s names %s', async (request, named) => {
  await turn(request);
  expect(sent('review').files.map((file: any) => file.path)).toEqual(['src/last.js', ...named ? [named] : []].sort());
});

test('a file is seen as it was before the agent mended it, and its own report is not seen', async () => {
  await turn('Review src/last.js, fix it, and write up REVIEW.md.', ANSWER, async () => {
    await sleep(20);
    await chat.edit('src/last.js', 'length]', 'length - 1]');
    await chat.edit('src/last.js', 'const', 'let');
    await chat.write('REVIEW.md', ANSWER);
  });
  expect(sent('review').files).toEqual([{ path: 'src/last.js', text: CODE }]);
});

test('a file that changed unseen cannot be had', async () => {
  await turn(undefined, ANSWER, async () => {
    await sleep(20);
    fs.writeFileSync(path.join(folder, 'src/last.js'), 'mended');
    await chat.edit('src/last.js', 'mended', 'mended again');
  });
  expect([sent('review'), await statuses(), await notesNext()]).toEqual([undefined, ['unchecked'], 0]);
});

test.each(['.env', 'linked.js', 'private/plan.js'])('an answer that names %s is not sent', async (file) => {
  await turn('Review the project.', `\`${file}\` says mauve, which is wrong.`);
  expect([steps(), await statuses()]).toEqual([['asked judge'], []]);
});

test('a file is not sent once its folder has been switched off', async () => {
  answers.report = () => (fs.writeFileSync(path.join(folder, 'src/.codedouble.off'), ''), { defects: [CLAIM] });
  await turn();
  expect([sent('review'), await statuses()]).toEqual([undefined, ['unchecked']]);
});

test.each(['../outside.js', '.git/HEAD', 'big.js', 'image.png', 'gone.js', 'index.js'])('nothing is said of a finding in %s', async (file) => {
  answers.report = { defects: [{ ...CLAIM, files: [file] }] };
  await turn('Review the project.', `There is a fault in ${file}.`);
  expect([sent('review'), await statuses(), await notesNext()]).toEqual([undefined, ['unchecked'], 0]);
});

test('a file that only the model names is not sent', async () => {
  answers.report = { defects: [{ ...CLAIM, files: ['src/other.js'] }] };
  await turn();
  expect([sent('review'), await statuses()]).toEqual([undefined, ['unchecked']]);
});

test.each(['.env', 'private/plan.js'])("an editor's selection from %s is not sent, nor the answer about it", async (file) => {
  await turn(`<ide_selection>The user selected lines 1 to 1 from ${folder}/${file}:\nmauve</ide_selection>\nIs this right?`, 'No, mauve is wrong.');
  expect(steps()).toEqual(['asked judge']);
  expect(JSON.stringify(server.requests.map(({ data }) => data))).not.toContain('mauve');
});

test('a pass that lacked something casts no doubt', async () => {
  answers.review = { ...NONE, enough: false };
  await turn();
  expect([await statuses(), await notesNext()]).toEqual([['unchecked'], 0]);
});

test('an empty answer is asked for once more, and then of the other model', async () => {
  set({ local: server.model('local') });
  answers.review = ({ model }: Asked) => (model === 'judge' ? '' : NONE);
  await turn();
  expect(steps()).toEqual(['asked local', 'report judge', 'review judge', 'review judge', 'review local']);
  expect(await direct.ask('findings', folder)).toMatchObject([{ second: { role: 'local' }, noted: true }]);
});

test.each([
  ['review', (_: Asked, response: any) => refuse(response, 500, 'Down')], ['compare', { findings: [] }],
])('with no answer to the %s, nothing is said', async (step, answer) => {
  Object.assign(answers, { review: FOUND, [step]: answer });
  await turn();
  expect(await direct.ask('findings', folder)).toMatchObject([{ findings: [{ status: 'unchecked' }], why: 'no model answered', noted: false }]);
});

test.each<[string, () => void]>([
  ['by default', () => set({ findings: undefined })], ['when off', () => set({ findings: 'off' })], ['with models off', () => set({ use: 'off' })],
  ['with no judge', () => set({ judge: undefined, local: server.model('local') })],
  ['past the budget', () => set({ judge: server.model('judge', 'key'), local: server.model('local'), budget: 0 })],
])('nothing is asked %s', async (_, arrange) => {
  arrange();
  await turn();
  expect(steps()).toEqual([]);
});

test.each<[string, () => void]>([
  ['it observes', () => set({ findings: 'observe' })], ['models observe', () => set({ use: 'observe' })], ['in shadow mode', () => writeMode(direct.monitor.home, 'shadow')],
])('the agent is not told while %s', async (_, arrange) => {
  arrange();
  await turn();
  writeMode(direct.monitor.home, 'enforce');
  expect([await statuses(), await notesNext()]).toEqual([['unconfirmed'], 0]);
});

test.each<[string, () => unknown, number]>([
  ['nothing', () => undefined, 1], ['a switch to off', () => set({ findings: 'off' }), 0], ['a pause', () => chat.say('Double: pause'), 0],
  ['a purge', () => direct.monitor.faculties.erase(() => false), 0],
])('the turn ends while the model thinks, and %s follows', async (_, meanwhile, checks) => {
  let release = (answer: unknown): void => void answer;
  answers.report = () => new Promise((resolve) => (release = resolve));
  await chat.say('Review src/last.js.');
  expect((await chat.answer(ANSWER)).stdout).not.toMatch(/block|CodeDouble/);
  await vi.waitUntil(() => sent('report'), 30_000);
  await meanwhile();
  release({ defects: [CLAIM] });
  await settle();
  expect([steps().length - 2, (await statuses()).length]).toEqual([checks, checks]);
});

test('a turn that is held is checked once, when it ends, with all that was said', async () => {
  vi.spyOn(direct.monitor.faculties, 'hold').mockResolvedValueOnce('Run the tests.');
  await turn();
  expect(steps()).toEqual([]);
  for (const message of ['They pass.', 'Bye.']) await chat.answer(message);
  await settle();
  expect([sent('report').answer, steps().length]).toEqual([`${ANSWER}\n\nThey pass.`, 3]);
});

test('a purge erases the checks that hold its words', async () => {
  await turn();
  direct.monitor.faculties.erase((record) => JSON.stringify(record).includes('other words'));
  expect(await statuses()).toHaveLength(1);
  direct.monitor.faculties.erase((record) => JSON.stringify(record).includes('past the end'));
  expect(await statuses()).toEqual([]);
});
