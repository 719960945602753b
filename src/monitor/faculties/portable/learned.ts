// The sections whose tables are not plain records with a project and a time.
import * as z from 'zod';
import { digest } from '../../../platform/text';
import { swapIn } from '../../../taste/conventions';
import type { Step } from '../../../taste/portable/distills';
import { Reaction } from '../../../taste/reaction';
import type { Monitor } from '../../monitor';
import type { Portable } from '.';
import type { Section } from './sections';

const KINDS = Reaction.shape.kind.options;

const marksOf = ({ faculties }: Monitor) => faculties.taste['marks'];
const habitId = (convention: string, project = ''): string => `h${digest(`${project}\0${convention}`).slice(0, 7)}`;
const addedUnless = (known: boolean, apply: () => void): Step => (known ? { outcome: 'known' } : { outcome: 'added', apply });

export const isErased = (monitor: Monitor, precedent: string): boolean => marksOf(monitor).has('erased', precedent);

const Habit = z.object({ id: z.string(), project: z.string().optional(), convention: z.string(), kind: z.enum(['dismissed', 'confirmed']), anchor: z.string() });

/** A habit is worked out from the precedents, so only the user's answer travels. Its id is made from a path, so it goes by its convention. */
export function habits(monitor: Monitor): Section<z.infer<typeof Habit>> {
  const { precedents } = monitor;
  const marks = marksOf(monitor);
  const conventionsIn = (project: string): string[] => (project ? precedents.of(project) : precedents.all())
    .flatMap((each) => [...each.signature.conventions, ...[each.fix && swapIn(each)].filter((swap) => swap !== undefined)]);
  return {
    name: 'habits', noun: 'answered habit', schema: Habit, limit: 20_000, learnedAt: () => 0,
    all: () => Habit.shape.kind.options.filter((kind) => marks['table'].of(kind).length > 0).flatMap((kind) =>
      [...new Set(['', ...precedents.owners()])].flatMap((project) => [...new Set(conventionsIn(project))].flatMap((convention) => {
        const anchor = marks.get(kind, habitId(convention, project));
        return anchor === undefined ? [] : [{ id: `${kind} ${habitId(convention, project)}`, project: project || undefined, convention, kind, anchor }];
      }))),
    merge: (records) => records.map(({ kind, convention, project, anchor }) =>
      addedUnless(marks.has(kind, habitId(convention, project)), () => marks.set(kind, habitId(convention, project), anchor))),
    delete: (id) => marks['table'].delete(id),
  };
}

const Mark = z.object({ id: z.string(), kind: z.enum(['erased', 'judged']), value: z.string() });

/** Which precedents the user erased, and what the judge made of others. */
export function marks(monitor: Monitor): Section<z.infer<typeof Mark>> {
  const own = marksOf(monitor);
  return {
    name: 'marks', noun: 'mark', schema: Mark, limit: 200_000, learnedAt: () => 0,
    all: () => Mark.shape.kind.options.flatMap((kind) => own['table'].of(kind).map((mark) => ({ ...mark, kind }))),
    merge: (records) => records.map(({ id, kind, value }) => {
      const precedent = id.slice(kind.length + 1);
      return addedUnless(own.has(kind, precedent), () => {
        own.set(kind, precedent, value);
        if (kind === 'erased') monitor.precedents.delete(precedent);
      });
    }),
    delete: (id) => own['table'].delete(id),
  };
}

/** The reactions that one store counted in one project. Each share only grows, so shares add up and none is counted twice. */
export const Share = z.object({ id: z.string(), project: z.string().min(1), counts: z.record(z.string(), z.int().min(0).max(1e9)) });
export type Share = z.infer<typeof Share>;

export function reactions(portable: Portable): Section<Share> {
  const { shares, monitor } = portable;
  const totals = monitor.faculties.reactions['tally']['table'];
  const countsOf = (count: (kind: string) => number): Share['counts'] => Object.fromEntries(KINDS.map((kind) => [kind, count(kind)]));
  const add = ({ project, counts }: Share, sign: number): void =>
    void totals.put({ id: project, counts: countsOf((kind) => (totals.get(project)?.counts[kind] ?? 0) + sign * (counts[kind] ?? 0)) });
  const own = (): Share[] => totals.all()
    .map(({ id, counts }) => ({ project: id, counts: countsOf((kind) => shares.of(id).reduce((left, share) => left - (share.counts[kind] ?? 0), counts[kind] ?? 0)) }))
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
    delete: drop,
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
