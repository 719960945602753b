// Whether the double is getting better, in counts.
import { groupBy } from '../gate/lists';
import type { Proof } from '../protocol';
import { isExplicit, type Precedent } from './precedent';

const WEEK_MS = 7 * 24 * 3600_000;
const WEEKS = 12;

const situationOf = ({ signature: { request, error, conventions, files } }: Precedent): string =>
  JSON.stringify([request, error, conventions, conventions.length > 0 ? [] : files]);

export function proofOf(precedents: readonly Precedent[], now: number): Proof {
  const decided = precedents.filter(({ origin, question }) => origin === 'session' && question === undefined);
  const passed = decided.filter(({ reviewed, confident }) => reviewed && confident);
  const rateOf = (some: readonly Precedent[]) => ({ reviewed: some.length, overridden: some.filter(({ outcome }) => outcome === 'bad').length });
  // Weeks start on a Monday, in UTC, and the epoch was a Thursday.
  const weekOf = (at: number): number => at - ((at + (3 / 7) * WEEK_MS) % WEEK_MS);
  const byWeek = groupBy(passed, ({ at }) => String(weekOf(at)));
  const weeks = Array.from({ length: WEEKS }, (_, index) => weekOf(now) - (WEEKS - 1 - index) * WEEK_MS)
    .map((start) => ({ start, ...rateOf(byWeek.get(String(start)) ?? []) }));
  // One correction may touch many files.
  const turnsWith = (kind: Precedent['intervention']): number =>
    new Set(decided.filter(({ intervention }) => intervention === kind).map(({ task, turn }) => `${task} ${turn}`)).size;
  const judged = decided.filter((each) => isExplicit(each) && each.intervention !== 'irreducible');
  const recurring = [...groupBy(judged, situationOf).values()].filter((alike) => alike.some(({ task }) => task !== alike[0]?.task));
  const first = weeks.findIndex(({ reviewed }) => reviewed > 0);
  return {
    ...rateOf(passed),
    weeks: first < 0 ? [] : weeks.slice(first),
    preventable: turnsWith('preventable'),
    irreducible: turnsWith('irreducible'),
    recurring: recurring.length,
    consistent: recurring.filter((alike) => alike.every(({ outcome }) => outcome === alike[0]?.outcome)).length,
  };
}
