// Which anchors travel, and how they join those of another store.
import * as z from 'zod';
import { groupBy } from '../../gate/lists';
import { Anchor, isActive, isEnforced, isRule, keyOf } from '../../intent/anchor';
import { clash } from '../../intent/distills';
import { named } from '../../intent/editing';
import type { Memory } from '../../intent/memory';
import { digest } from '../../platform/text';
import { Source } from '../../protocol';
import { ERASED } from '../../store/scrub';

/** Of a rule's checks, places and exceptions together. A pattern's time is its length times the text's. */
const MAX_PATTERNS = 20_000;

export const isModest = (rule: Pick<Anchor, 'checks' | 'within' | 'wants'> & Partial<Anchor>): boolean =>
  JSON.stringify([rule.checks, rule.within, rule.wants, rule.topics, rule.exceptions]).length <= MAX_PATTERNS;

/** A file cannot name the built-in anchor or a line of a rules file, whose ids have other forms. */
export const Distill = Anchor.omit({ session: true, folder: true, readThrough: true, agentEdit: true }).extend({
  id: z.string().regex(/^a[0-9a-z]{5}$/, 'it is not the id of a distill'),
  scope: z.enum(['project', 'global']),
  source: Source.omit({ file: true, line: true }).extend({ kind: Source.shape.kind.exclude(['built-in', 'rules-file', 'agent']) }),
})
  .refine((anchor) => isRule(anchor) && anchor.checks.every(({ kind }) => kind !== 'self'), 'it is not a rule that a user can state')
  .refine(({ scope, project }) => (scope === 'project') === (project !== undefined), "a project's distill names its project, and a global one none")
  .refine(({ borrowed, status }) => (borrowed ? status === 'superseded' : status !== 'borrowed'), 'what is borrowed belongs with its lender')
  .refine(isModest, `its patterns are longer than ${MAX_PATTERNS} characters`);

const timeOf = ({ changedAt = 0, lastConfirmed }: Anchor): number => Math.max(changedAt, lastConfirmed);
const isLasting = (anchor: Anchor): boolean => anchor.scope !== 'session' && anchor.source.kind !== 'rules-file' && isRule(anchor);
const homeOf = ({ scope, project }: Anchor): string | undefined => (scope === 'global' ? undefined : project);

/** The distills, ended ones too, with the sessions' rules that they replaced. Of what is borrowed, only what the user has ended. */
export function travelling(memory: Memory): Anchor[] {
  const distills = memory.all().filter((anchor) => isLasting(anchor) && (!anchor.borrowed || anchor.status === 'superseded'));
  const found = new Map(distills.map((anchor) => [anchor.id, anchor]));
  for (const { supersedes = '' } of found.values()) {
    const old = memory.get(supersedes);
    if (old?.scope === 'session' && old.status === 'superseded' && isRule(old) && old.project) found.set(old.id, { ...old, scope: 'project' });
  }
  return [...found.values()].map((anchor) => ({ ...anchor, session: undefined, project: homeOf(anchor) }));
}

export interface Step {
  outcome: 'added' | 'updated' | 'known';
  /** For the preview. */
  line?: string;
  /** It takes something away from a rule in force, or stands against one. */
  grave?: boolean;
  apply?(): void;
}

const KNOWN: Step = { outcome: 'known' };

/** Ids are short, so two stores may have given one to different anchors. */
function idIn(memory: Memory, { id, validFrom }: Anchor): string {
  let free = id;
  while ((memory.get(free)?.validFrom ?? validFrom) !== validFrom) free = `a${digest(`${free} ${validFrom}`).slice(0, 5)}`;
  return free;
}

/** Both stores hold this very anchor, so the later change to it is the user's newer word. */
function update(memory: Memory, ours: Anchor, theirs: Anchor): Step {
  if (ours.forgotten || timeOf(theirs) <= timeOf(ours) || timeOf(theirs) > Date.now()) return KNOWN;
  const moved = ours.scope !== theirs.scope;
  const next = { ...theirs, session: ours.session, project: moved ? theirs.project : ours.project };
  const holds = ({ checks, within, exceptions, scope }: Anchor): string => JSON.stringify([checks, within, exceptions, scope]);
  const ends = isActive(ours) && !isActive(next);
  const grave = ends || (isEnforced(ours) && (!isEnforced(next) || holds(next) !== holds(ours)));
  return { outcome: 'updated', grave, line: `${ends ? 'Ends' : grave ? 'Changes the reach of' : 'Updates'} ${named(ours)}`, apply: () => memory.restore(next) };
}

/** A rule that only the file has takes nothing away from one that the user has stated here. `neighbours` hold in the same place. */
function add(memory: Memory, theirs: Anchor, neighbours: readonly Anchor[]): Step {
  const adding = (anchor: Anchor, ended: readonly Anchor[], line?: string, grave?: boolean): Step => ({
    outcome: 'added', line, grave,
    apply() {
      for (const old of ended) memory.update(old, { status: 'superseded', forgotten: anchor.forgotten });
      // A date in the future would outrank all that the user says until then.
      memory.restore({ ...anchor, lastConfirmed: Math.min(anchor.lastConfirmed, Date.now()), changedAt: Math.min(timeOf(anchor), Date.now()) });
    },
  });
  if (theirs.borrowed) return adding(theirs, []);
  const twins = neighbours.filter((ours) => keyOf(ours) === keyOf(theirs));
  const guesses = twins.filter(({ status }) => status === 'inferred');
  if (theirs.status === 'superseded') return adding(theirs, theirs.forgotten ? guesses : []);
  const isGuess = theirs.status === 'inferred';
  if (twins.some((ours) => ours.status === 'superseded' && (timeOf(ours) >= theirs.lastConfirmed || (ours.forgotten && isGuess)))
    && !twins.some(isActive)) return adding({ ...theirs, status: 'superseded' }, []);
  if (twins.some((ours) => ours.status !== 'superseded' && (isGuess || ours.status !== 'inferred'))) return KNOWN;
  const rival = neighbours.find((ours) => isActive(ours) && ours.status !== 'inferred' && clash(ours, theirs));
  if (!rival) return adding(theirs, guesses, `Adds ${named(theirs)}, which ${isEnforced(theirs) ? 'is enforced' : 'steers'}`);
  if (isGuess || rival.lastConfirmed >= theirs.lastConfirmed) return adding({ ...theirs, status: 'superseded' }, []);
  return adding({ ...theirs, status: 'disputed' }, [], `Adds ${named(theirs)} as disputed, as it contradicts ${named(rival)}`, true);
}

export function* merging(memory: Memory, incoming: readonly Anchor[]): Generator<Step> {
  const ids = new Map(incoming.map((anchor) => [anchor.id, idIn(memory, anchor)]));
  const renamed = incoming.map((anchor) => ({ ...anchor, id: ids.get(anchor.id) ?? anchor.id, supersedes: ids.get(anchor.supersedes ?? '') ?? anchor.supersedes }));
  const updated = new Set<string>();
  const homes = groupBy(memory.all().filter((anchor) => isLasting(anchor) && !anchor.borrowed), homeOf);
  const fresh = [];
  for (const theirs of renamed) {
    const ours = memory.get(theirs.id);
    const step = theirs.quote === ERASED ? KNOWN : ours && update(memory, ours, theirs);
    if (step?.outcome === 'updated') updated.add(theirs.id);
    if (step) yield step;
    else fresh.push(theirs);
  }
  // The file's store has already weighed a new rule against those that it changed.
  for (const theirs of fresh) yield add(memory, theirs, homes.get(homeOf(theirs))?.filter(({ id }) => !updated.has(id)) ?? []);
}
