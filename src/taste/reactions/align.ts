import { diffArrays } from 'diff';
import { groupBy } from '../../gate/lists';
import { sum } from './lines';

/** Versions that differ by more reorderings than this are not compared. */
const MAX_EDITS = 200;

/** Lines that went, and those that came in their place, by index. */
export interface Block {
  gone: number[];
  come: number[];
}

export interface Alignment {
  /** Where each line is now. One that was wrapped is in several places. */
  kept: Map<number, number[]>;
  blocks: Block[];
}

const range = (from: number, to: number): number[] => Array.from({ length: to - from }, (_, at) => from + at);

/** The lines in common, in order. Those that only one side has are left out first, which makes a rewrite cheap. */
function common(old: readonly number[], now: readonly number[]): [number, number][] | undefined {
  const shared = (side: readonly number[], other: ReadonlySet<number | undefined>): number[] => range(0, side.length).filter((at) => other.has(side[at]));
  const [left, right] = [shared(old, new Set(now)), shared(now, new Set(old))];
  const parts = diffArrays(left.map((at) => old[at]), right.map((at) => now[at]), { maxEditLength: MAX_EDITS });
  let [l, r] = [0, 0];
  return parts?.flatMap(({ added, removed, count }) => {
    const pairs = added || removed ? [] : range(0, count).map((at) => [left[l + at], right[r + at]] as [number, number]);
    if (!added) l += count;
    if (!removed) r += count;
    return pairs;
  });
}

/** Takes from the start of a block the runs that were only wrapped anew. */
function peel({ gone, come }: Block, old: readonly number[], now: readonly number[], kept: Alignment['kept']): Block {
  let total = 0;
  const ends = new Map(come.map((line, at) => [total = sum(total, now[line] ?? 0), at + 1]));
  let [g, c] = [0, 0];
  total = 0;
  gone.forEach((line, at) => {
    const end = ends.get(total = sum(total, old[line] ?? 0));
    if (end === undefined || end <= c) return;
    const run = come.slice(c, end);
    for (const each of gone.slice(g, at + 1)) kept.set(each, run);
    [g, c] = [at + 1, end];
  });
  return { gone: gone.slice(g), come: come.slice(c) };
}

const reversed = ({ gone, come }: Block): Block => ({ gone: gone.toReversed(), come: come.toReversed() });

/** What became of each line of a file, given as prints. Wrapping and moving change nothing. */
export function align(old: readonly number[], now: readonly number[]): Alignment | undefined {
  const pairs = common(old, now);
  if (!pairs) return undefined;
  const kept = new Map(pairs.map(([from, to]) => [from, [to]]));
  const changed = [...pairs, [old.length, now.length] as const].flatMap(([from, to], at) => {
    const [lastFrom, lastTo] = pairs[at - 1] ?? [-1, -1];
    if (from === lastFrom + 1 && to === lastTo + 1) return [];
    const rest = peel({ gone: range(lastFrom + 1, from), come: range(lastTo + 1, to) }, old, now, kept);
    return reversed(peel(reversed(rest), old, now, kept));
  });

  const arrivals = groupBy(changed.flatMap(({ come }) => come).reverse(), (line) => now[line]);
  const moved = new Set<number>();
  for (const line of changed.flatMap(({ gone }) => gone)) {
    const to = arrivals.get(old[line])?.pop();
    if (to === undefined) continue;
    kept.set(line, [to]);
    moved.add(to);
  }
  const blocks = changed.map(({ gone, come }) => ({ gone: gone.filter((line) => !kept.has(line)), come: come.filter((line) => !moved.has(line)) }));
  return { kept, blocks: blocks.filter(({ gone, come }) => gone.length + come.length > 0) };
}
