// Notes whose statements follow from one another. Each verifier works them out again from the text.
import assert from 'node:assert/strict';
import { figures, type Maker, rows, site, sum } from './subject';

const DAY_MS = 86_400_000;
const weekday = (at: number): string => new Date(at).toLocaleDateString('en', { weekday: 'long', timeZone: 'UTC' });
const date = (at: number): string => new Date(at).toISOString().slice(0, 10);

const budget: Maker = (dice) => {
  const items = dice.shuffled(['Monitors', 'Docks', 'Keyboards', 'Headsets', 'Chairs', 'Cables', 'Lamps', 'Webcams']).slice(0, 7)
    .map((name) => ({ name, count: dice.int(3, 14), price: dice.int(12, 240) }));
  return {
    ask: 'Please check the arithmetic in my purchase note before I send it.',
    template: [
      'Equipment for the new office',
      ...items.map(({ name, count, price }) => `- ${name}: ${count} at $${price} each, $${dice.slip(count * price, [10, 20, price])}.`),
      `Together that comes to $${dice.slip(sum(items.map(({ count, price }) => count * price)), [10, 100])}.`,
    ].join('\n'),
    verify: (text) => {
      const lines = figures(text, /(\d+) at \$(\d+) each, \$(\d+)/g);
      for (const [count = 0, price = 0, cost] of lines) assert.equal(count * price, cost);
      assert.deepEqual(figures(text, /comes to \$(\d+)/g), [[sum(lines.map(([, , cost = 0]) => cost))]]);
    },
  };
};

const plan: Maker = (dice) => {
  const start = Date.UTC(2025, dice.int(0, 10), dice.int(10, 28));
  let days = 0;
  const steps = ['Design review', 'Schema freeze', 'First build', 'Load test', 'Beta', 'Docs complete', 'Release'].map((step) => {
    const at = start + (days += dice.int(3, 11)) * DAY_MS;
    return `- ${step}: ${site(weekday(at), weekday(at + DAY_MS))} ${date(at)}, ${dice.slip(days, [1, 2])} days after kickoff.`;
  });
  return {
    ask: 'Proofread the weekdays and day counts in this plan. The kickoff line is right, and we work weekends.',
    template: [`Kickoff is on ${weekday(start)} ${date(start)}.`, ...steps].join('\n'),
    verify: (text) => {
      const kickoff = Date.parse(/[\d-]{10}/.exec(text)?.[0] ?? '');
      for (const [day, on = '', after] of rows(text, /(\w+) ([\d-]{10}), (\d+) days/g)) {
        assert.deepEqual([day, Number(after)], [weekday(Date.parse(on)), (Date.parse(on) - kickoff) / DAY_MS]);
      }
    },
  };
};

const results: Maker = (dice) => ({
  ask: 'Do the conclusions in these benchmark notes follow from the timings?',
  template: ['Median latency, before and after the upgrade', ...dice.shuffled(['Login', 'Search', 'Checkout', 'Export', 'Upload', 'Feed', 'Reports']).map((name) => {
    const [before, percent] = [dice.int(4, 40) * 20, dice.int(2, 9) * 5];
    const [way, other, sign] = dice.pick([['lower', 'higher', -1], ['higher', 'lower', 1]] as const);
    return `- ${name} went from ${before} ms to ${before + sign * before * percent / 100} ms, which is ${dice.slip(percent, [5])}% ${site(way, other)}.`;
  })].join('\n'),
  verify: (text) => {
    for (const [before, after, percent, way] of rows(text, /from (\d+) ms to (\d+) ms, which is (\d+)% (\w+)/g)) {
      assert.equal(100 * (Number(after) - Number(before)), Number(before) * Number(percent) * (way === 'lower' ? -1 : 1));
    }
  },
});

export const NOTES = [budget, plan, results];
