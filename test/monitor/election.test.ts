import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { ask } from '../../src/monitor/clients/client';
import { elect, hasOwner } from '../../src/monitor/process/election';
import { Home } from '../../src/platform/home';
import { Conversation, User } from '../support/user';
import { kill, monitorsOf } from './processes';

const ROUNDS = Number(process.env.KILL_ROUNDS ?? 5);
let user: User;
beforeEach(() => void (user = new User()));
afterEach(() => user.leave());

test('of eight candidates one wins, in each term', async () => {
  for (let term = 0; term < 20; term++) {
    const servers = Array.from({ length: 8 }, () => http.createServer());
    const locks = await Promise.all(servers.map((server) => elect(new Home(user.folder), server)));
    await Promise.all(servers.map((server) => new Promise((resolve) => server.close(resolve))));
    expect(locks.filter(Boolean)).toHaveLength(1);
  }
});

test('after kill -9 at any moment, four starters leave one monitor and every acknowledged anchor', { timeout: ROUNDS * 30_000 }, async () => {
  const folder = user.repo();
  for (const [round, delay] of fc.sample(fc.noBias(fc.nat(700)), { seed: 9, numRuns: ROUNDS }).entries()) {
    const conversations = Array.from({ length: 4 }, () => new Conversation(user, folder));
    let killed = false;
    const talks = conversations.map(async (conversation, index) => {
      const acknowledged = [];
      for (let turn = 0, after = 0; after < 2 && turn < 60; turn++, after += Number(killed)) {
        const name = `area${round}x${index}x${turn}/`;
        if ((await conversation.say(`For this task, don't touch ${name}.`)).context) acknowledged.push(name);
        await sleep(10);
      }
      return acknowledged;
    });
    await sleep(delay);
    monitorsOf(user).forEach(kill);
    killed = true;
    const acknowledged = await Promise.all(talks);

    // Whatever was acknowledged must be on the disk, and not only in the survivor's memory.
    monitorsOf(user).forEach(kill);
    // A killed process listens until its memory is freed, and a hook that reaches it then starts no successor.
    await expect.poll(() => hasOwner(new Home(user.folder)), { timeout: 20_000 }).toBe(false);
    await Promise.all(conversations.map((conversation) => conversation.start('resume')));
    await expect.poll(() => monitorsOf(user).length, { timeout: 20_000 }).toBe(1);
    for (const [index, { id }] of conversations.entries()) {
      const { anchors } = (await ask(new Home(user.folder), 'snapshot', { folder, session: `claude:${id}` }))!;
      expect(acknowledged[index].length).toBeGreaterThan(0);
      expect(acknowledged[index].filter((name) => !anchors.some(({ quote }) => quote.includes(name)))).toEqual([]);
    }
    if (round % 2) monitorsOf(user).forEach(kill);
  }
});
