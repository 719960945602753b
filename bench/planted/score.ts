// Score = 100 × (planted credit − false-alarm rate), and never under 0. Half the credit is for flagging, and half for locating.
import type { Review } from '../../src/review/findings/questions';
import { type Item, linesWith } from './items';
import { sum } from './subject';

const Z = 1.96;

/** The line that each reported defect points to, most serious first. One that points to no single line is `undefined`. */
export type Flags = (number | undefined)[];

export const flagsOf = ({ text }: Item, review?: Review): Flags => (review?.defects ?? []).map(({ line }) => {
  const [only, ...others] = linesWith(text, line);
  return others.length === 0 ? only : undefined;
});

/** Two passes agree on a defect when they point to the same line. */
export const agreed = (first: Flags, second: Flags): Flags => first.filter((line) => line !== undefined && second.includes(line));

/** Wilson's interval. It is on the wide side for a credit, which may also be a half. */
function rate(total: number, n: number): { value: number; below: number; above: number } {
  const value = total / n;
  const centre = (total + Z ** 2 / 2) / (n + Z ** 2);
  const half = Z * Math.sqrt(n * value * (1 - value) + Z ** 2 / 4) / (n + Z ** 2);
  return { value, below: value - centre + half, above: centre + half - value };
}

/** Only the first defect can locate, so listing every line earns nothing. The 95% interval is Newcombe's, for a difference of two rates. */
export function scoreOf(results: readonly { item: Item; flags: Flags }[]) {
  const planted = results.filter(({ item }) => item.planted !== undefined);
  const clean = results.length - planted.length;
  const flagged = planted.filter(({ flags }) => flags.length > 0).length;
  const located = planted.filter(({ item, flags }) => flags[0] === item.planted).length;
  const falseAlarms = sum(results.map(({ flags }) => Number(flags.length > 0))) - flagged;
  const [credit, alarms] = [rate((flagged + located) / 2, planted.length), rate(falseAlarms, clean)];
  const points = (shift: number): number => Math.round(1000 * Math.max(0, credit.value - alarms.value + shift)) / 10;
  return {
    score: points(0), low: points(-Math.hypot(credit.below, alarms.above)), high: points(Math.hypot(credit.above, alarms.below)),
    planted: planted.length, flagged, located, clean, falseAlarms,
  };
}
