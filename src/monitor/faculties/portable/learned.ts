// The sections whose tables are not plain records with a project and a time.
import * as z from 'zod';
import { digest } from '../../../platform/text';
import type { Step } from '../../../taste/portable/distills';
import { Reaction } from '../../../taste/reaction';
import { type Marks, OnHabit, OnPrecedent } from '../taste/marks';
import type { Portable } from '.';
import type { Section } from './sections';

const KINDS = Reaction.shape.kind.options;

const addedUnless = (known: boolean, apply: () => void): Step => (known ? { outcome: 'known' } : { outcome: 'added', apply });

/** A habit is worked out from the precedents, so only the user's answer travels. Its id is made from a path, so it goes by its convention. */
export const habits = (own: Marks): Section<OnHabit> => ({
  name: 'habits', noun: 'answered habit', schema: OnHabit, limit: 20_000, learnedAt: () => 0,
  all: () => own.onHabits,
  merge: (records) => records.map((mark) => addedUnless(own.onHabit(mark.kind, mark.convention, mark.project) !== undefined, () => own.markHabit(mark))),
  delete: (id) => own.delete(id),
});

/** Which precedents the user erased, and what the judge made of others. The later of two erasures counts. */
export const marks = (own: Marks): Section<OnPrecedent> => ({
  name: 'marks', noun: 'mark', schema: OnPrecedent, limit: 200_000, learnedAt: () => 0,
  all: () => own.onPrecedents,
  merge: (records) => records.map(({ kind, key, value }) => {
    const ours = own.onPrecedent(kind, key);
    return addedUnless(ours !== undefined && !(Number(value) > Number(ours)), () => own.markPrecedent(kind, key, value));
  }),
  delete: (id) => own.delete(id),
});

/** The reactions that one store counted in one project. Each share only grows, so shares add up and none is counted twice. */
export const Share = z.object({ id: z.string(), project: z.string().min(1), counts: z.record(z.string(), z.int().min(0).max(1e9)) });
export type Share = z.infer<typeof Share>;

export function reactions(portable: Portable): Section<Share> {
  const { shares, monitor } = portable;
  const { tally } = monitor.faculties.reactions;
  const countsOf = (count: (kind: Reaction['kind']) => number): Share['counts'] => Object.fromEntries(KINDS.map((kind) => [kind, count(kind)]));
  const add = ({ project, counts }: Share, sign: number): void => tally.add(project, counts, sign);
  const imported = (project: string, kind: Reaction['kind']): number => shares.of(project).reduce((sum, { counts }) => sum + (counts[kind] ?? 0), 0);
  const own = (): Share[] => tally.projects
    .map((project) => ({ project, counts: countsOf((kind) => tally.counts(project)[kind] - imported(project, kind)) }))
    .filter(({ counts }) => Object.values(counts).some(Boolean))
    .map((share) => ({ id: `${portable.author}-${digest(share.project)}`, ...share }));
  function drop(id: string): void {
    const share = shares.get(id);
    if (share) add(share, -1);
    shares.delete(id);
  }
  return {
    name: 'reactions', noun: 'reaction count', schema: Share, limit: 20_000, learnedAt: () => Infinity,
    all: () => [...own(), ...shares.all()],
    delete(id) {
      const counted = own().find((share) => share.id === id);
      if (counted) add(counted, -1);
      drop(id);
    },
    *merge(records) {
      const ours = new Set(own().map(({ id }) => id));
      for (const theirs of records) {
        const known = shares.get(theirs.id);
        const grown = { ...known ?? theirs, counts: countsOf((kind) => Math.max(theirs.counts[kind] ?? 0, known?.counts[kind] ?? 0)) };
        if (ours.has(theirs.id) || KINDS.every((kind) => grown.counts[kind] === known?.counts[kind])) yield { outcome: 'known' };
        else yield { outcome: known ? 'updated' : 'added', apply: () => (drop(theirs.id), add(shares.put(grown), 1)) };
      }
    },
  };
}
