// What a change to a file did to the agent's hunks, judged by content alone.
import type { Block } from './align';
import { type Hunk, ownersOf, versionOf, type Versions } from './hunks';
import { excerpt, firstRow, printsOf, sum, tokensOf, unpack } from './lines';

/** A rewrite that takes this many more of other lines than of the agent's is about something else. */
const BYSTANDERS = 3;
/** How often a name may stand in one line. */
const OCCURRENCES = [1, 2, 3];
/** Tools sort these and prune them. */
const IMPORT = /^\s*(import|from \S+ import|use|using|#include|export \{.*\} from)\b/;
const CLASS_LIST = /\bclass(Name)?=|@apply\b/;

export interface Loss {
  hunk: Hunk;
  kind: 'revert' | 'override' | 'unsure';
  from: string;
  to: string;
  /** Of the lines that went, to look for them in other files. */
  prints: number[];
}

export const undoneIn = (losses: readonly Loss[]): Hunk[] => losses.filter(({ kind }) => kind === 'revert').map(({ hunk }) => hunk);

/** Prints are blind to order, so `a - b` turned into `b - a` is found by the text. */
function swapsIn({ lines }: Hunk, { path, old, now, kept }: Versions): Block[] {
  return lines.flatMap(({ index, text }) => {
    const come = kept.get(index) ?? [];
    const line = now[come[0] ?? -1];
    if (!line || line.print !== old[index] || line.text === text || IMPORT.test(text) || CLASS_LIST.test(text)) return [];
    const [before, after] = [tokensOf(firstRow(text), path), tokensOf(firstRow(line.text), path)];
    return before.join() !== after.join() && before.sort().join() === after.sort().join() ? [{ gone: [index], come }] : [];
  });
}

/** By how much each line changed, in a block that changed line for line. */
const shiftsIn = ({ gone, come }: Block, { old, now }: Versions): [index: number, shift: number][] =>
  (gone.length === come.length ? gone.map((index, at) => [index, sum(now[come[at] ?? -1]?.print ?? 0, -(old[index] ?? 0))]) : []);

export function lossesOf(hunks: readonly Hunk[], versions: Versions): Loss[] {
  const { old, now, kept, blocks } = versions;
  const prints = printsOf(now);
  const owners = ownersOf(hunks);
  const version = versionOf(prints);
  const undoneFrom = hunks.find(({ was }) => was === version)?.at ?? Infinity;
  const reformatted = old.reduce(sum, 0) === prints.reduce(sum, 0);
  const arrived = new Map(blocks.flatMap(({ come }) => come.map((index) => [prints[index], index])));
  const counts = new Map<number | undefined, number>();
  for (const print of old) counts.set(print, (counts.get(print) ?? 0) + 1);
  // Replacing one name by another shifts every print by the same amount.
  const renames = new Set(blocks.flatMap((block) => shiftsIn(block, versions)).filter(([index]) => !owners.has(index))
    .flatMap(([, shift]) => OCCURRENCES.map((times) => sum(shift * times, 0))));
  const isRename = (block: Block): boolean =>
    block.gone.length === block.come.length && shiftsIn(block, versions).every(([, shift]) => OCCURRENCES.some((times) => renames.has(sum(shift * times, 0))));
  const textAt = (indexes: readonly number[]): string => excerpt(indexes.map((index) => now[index]?.text ?? ''));

  function restored(hunk: Hunk): Loss[] {
    const back = unpack(hunk.former).map((print) => arrived.get(print));
    const whole = back.every((index) => index !== undefined);
    return whole || hunk.at >= undoneFrom ? [{ hunk, kind: 'revert', from: '', to: textAt(back.flatMap((index) => index ?? [])), prints: [] }] : [];
  }

  function kindOf(hunk: Hunk, touched: readonly Block[], lost: Hunk['lines']): Loss['kind'] {
    if (hunk.at >= undoneFrom) return 'revert';
    const [gone, come] = [touched.flatMap((block) => block.gone), touched.flatMap((block) => block.come)];
    const own = gone.filter((index) => owners.has(index)).length;
    const wipedOut = now.length === 0 && own < gone.length - own;
    if (wipedOut || gone.length - own > own + BYSTANDERS || touched.every(isRename)) return 'unsure';
    const former = new Set([...new Set(gone.flatMap((index) => owners.get(index) ?? []))].flatMap((each) => unpack(each.former)));
    // Which of two equal lines has gone cannot be told.
    const allGone = hunk.lines.every(({ index }) => !kept.has(index) || (counts.get(old[index]) ?? 0) > 1);
    if (allGone && come.every((index) => former.has(prints[index] ?? -1)) && (come.length > 0 || !hunk.replaces || now.length === 0)) return 'revert';
    return come.length === 0 && lost.every(({ text }) => IMPORT.test(text)) ? 'unsure' : 'override';
  }

  return hunks.flatMap((hunk): Loss[] => {
    if (hunk.lines.length === 0) return restored(hunk);
    const touched = [...reformatted ? [] : blocks.filter(({ gone }) => gone.some((index) => owners.get(index) === hunk)), ...swapsIn(hunk, versions)];
    const gone = new Set(touched.flatMap((block) => block.gone));
    const lost = hunk.lines.filter(({ index }) => gone.has(index));
    return lost.length === 0 ? [] : [{
      hunk,
      kind: kindOf(hunk, touched, lost),
      from: excerpt(lost.map(({ text }) => text)),
      to: textAt(touched.flatMap(({ come }) => come)),
      prints: lost.map(({ index }) => old[index] ?? 0),
    }];
  });
}
