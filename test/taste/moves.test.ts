import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/user';
import { AXIOS, person } from './doubles';

const [RULE, REMOTE] = ['Never use axios', 'https://example.test/me/shop.git'];

async function shop(remote?: string) {
  const me = await person();
  const app = me.repo('shop', remote);
  const work = async (folder: string) => {
    const chat = await me.session(folder);
    await chat.answer('Done.');
    await me.monitor.faculties.observed;
    return chat;
  };
  await work(app);
  await me.remember(app, RULE);
  const moved = (from: string, name: string) => {
    const to = path.join(me.root, name);
    fs.mkdirSync(path.dirname(to), { recursive: true });
    fs.renameSync(from, to);
    return to;
  };
  /** As a move to another disk does it. */
  const copied = (from: string, name: string) => {
    fs.cpSync(from, path.join(me.root, name), { recursive: true });
    fs.rmSync(from, { recursive: true });
    return path.join(me.root, name);
  };
  return { me, app, work, moved, copied };
}

test('rules, precedents and sessions follow a renamed folder, and follow it back', async () => {
  const { me, app, moved } = await shop();
  me.react(app, 'construct:any-type', 'bad');
  me.monitor.faculties.reactions.tally.add(app, { answered: 2 });
  const earlier = await me.export();
  const renamed = moved(app, 'elsewhere/store');
  expect((await (await me.session(renamed)).write(...AXIOS)).sendBack).toContain(RULE);
  expect((await me.import(earlier, { folder: renamed })).changes).toBe(false);
  expect([me.monitor.precedents.of(renamed).length, me.monitor.sessionsOf(app)]).toEqual([3, []]);
  expect((await me.ask('report', {}, renamed)).reactions.answered).toBe(2);
  expect(await me.statements(moved(renamed, 'shop'))).toEqual([RULE]);
});

test.each([[REMOTE, 'store'], [undefined, 'disk/shop']])('a copy is known by its remote or its name: %s, %s', async (remote, name) => {
  const { me, app, copied } = await shop(remote);
  expect(await me.statements(copied(app, name))).toEqual([RULE]);
});

test('a second clone stays its own project, even once the first is gone', async () => {
  const { me, app, work } = await shop(REMOTE);
  const second = me.clone(app, 'second', REMOTE);
  await work(second);
  fs.rmSync(app, { recursive: true });
  expect([await me.statements(second), await me.statements(me.repo('unrelated'))]).toEqual([[], []]);
  expect(await me.statements(me.clone(second, 'fork', 'https://example.test/you/shop.git'))).toEqual([]);
});

test('where history alone speaks, the status says so and an earlier export settles it', async () => {
  const { me, app, copied } = await shop();
  const earlier = await me.export();
  const copy = copied(app, 'store');
  expect([await me.statements(copy), me.monitor.problems]).toEqual([[], [expect.stringContaining(`may be what was ${app}`)]]);
  expect(await me.import(earlier, { folder: copy, apply: false })).toEqual({ changes: true, text: expect.stringContaining('! Moves') });
  expect(await me.statements(copy)).toEqual([]);
  await me.import(earlier, { folder: copy });
  expect(await me.statements(copy)).toEqual([RULE]);
});

test('a line of a rules file that was forgotten stays so', async () => {
  const { me, app, moved } = await shop();
  writeFiles(app, { 'AGENTS.md': '- Never use lodash\n' });
  await me.change(app, { op: 'remove', id: (await me.anchors(app)).find(({ statement }) => statement.includes('lodash')).id });
  expect((await (await me.session(moved(app, 'store'))).shell('npm i lodash')).sendBack).toBeUndefined();
});
