// Several lenders as one prior. Each votes with a weight that their override-rate record has earned.
import * as z from 'zod';
import { Anchor, anchorFrom, isActive, isRule, keyOf } from '../../intent/anchor';
import { clash } from '../../intent/distills';
import { clip, oneLine } from '../../platform/text';
import { partsOf, ruleAgainst } from '../conventions';
import type { Precedent } from '../precedent';
import { checkOf } from '../signature';
import { isModest } from './distills';
import { conventionsBannedBy, OverrideRecord, Pattern, VOCABULARY } from './patterns';

const MAX_LENT = 200;
const MAX_POOLED = 200;
const MAX_WORDS = 400;
/** The share of the weight that must be on one side. */
const AGREEMENT = 0.6;
/** A lender takes a side on a convention after this many tasks, of which this share went one way. */
const [TASKS, CONSISTENT] = [3, 0.75];

/** These go into the brief, where they must not pass for a line of ours. */
const plain = (text: string, length: number): string => clip(oneLine(text.slice(0, 4 * length).replace(/\p{Cc}|\p{Cf}/gu, ' ')), length);
export const lenderName = (text: string): string => plain(text.replace(/[^\p{L}\p{N}._-]+/gu, '-'), 40) || 'unnamed';

export const Lender = z.object({
  /** That of the store which wrote the file. */
  id: z.string().max(40),
  name: z.string().transform(lenderName),
  at: z.number(),
  /** From the folder that the user receives from, and so gone when that is switched off. */
  received: z.boolean().optional(),
  /** The user removed them, so they are not received again. */
  removed: z.boolean().optional(),
  record: OverrideRecord,
  patterns: z.array(Pattern).max(1000),
});
export type Lender = z.infer<typeof Lender>;

/** One rule of a lender's. */
export const Lent = Anchor.pick({ id: true, project: true, role: true, checks: true, within: true, wants: true, topics: true })
  .extend({ lender: z.string(), at: z.number(), quote: z.string().transform((text) => plain(text, MAX_WORDS)) })
  .refine(isModest, 'its patterns are too long');
export type Lent = z.infer<typeof Lent>;
export type Rule = Omit<Lent, 'id' | 'lender' | 'at'>;

/** The rules that a whole double has in force, the latest first. */
export const lendable = (distills: readonly Anchor[]): Rule[] => distills
  .filter((anchor) => isActive(anchor) && anchor.status !== 'disputed').sort((a, b) => b.lastConfirmed - a.lastConfirmed).slice(0, MAX_LENT)
  .map(({ project, role, checks, within, wants, topics, statement, exceptions }) => {
    const words = [statement, ...exceptions.map(({ quote }) => quote).filter((quote) => !statement.includes(quote))];
    return { project, role, checks, within, wants, topics, quote: plain([...new Set(words)].join('; '), MAX_WORDS) };
  });

/** The share of reviewed decisions that stood, drawn towards a half while there are few. */
export const trustOf = ({ reviewed, overridden }: OverrideRecord): number => (reviewed - overridden + 1) / (reviewed + 2);

function sideOf({ good, bad, banned }: Pattern): 'good' | 'bad' | undefined {
  const leads = (side: number): boolean => side >= TASKS && side >= CONSISTENT * (good + bad);
  return banned || leads(bad) ? 'bad' : leads(good) ? 'good' : undefined;
}

const sum = (lenders: Iterable<Lender>): number => [...new Set(lenders)].reduce((total, { record }) => total + trustOf(record), 0);

/** From 0 to 1. `undefined` where the lenders do not agree. */
function weightOf(backers: Iterable<Lender>, opponents: Iterable<Lender>): number | undefined {
  const [pro, contra] = [sum(backers), sum(opponents)];
  return pro > 0 && pro >= AGREEMENT * (pro + contra) ? (pro - contra) / (pro + contra + 1) : undefined;
}

const namesOf = (lenders: Iterable<Lender>): string[] => [...lenders].sort((a, b) => trustOf(b.record) - trustOf(a.record)).map(({ name }) => name);

export const slotOf = (anchor: Anchor): string => `${anchor.project} ${keyOf(anchor)}`;

export interface Prior {
  /** With no ids yet. */
  anchors: Anchor[];
  precedents: Precedent[];
}

type Sides = Record<'good' | 'bad', Set<Lender>>;

function precedentsOf(convention: string, sides: Sides): Precedent[] {
  return (['good', 'bad'] as const).flatMap((outcome) => {
    const weight = weightOf(sides[outcome], sides[outcome === 'good' ? 'bad' : 'good']);
    return weight === undefined ? [] : [{
      id: `borrowed ${convention}`, origin: 'borrowed', project: '', task: `borrowed ${convention}`, by: namesOf(sides[outcome]).join(', '),
      at: Math.max(...[...sides[outcome]].map(({ at }) => at)), signature: { request: 'other', files: [], symbols: [], conventions: [convention] },
      readings: [convention], taken: convention, resolvedBy: 'borrowed', reversibility: 'reversible', outcome, weight,
    }];
  });
}

export function pooled(lenders: readonly Lender[], rulesOf: (lender: Lender) => readonly Rule[]): Prior {
  const sides = new Map<string, Sides>();
  const groups = new Map<string, { anchor: Anchor; backers: Set<Lender>; abstracted?: boolean }>();
  function back(lender: Lender, { project, role, quote, checks, within, wants, topics }: Rule, abstracted?: boolean): void {
    const anchor = anchorFrom('', {
      project, role, quote, checks, within, wants, topics,
      source: { kind: 'editor', at: lender.at }, status: 'borrowed', scope: project ? 'project' : 'global', lifetime: 'always',
    });
    if (isRule(anchor) && !groups.get(slotOf(anchor))?.backers.add(lender)) groups.set(slotOf(anchor), { anchor, abstracted, backers: new Set([lender]) });
  }
  for (const lender of lenders) for (const rule of rulesOf(lender).slice(0, MAX_LENT)) back(lender, rule);
  for (const lender of lenders) {
    for (const pattern of lender.patterns) {
      const { convention } = pattern;
      const [side, check] = [sideOf(pattern), checkOf(convention)];
      if (!side || !check || !VOCABULARY.has(convention)) continue;
      const known = sides.get(convention) ?? { good: new Set(), bad: new Set() };
      sides.set(convention, known);
      known[side].add(lender);
      if (side === 'bad') back(lender, { role: 'constraint', quote: ruleAgainst(convention), checks: [check], topics: [partsOf(convention)[1]] }, true);
    }
  }
  const strongest = [...groups.values()].map((group) => ({ ...group, support: sum(group.backers) })).sort((a, b) => b.support - a.support).slice(0, MAX_POOLED);
  const anchors = strongest.flatMap(({ anchor, backers, abstracted }) => {
    const rivals = strongest.filter((other) => [undefined, anchor.project].includes(other.anchor.project) && other.anchor !== anchor && clash(anchor, other.anchor));
    const keepers = anchor.checks.flatMap(conventionsBannedBy).flatMap((convention) => [...sides.get(convention)?.good ?? []]);
    const weight = weightOf(backers, [...keepers, ...rivals.flatMap((rival) => [...rival.backers])].filter((lender) => !backers.has(lender)));
    const names = namesOf(backers);
    // The statement is what every list shows, so it names the lenders.
    const statement = `Borrowed from ${clip(names.join(', '), 80)}: ${anchor.quote}`;
    return weight === undefined ? [] : [{ ...anchor, statement, borrowed: { lenders: names, weight, abstracted } }];
  });
  return { anchors, precedents: [...sides].flatMap(([convention, each]) => precedentsOf(convention, each)) };
}
