import { Scope } from '../protocol';
import { type Anchor, anchorFrom, type Draft, isActive, isLifted, isRule, keyOf, lifts } from './anchor';
import { distill } from './distills';
import type { Memory } from './memory';
import { shared, stemsOf } from './mentions';
import { holesIn } from './openings';
import { says } from './reader/sayings';
import type { Standpoint } from './session';

/** Far above what anyone states by hand. Past it, new anchors are declined and the status says so. */
const MAX_ANCHORS = 2000;

const SCOPES = Scope.options;
const kindOf = ({ checks }: Anchor): string | undefined => checks.find(({ kind }) => kind === 'read-only' || kind === 'only-paths')?.kind;

const isUnqualified = (rule: Anchor): boolean => !rule.within && rule.exceptions.length === 0;

/** "Use axios" against "don't use axios". */
export const contradicts = (rule: Anchor, { wants = [] }: Anchor): boolean =>
  holesIn(rule.checks, { checks: wants, within: [] }).some((hole) => lifts({ ...hole, quote: '' })) && isUnqualified(rule);

/** Ends an anchor, and with it what was inferred from it. */
export function retire(memory: Memory, anchor: Anchor, change: Partial<Anchor> = {}): void {
  memory.update(anchor, { status: 'superseded', ...change });
  for (const copy of memory.distills(anchor.project ?? '')) {
    const inReach = copy.scope === 'project' || copy.origin === anchor.id || change.forgotten;
    if (copy.status === 'inferred' && copy.id !== anchor.id && keyOf(copy) === keyOf(anchor) && inReach) {
      memory.update(copy, { status: 'superseded', forgotten: change.forgotten });
    }
  }
}

/** "No any, not even in tests" closes the exception that it names. */
function closes({ sentence, quote }: Anchor, { paths = [], names = [] }: Anchor['exceptions'][number]): boolean {
  const besides = sentence.replace(quote, '');
  return says(besides, 'noExceptions') || (says(besides, 'evenThere') && shared(stemsOf([...paths, ...names].join(' ')), stemsOf(besides)) > 0);
}

function confirm(memory: Memory, standpoint: Standpoint, anchor: Anchor, repeat: Anchor): Anchor {
  if (standpoint.id) {
    memory.updateSession(standpoint.id, ({ exceptions }) => ({ exceptions: exceptions.filter((exception) => exception.anchor !== anchor.id) }));
  }
  const exceptions = (memory.get(anchor.id) ?? anchor).exceptions.filter((exception) => !lifts(exception) && !closes(repeat, exception));
  return memory.update(anchor, { status: 'confirmed', lastConfirmed: repeat.validFrom, overruled: undefined, exceptions });
}

const goesFurther = (fresh: Anchor, same: Anchor): boolean =>
  SCOPES.indexOf(fresh.scope) > SCOPES.indexOf(same.scope) || (same.scope === 'session' && same.lifetime !== fresh.lifetime);

const isNewerOfKind = (fresh: Anchor, old: Anchor): boolean => kindOf(fresh) !== undefined && kindOf(old) === kindOf(fresh) && old.validFrom < fresh.validFrom;

/** Takes in one rule: it confirms an anchor, supersedes one, or is new. */
function state(memory: Memory, standpoint: Standpoint, draft: Draft, known: Map<string, Anchor>): Anchor {
  const fresh = anchorFrom('', draft);
  const same = known.get(keyOf(fresh));
  const adds = same && (fresh.exceptions.length > 0 || goesFurther(fresh, same) || same.tied === 'task');
  if (same && !adds) return confirm(memory, standpoint, same, fresh);
  const replaced = [...known.values()].filter((old) => SCOPES.indexOf(old.scope) <= SCOPES.indexOf(fresh.scope)
    && (old === same || (fresh.status !== 'disputed' && contradicts(fresh, old)) || isNewerOfKind(fresh, old)));
  // "Use yarn, not npm" goes whole.
  const isOtherHalf = (old: Anchor): boolean => old.role === 'avoid' && replaced.some(({ role, quote }) => role === 'decision' && quote === old.alternative);
  replaced.push(...[...known.values()].filter(isOtherHalf));
  for (const old of replaced) retire(memory, old);
  for (const old of replaced) known.delete(keyOf(old));
  if (known.size >= MAX_ANCHORS) throw new Error(`A session holds at most ${MAX_ANCHORS} anchors, so "${fresh.quote}" was not kept. Remove some.`);
  return memory.add({ ...draft, session: standpoint.id, project: standpoint.project, supersedes: draft.supersedes ?? replaced[0]?.id });
}

const isStated = (anchor: Anchor): boolean => isRule(anchor) && isActive(anchor) && anchor.status !== 'inferred';

/** Takes in the rules of one text. `lifted` are the anchors that the same text has just ended. */
export function stateAll(memory: Memory, standpoint: Standpoint, drafts: readonly Draft[], lifted: readonly Anchor[] = []): Anchor[] {
  if (drafts.length === 0) return [];
  const stated = [...memory.distills(standpoint.project), ...memory.ofSession(standpoint.id)].filter(isStated);
  const known = new Map(stated.map((anchor) => [keyOf(anchor), anchor]));
  const fresh = drafts.map((draft) => anchorFrom('', draft)).filter((anchor) => !isLifted(anchor));
  const decisions = fresh.filter(({ role }) => role === 'decision');
  return fresh.map((draft) => {
    // Two statements of one text against each other: nothing says which is meant.
    const clashes = decisions.some((other) => other !== draft && other.checks.length > 0 && draft.role === 'decision' && contradicts(draft, other));
    const supersedes = draft.supersedes ?? lifted.find((old) => contradicts({ ...old, exceptions: [] }, draft))?.id;
    const anchor = state(memory, standpoint, { ...draft, supersedes, status: clashes ? 'disputed' : draft.status }, known);
    known.set(keyOf(anchor), anchor);
    distill(memory, anchor);
    return anchor;
  });
}
