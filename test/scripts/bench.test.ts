// The benchmarks' own parts. Nothing here depends on a time.
import { expect, onTestFinished, test } from 'vitest';
import { promptOf, Stage } from '../../bench/speed/stage';
import { atMost, linesOf, missesIn } from '../../bench/speed/table';
import { forbiddenWrite, turnOf } from '../../bench/speed/turn';

test('a table shows each figure beside its goal, and lists those that miss it', () => {
  const table = { fast: { ms: 3, ratio: atMost(0.5, 0.5) }, slow: { ms: 120.4, ratio: atMost(0.5, 0.512) }, absent: { ratio: atMost(0.5, NaN) } };
  expect(linesOf(table).map((line) => line.trim().replace(/ +/g, ' '))).toEqual(['ms ratio', 'fast 3 0.50 <= 0.5', 'slow 120 0.51 > 0.5', 'absent not run']);
  expect(missesIn(table)).toEqual(['slow, ratio: 0.51 against 0.5']);
});

test('a turn plays through the installed hook, and a reply that did no work is not timed', () => {
  const stage = new Stage();
  onTestFinished(() => stage.close());
  const side = stage.empty();
  expect(side.hook(forbiddenWrite(side))).toThrow('lacks');
  const denied = [];
  for (const [name, event] of turnOf(side, 0)) if (side.hook(event)().includes('"deny"')) denied.push(name);
  expect(denied).toEqual(['A send-back']);
  side.user.run('mode', 'off');
  expect(side.hook(promptOf("Don't use moment.", 'moment'))).toThrow('lacks');
});
