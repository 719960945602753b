// What waits for the user's word. Nothing here is dropped without it.
import type { ReviewReason } from '../../protocol';
import { type Anchor, isActive, isForming, isRule, statusOf } from '../anchor';
import { clash } from '../distills';
import type { Memory } from '../memory';
import { importedIn, shelved } from '../proposals';
import type { Standpoint } from '../session';

/** Each is compared with every other rule. */
const MAX_DECISIONS = 50;

export interface Waiting {
  anchor: Anchor;
  why: ReviewReason;
  /** The older record that it conflicts with. */
  rival?: Anchor;
}

/** A project's choice beside another for all projects is an override, and no conflict. Nor is a rule for one folder. */
function conflicts(lasting: readonly Anchor[]): Waiting[] {
  const rules = lasting.filter((anchor) => isRule(anchor) && isActive(anchor) && anchor.scope !== 'global' && anchor.status !== 'disputed' && !anchor.within);
  const paired = new Set<Anchor>();
  return rules.filter(({ role, source }) => role === 'decision' && !source.file).slice(-MAX_DECISIONS).reverse().flatMap((anchor): Waiting[] => {
    const rival = paired.has(anchor) ? undefined : rules.find((other) => other !== anchor && other.exceptions.length === 0 && clash(anchor, other));
    return rival && paired.add(rival) ? [{ anchor, why: 'conflict', rival }] : [];
  });
}

/** The most pressing first. */
export function reviewOf(memory: Memory, standpoint: Standpoint): Waiting[] {
  const { id, project } = standpoint;
  const lasting = [...memory.distills(project), ...memory.fromFiles(standpoint)];
  const all = [...memory.ofSession(id), ...memory.forming(id).filter(isForming), ...memory.questions(project), ...lasting, ...shelved(memory, project)];
  const that = (why: 'disputed' | 'stale'): Waiting[] => all.filter((anchor) => statusOf(anchor) === why).map((anchor) => ({ anchor, why }));
  return [...conflicts(lasting), ...that('disputed'), ...that('stale'), ...importedIn(memory, project).map((anchor): Waiting => ({ anchor, why: 'imported' }))];
}
