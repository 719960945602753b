// The agent's own lines in a file, carried from one version of it to the next.
import * as z from 'zod';
import { digest } from '../../platform/text';
import type { Alignment } from './align';
import { type Line, pack, storable, unpack } from './lines';

const MAX_HUNKS = 40;
const MAX_FORMER = 300;
/** Of one file's lines, this much text is kept. The rest are followed all the same. */
const TEXT_LENGTH = 16_000;
const SEEN_SHARE = 0.8;

const Author = z.object({ session: z.string(), turn: z.number(), call: z.string(), at: z.number() });
export type Author = z.infer<typeof Author>;

/** One run of lines that one tool call wrote. One with no lines is a deletion. */
export const Hunk = Author.extend({
  lines: z.array(z.object({ index: z.number(), text: z.string(), seen: z.boolean().optional() })),
  /** The prints of what has stood in its place, the agent's earlier tries included. */
  former: z.string(),
  /** It took the place of lines that were not the agent's. */
  replaces: z.boolean(),
  /** A digest of the file's prints before the call. */
  was: z.string(),
  /** When enough of it had been on screen. */
  seenAt: z.number().optional(),
  /** How far it has gone into git: 1 is the index, and 2 a commit. */
  stored: z.number().optional(),
  /** `final`: the user has said or shown what they think, and no acceptance can add to that. */
  judged: z.enum(['silent', 'final']).optional(),
});
export type Hunk = z.infer<typeof Hunk>;

/** Two versions of a file. */
export interface Versions extends Alignment {
  path: string;
  old: readonly number[];
  now: readonly Line[];
}

export const versionOf = (prints: readonly number[]): string => digest(pack(prints));

export const ownersOf = (hunks: readonly Hunk[]): Map<number, Hunk> => new Map(hunks.flatMap((hunk) => hunk.lines.map(({ index }) => [index, hunk])));

/** The latest hunks, with their lines' present text. */
function withTexts(hunks: readonly Hunk[], now: readonly Line[]): Hunk[] {
  let left = TEXT_LENGTH;
  return hunks.slice(-MAX_HUNKS).reverse().map((hunk) => {
    const texts = storable(hunk.lines.map(({ index }) => now[index]?.text ?? '').filter((text) => (left -= text.length + 1) > 0));
    return { ...hunk, lines: hunk.lines.map((line, at) => ({ ...line, text: texts[at] ?? '' })) };
  }).reverse();
}

/** A hunk that was undone is over, though some of its lines have twins that stay. */
function moved(hunks: readonly Hunk[], undone: readonly Hunk[], { kept }: Alignment): Hunk[] {
  return hunks.filter((hunk) => !undone.includes(hunk)).flatMap((hunk) => {
    // Lines that were wrapped together share one list of places.
    const runs = new Map(hunk.lines.map(({ index, seen }) => [kept.get(index) ?? [], seen]));
    const lines = [...runs].flatMap(([run, seen]) => run.map((index) => ({ index, text: '', seen }))).sort((a, b) => a.index - b.index);
    return lines.length > 0 || hunk.lines.length === 0 ? [{ ...hunk, lines }] : [];
  });
}

/** What is left of the hunks after somebody's change. */
export const carried = (hunks: readonly Hunk[], undone: readonly Hunk[], versions: Versions): Hunk[] => withTexts(moved(hunks, undone, versions), versions.now);

/** The hunks after a change of the agent's own. Taking back its own lines makes none. */
export function written(hunks: readonly Hunk[], undone: readonly Hunk[], versions: Versions, author: Author): Hunk[] {
  const { old, now, blocks } = versions;
  const restored = new Set(undone.flatMap(({ former }) => unpack(former)));
  const owners = ownersOf(hunks);
  const was = versionOf(old);
  const fresh = blocks.slice(-MAX_HUNKS).flatMap(({ gone, come }): Hunk[] => {
    const earlier = [...new Set(gone.flatMap((index) => owners.get(index) ?? []))];
    const inherited = new Set(earlier.flatMap(({ former }) => unpack(former)));
    const foreign = gone.some((index) => !owners.has(index));
    if (!foreign && come.every((index) => [inherited, restored].some((prints) => prints.has(now[index]?.print ?? -1)))) return [];
    const former = pack([...gone.map((index) => old[index] ?? 0), ...come.length > 0 ? inherited : []].slice(0, MAX_FORMER));
    return [{ ...author, lines: come.map((index) => ({ index, text: '' })), former, replaces: foreign || earlier.some(({ replaces }) => replaces), was }];
  });
  return withTexts([...moved(hunks, undone, versions), ...fresh], now);
}

/** The same hunk, if that shows nothing new of it. */
export function shown(hunk: Hunk, onScreen: (index: number) => boolean, at: number): Hunk {
  if (hunk.seenAt || !hunk.lines.some(({ index, seen }) => !seen && onScreen(index))) return hunk;
  const lines = hunk.lines.map((line) => (onScreen(line.index) ? { ...line, seen: true } : line));
  return { ...hunk, lines, seenAt: lines.filter(({ seen }) => seen).length >= SEEN_SHARE * lines.length ? at : undefined };
}
