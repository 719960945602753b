// The profile is worked out afresh from two kinds of record: the evidence, and what the user has chosen by hand.
import * as z from 'zod';
import { digest } from '../../platform/text';
import { EvidenceKind, type ProfileItem, SavedWords, type Stage } from '../../protocol';
import { agree, contradict, dimensionOf, statementOf, Wish } from './labels';

/** For each wish, only the latest sessions that spoke for or against it count. */
const RECENT_SESSIONS = 3;
const RECENT_MS = 180 * 24 * 3600_000;
const STAGES: Stage[] = ['candidate', 'emerging', 'established'];

/** One for each session and wish, so that repeats count once. */
export const Evidence = Wish.extend({
  id: z.string().max(80),
  /** A digest of its id. */
  session: z.string().max(40),
  kind: EvidenceKind,
  named: z.boolean(),
  at: z.number(),
});
export type Evidence = z.infer<typeof Evidence>;

export const isItemId = (text: string): boolean => /^p[0-9a-f]{5}$/.test(text);

/** Its id is its item's. */
export const Choice = z.object({
  id: z.string().refine(isItemId),
  /** From `remember` or `correct`. */
  words: SavedWords.optional(),
  /** Its earlier words, which a purge must find. */
  former: z.array(SavedWords).max(10).optional(),
  wishes: z.array(Wish).max(50),
  pinned: z.boolean().optional(),
  forgotten: z.boolean().optional(),
  at: z.number(),
});
export type Choice = z.infer<typeof Choice>;

export interface Item extends Omit<ProfileItem, 'told'> {
  wishes: Wish[];
}

/** Anchors' ids begin with other letters. */
export const idFrom = (seed: string): string => `p${digest(seed).slice(0, 5)}`;

const claimOf = ({ label, context, named }: Evidence): Wish => ({ label, context: named ? context : undefined });
const idOf = ({ label, context }: Wish): string => idFrom(`${label} ${context ?? ''}`);

/** What speaks for a wish, newest first, one for each session. What was said of all answers speaks for each context. */
function supportOf(wish: Wish, evidence: readonly Evidence[]): Evidence[] {
  const speaksFor = (each: Evidence): boolean => agree(each, wish) && (wish.context !== undefined || !each.named);
  const standing = evidence.filter((each) => speaksFor(each)
    && new Set(evidence.filter((other) => other.at > each.at && (speaksFor(other) || contradict(other, each))).map(({ session }) => session)).size < RECENT_SESSIONS);
  return [...new Map(standing.toSorted((a, b) => a.at - b.at).map((each) => [each.session, each])).values()].reverse().slice(0, RECENT_SESSIONS);
}

function itemOf(id: string, wishes: Wish[], evidence: readonly Evidence[], choice?: Choice): Item | undefined {
  const [wish] = wishes;
  const support = wish ? supportOf(wish, evidence) : [];
  // A wish that was only ever heard in one context is claimed for no other.
  const context = wish?.context ?? (!choice && new Set(support.map((each) => each.context)).size === 1 ? support[0]?.context : undefined);
  const statement = choice?.words ?? (wish && statementOf({ ...wish, context }));
  if (!statement || (!choice && support.length === 0)) return undefined;
  return {
    id, statement, context,
    stage: choice?.words ? 'established' : STAGES[support.length - 1] ?? 'candidate',
    dimension: wish && dimensionOf(wish.label),
    pinned: choice?.pinned ?? false,
    savedAt: choice?.words ? choice.at : undefined,
    evidence: support.map((each) => ({ session: each.session, kind: each.kind, context: each.context, at: each.at })),
    wishes: choice ? wishes : wish ? [{ ...wish, context }] : [],
  };
}

export const isForgotten = (wish: Wish, choices: readonly Choice[]): boolean =>
  choices.some(({ forgotten, wishes }) => forgotten && wishes.some((each) => agree(each, wish)));

/** What the user chose comes first, then what has the most evidence. */
export function itemsOf(all: readonly Evidence[], choices: readonly Choice[], now: number): Item[] {
  const standing = choices.filter(({ forgotten, words, pinned }) => !forgotten && (words ?? pinned)).sort((a, b) => b.at - a.at);
  const overruled = (each: Evidence): boolean => standing.some(({ wishes, at }) => at >= each.at && wishes.some((wish) => contradict(wish, each)));
  const evidence = all.filter((each) => now - each.at < RECENT_MS && !isForgotten(each, choices) && !overruled(each));
  const chosen = standing.flatMap((choice) => itemOf(choice.id, choice.wishes, evidence, choice) ?? []);
  const isChosen = ({ id, wishes: [wish] }: Item): boolean => choices.some((choice) => choice.id === id && choice.forgotten)
    || chosen.some((item) => item.id === id || item.wishes.some(({ label, context }) => label === wish?.label && (!context || context === wish.context)));
  const claims = new Map(evidence.map(claimOf).map((wish) => [idOf(wish), wish]));
  const learned = [...claims].flatMap(([id, wish]) => itemOf(id, [wish], evidence) ?? []).filter((item) => !isChosen(item))
    .sort((a, b) => b.evidence.length - a.evidence.length || Number(b.id < a.id) - Number(a.id < b.id));
  // Two claims can come to the same words.
  const distinct = learned.filter((item) => item === learned.find(({ statement }) => statement === item.statement));
  return [...chosen, ...distinct.map((item) => ({ ...item, yieldsTo: chosen.find((other) => clash(other, item))?.id }))];
}

export const clash = (a: Pick<Item, 'wishes'>, b: Pick<Item, 'wishes'>): boolean => a.wishes.some((wish) => b.wishes.some((other) => contradict(wish, other)));

/** Evidence that can never count again. */
export function spent(evidence: readonly Evidence[], now: number): Evidence[] {
  const isSame = (a: Evidence, b: Evidence): boolean => a.label === b.label && a.context === b.context && a.named === b.named;
  return evidence.filter((each) => now - each.at >= RECENT_MS || evidence.filter((other) => other.at > each.at && isSame(other, each)).length >= RECENT_SESSIONS);
}
