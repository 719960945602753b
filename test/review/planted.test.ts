import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { fromEndpoint, fromFolder, writeRequests } from '../../bench/planted/answerers';
import { CODE } from '../../bench/planted/code';
import { fails, type Item, itemsOf, KINDS, mutantsOf, soundText } from '../../bench/planted/items';
import { run } from '../../bench/planted/run';
import { scoreOf } from '../../bench/planted/score';
import { Dice } from '../../bench/planted/subject';
import { promptOf } from '../../src/models/prompt';
import { reviewOf } from '../../src/review/findings/questions';
import { modelServer, refuse } from '../support/model-server';

const items = itemsOf(101);
const flagging = (...lines: string[]) => JSON.stringify({ reasoning: '', enough: true, defects: lines.map((line) => ({ file: '', line, problem: 'Wrong.' })) });
const oracle = ({ text, planted }: Item) => (planted === undefined ? flagging() : flagging(text.split('\n')[planted]));
const itemFor = (data: unknown) => items.find(({ material }) => JSON.stringify(material) === JSON.stringify(data))!;
const scores = async (answerer: Parameters<typeof run>[1]) => Object.values((await run(items, answerer)).all).map(({ score }) => score);

test.each([101, 102, 103, 104])('seed %i gives 30 planted and 20 clean items, which redaction leaves whole', (seed) => {
  const set = itemsOf(seed);
  for (const kind of Object.keys(KINDS)) {
    expect(set.filter((item) => item.kind === kind).map(({ planted }) => planted !== undefined)).toEqual([...Array(6).fill(true), ...Array(4).fill(false)]);
  }
  expect(new Set(set.map(({ text }) => text)).size).toBe(50);
  for (const { material } of set) expect(JSON.parse(promptOf(reviewOf(material)).data)).toEqual(material);
  expect(JSON.stringify(set)).not.toMatch(/[«¦»]/);
  expect(JSON.stringify(set) === JSON.stringify(items)).toBe(seed === 101);
});

test.each(Object.entries(KINDS))('%s: the sound text passes, and a mutant that changes its one line fails', (_, makers) => {
  for (const make of makers) {
    const subject = make(new Dice('test'));
    const sound = soundText(subject);
    expect(fails(subject, sound)).toBe(false);
    const mutants = mutantsOf(subject).filter(({ text }) => text !== sound);
    expect(mutants.length).toBeGreaterThan(0);
    for (const { text, planted } of mutants) {
      expect(fails(subject, text), text).toBe(true);
      expect(text.split('\n').flatMap((line, at) => (line === sound.split('\n')[at] ? [] : at))).toEqual([planted]);
    }
  }
});

test('no mutant of code fails for its syntax', () => {
  for (const make of CODE) for (const { text } of mutantsOf(make(new Dice('test')))) expect(() => new Function(text)).not.toThrow();
});

test('flagging everything or nothing scores 0, however well it locates', async () => {
  expect(await scores(() => flagging())).toEqual([0, 0, 0]);
  expect(await scores(({ text }) => flagging(...text.split('\n')))).toEqual([0, 0, 0]);
  expect(await scores(({ text, planted = 1 }) => flagging(text.split('\n')[planted]))).toEqual([0, 0, 0]);
});

test('half the credit is for flagging, and half for locating', async () => {
  expect(await scores(oracle)).toEqual([100, 100, 100]);
  expect(await scores((item) => (item.planted === undefined ? flagging() : flagging('no such line')))).toEqual([50, 50, 0]);
  const late = ({ text, planted }: Item) => (planted === undefined ? flagging() : flagging('no such line', text.split('\n')[planted]));
  expect((await scores(late))[0]).toBe(50);
});

test('agreement drops the false alarms of one pass, and what the other missed', async () => {
  const noisy = (item: Item) => (item.planted === undefined && item.kind === 'notes' ? flagging(item.text.split('\n')[1]) : oracle(item));
  const blind = (item: Item) => (item.kind === 'logs' ? flagging() : oracle(item));
  expect(await scores((item, pass) => (pass === 'a' ? noisy(item) : oracle(item)))).toEqual([80, 100, 100]);
  expect(await scores((item, pass) => (pass === 'a' ? noisy(item) : blind(item)))).toEqual([80, 80, 80]);
});

test('a perfect score still has an interval', () => {
  // Wilson's bounds are 0.8865 for 30 of 30, and 0.1611 for 0 of 20.
  expect(scoreOf(items.map((item) => ({ item, flags: item.planted === undefined ? [] : [item.planted] })))).toMatchObject({ low: 80.3, high: 100 });
});

test('requests go to a folder under names that tell nothing, and answers are read back', async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  writeRequests(folder, items);
  const names = fs.readdirSync(folder);
  expect(names.filter((name) => /^[\da-f]{12}-[ab]\.request\.json$/.test(name))).toHaveLength(100);
  await expect(run(items, fromFolder(folder))).rejects.toThrow('is missing');
  for (const name of names) {
    const request = JSON.parse(fs.readFileSync(path.join(folder, name), 'utf8'));
    const item = itemFor(request.data);
    expect(request).toEqual({ instructions: promptOf(reviewOf(item.material)).instructions, data: item.material });
    fs.writeFileSync(path.join(folder, name.replace('request', 'answer')), item === items[0] && name.includes('-b') ? 'No idea.' : oracle(item));
  }
  expect(await run(items, fromFolder(folder))).toMatchObject({ unreadable: 1, all: { 'one pass (a)': { score: 100 }, 'two agreeing': { score: 96.7 } } });
});

test('an endpoint is asked again after an empty reply, and an outage is not scored', async () => {
  let calls = 0;
  const server = await modelServer(({ data }) => (calls++ === 0 ? '' : oracle(itemFor(data))));
  onTestFinished(server.close);
  expect(await scores(fromEndpoint(server.model()))).toEqual([100, 100, 100]);
  expect(calls).toBe(101);
  server.script = (_, response) => refuse(response, 503, 'Down');
  await expect(run(items, fromEndpoint(server.model()))).rejects.toThrow('503');
});
