import { afterEach, expect, test, vi } from 'vitest';
import { Clock, Reading } from '../../src/store/clock';
import { Table } from '../../src/store/table';

const day = (n: number) => Date.UTC(2030, 0, 1) + n * 24 * 3600_000;
const daily = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
afterEach(() => vi.useRealTimers());

// The days that the clock showed at each use, and the dates of what is then kept and what has expired.
test.each<[string, number[], number[], number[]]>([
  ['daily use', daily(0, 40), [11, 40], [0, 9]],
  ['weekly use, a week late', [0, 7, 14, 21, 28, 35, 42], [7, 42], [0]],
  ['the first day after a long holiday', [0, 60, 60.5], [0, 60], [-31]],
  ['the second day after it', [0, 60, 61.1], [60], [0]],
  ['a leap, and another', [0, 2000, 4000], [0, 2000], []],
  ['a leap forward, and back', [0, 2000, 0.1], [-29, 0, 2000], [-31]],
  ['a month after that', [0, 2000, ...daily(1, 32)], [5], [0, 2000]],
  ['a leap backward', [0, -9000], [-29, 0, -9000], []],
  ['a leap backward, and back', [0, -9000, 0.1], [-29, 0, -9000], [-31]],
  ['a month after that too', [0, -9000, ...daily(1, 32)], [5], [0, -9000]],
  ['a clock that was wrong from the first', [2000, ...daily(0, 32)], [5], [0, 2000]],
])('%s', (_, uses, kept, expired) => {
  const clock = new Clock(new Table({ of: () => [], put: () => {} }, 'clock', Reading, () => ''));
  for (const use of uses) {
    vi.setSystemTime(day(use));
    clock.note();
  }
  expect([...kept, ...expired].filter((made) => clock.outlived(day(made)))).toEqual(expired);
});
