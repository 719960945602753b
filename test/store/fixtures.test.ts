// test/fixtures/format-N holds a store and an export that format N wrote. They are never changed: every later version must open them whole.
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { Monitor } from '../../src/monitor/monitor';
import { Home } from '../../src/platform/home';
import { FORMAT } from '../../src/store/format';
import { Store } from '../../src/store/store';
import { Conversation, User } from '../support/user';
import { shiftClock, startWarped } from './warped';

let user: User;
beforeEach(() => void (user = new User()));
afterEach(() => (vi.restoreAllMocks(), vi.useRealTimers(), user.leave()));

const linesOf = (file: string) => fs.readFileSync(file, 'utf8').trim().split('\n').map((line) => JSON.parse(line));

/** An import gives some records another id, and dates none in the future. */
const essence = (record: object) => Object.fromEntries(Object.entries(record).filter(([key, value]) => key !== 'id' && !(typeof value === 'number' && value > 1e12)));

/** Each table that a monitor declares, with its schema. */
async function declared() {
  const table = vi.spyOn(Store.prototype, 'table');
  (await Monitor.open(new Home(path.join(user.root, 'empty')), { pid: process.pid, host: 'headless', version: '0.0.0' })).close();
  return [...table.mock.calls];
}

describe.each(Array.from({ length: FORMAT }, (_, index) => index + 1))('format %i', (format) => {
  const fixture = (name: string) => path.resolve(`test/fixtures/format-${format}`, name);
  const puts = linesOf(fixture('journal/records.jsonl')).slice(1).flatMap((line) => line.puts);
  const events = linesOf(fixture('journal/events-1.jsonl'));

  describe.each([['journal'], ['codedouble.db'], ['journal', 'codedouble.db']])('%s', (...names) => {
    beforeEach(() => names.forEach((name) => fs.cpSync(fixture(name), path.join(user.folder, name), { recursive: true })));

    test(`${names.join(' and ')}: every record and event is read, with all its fields`, async () => {
      vi.setSystemTime(events.at(-1).at);
      const tables = await declared();
      const store = await Store.open(new Home(user.folder), () => {});
      const read = new Map(tables.map((table) => [table[0], store.table(...table)]));
      for (const [table, id, record] of puts) {
        if (record) expect(read.get(table)?.get(id), `${table} ${id}`).toMatchObject(record);
        else expect(read.get(table)?.get(id)).toBeUndefined();
      }
      await store.save();
      const logged = [];
      for await (const some of store.eventsAfter(0)) logged.push(...some);
      store.close();
      expect([logged, new Set(puts.map(([table]) => table)).size, store.problems]).toEqual([events, 33, []]);
    });

    test(`${names.join(' and ')}: its rules are enforced`, async () => {
      const { sendBack } = await new Conversation(user, user.repo()).write('api.ts', "import axios from 'axios';\n");
      expect(sendBack).toContain('Never use axios');
    });
  });

  test('the export is imported whole, years later', async () => {
    shiftClock(user, events.at(-1).at + 1000 * 24 * 3600_000 - Date.now());
    await startWarped(user);
    const again = path.join(user.root, 'again.json');
    user.run('import', fixture('double.json'));
    user.run('export', again);
    const [before, after] = [fixture('double.json'), again].map((file) => JSON.parse(fs.readFileSync(file, 'utf8')).sections);
    for (const [name, records] of Object.entries<any[]>(before)) {
      expect(records.length, name).toBeGreaterThan(0);
      expect(after[name].map(essence), name).toEqual(expect.arrayContaining(records.map((record) => expect.objectContaining(essence(record)))));
    }
  });
});
