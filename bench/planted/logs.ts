// Logs that must keep a stated rule. Each verifier replays the text.
import assert from 'node:assert/strict';
import { type Dice, figures, type Maker, rows, site } from './subject';

function stamped(dice: Dice, lines: readonly string[]): string {
  let at = Date.UTC(2024, dice.int(0, 11), dice.int(1, 28), dice.int(6, 18));
  return lines.map((line) => `${new Date(at += dice.int(20, 90) * 1000).toISOString().slice(0, 19)}Z INFO ${line}`).join('\n');
}

const queue: Maker = (dice) => {
  let depth = dice.int(200, 400);
  const lines = Array.from({ length: dice.int(18, 26) }, () => {
    const [before, added, taken] = [depth, dice.int(5, 60), dice.int(5, 40)];
    depth += added - taken;
    return `queue before=${before} added=${dice.slip(added)} taken=${taken} after=${depth}`;
  });
  return {
    ask: 'Does this queue log add up? Each line should start from the last depth, and end at before + added - taken.',
    template: stamped(dice, lines),
    verify: (text) => figures(text, /before=(\d+) added=(\d+) taken=(\d+) after=(\d+)/g).forEach(([before = 0, added = 0, taken = 0, after], at, all) => {
      assert.equal(before + added - taken, after);
      assert.equal(before, all[at - 1]?.[3] ?? before);
    }),
  };
};

const retries: Maker = (dice) => {
  const [base, cap] = [dice.pick([150, 250, 350]), dice.pick([3000, 4000])];
  const wait = (attempt: number): number => Math.min(cap, base * 2 ** (attempt - 1));
  const lines = dice.shuffled(['mail', 'index', 'export', 'resize', 'sync']).flatMap((job) => Array.from({ length: dice.int(3, 6) }, (_, at) =>
    `retry job=${job} attempt=${at + 1} wait_ms=${site(wait(at + 1), wait(at + 1) === cap ? base * 2 ** at : wait(at + 2))}`));
  return {
    ask: `Check the waits in this log. Attempt 1 of a job should wait ${base} ms, and each further one twice as long, but never over ${cap} ms.`,
    template: stamped(dice, lines),
    verify: (text) => figures(text, /attempt=(\d+) wait_ms=(\d+)/g).forEach(([attempt, ms], at, all) =>
      assert.equal(ms, attempt === 1 ? base : Math.min(cap, 2 * (all[at - 1]?.[1] ?? 0)))),
  };
};

const locks: Maker = (dice) => {
  const workers = ['w1', 'w2', 'w3', 'w4'];
  const held = new Map<string, string>();
  const lines = Array.from({ length: dice.int(26, 34) }, () => {
    const table = dice.pick(['orders', 'stock', 'prices']);
    const holder = held.get(table);
    if (!holder) return `lock worker=${held.set(table, dice.pick(workers)).get(table)} acquire table=${table}`;
    if (dice.int(0, 2) > 0) return `lock worker=${site(holder, dice.pick(workers.filter((each) => each !== holder)))} write table=${table}`;
    held.delete(table);
    return `lock worker=${holder} release table=${table}`;
  });
  return {
    ask: 'Audit this log. Only the worker that holds a table may write or release it, and a held table cannot be acquired. It ends mid-run.',
    template: stamped(dice, lines),
    verify: (text) => {
      const holders = new Map<unknown, unknown>();
      for (const [worker, deed, table] of rows(text, /worker=(\w+) (\w+) table=(\w+)/g)) {
        assert.equal(holders.get(table), deed === 'acquire' ? undefined : worker);
        holders.set(table, deed === 'release' ? undefined : worker);
      }
    },
  };
};

export const LOGS = [queue, retries, locks];
