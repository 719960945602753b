// Lines of rules files that repeat or contradict each other.
import type { Check } from '../../gate/checks';
import { matches } from '../../gate/globs';
import { type Anchor, keyOf } from '../anchor';
import { holesIn } from '../openings';
import { narrow, type Within } from './scope';

/** What a line calls for or allows, as the checks that would forbid it: "use axios", "`any` is fine here". */
export interface Wish {
  checks: Check[];
  within: Within;
  quote: string;
  /** It is from the user's own file, and not from a repository's. */
  global: boolean;
}

const MAX_WISHES = 200;

/** The narrower line wins. Of two with the same reach, nothing says which is meant. */
function against(anchor: Anchor, wish: Wish): Anchor {
  // A repository never loosens a rule of the user's.
  if (wish.global !== (anchor.scope === 'global')) return anchor;
  // `uv pip install` does not call for pip.
  const checks = wish.checks.filter((want) =>
    want.kind !== 'command' || anchor.checks.some((check) => check.kind === 'command' && check.words[0] === want.words[0]));
  const holes = holesIn(anchor.checks, { checks, within: [] });
  if (holes.length === 0 || narrow(anchor.within, wish.within)?.length === 0) return anchor;
  const sameReach = String(anchor.within) === String(wish.within);
  if (sameReach && holes.some(({ paths, names }) => !paths && !names)) return { ...anchor, status: 'disputed' };
  if (!sameReach && anchor.within?.every((glob) => !wish.within || matches(glob, wish.within))) return anchor;
  const exceptions = holes.map((hole) => ({ ...hole, paths: narrow(wish.within, hole.paths), quote: wish.quote }));
  return { ...anchor, exceptions: [...anchor.exceptions, ...exceptions] };
}

/** A rule that is written twice is one anchor, so that one word of the user's lifts it and no agent is told of it again. */
export function reconcile(anchors: readonly Anchor[], wishes: readonly Wish[]): Anchor[] {
  const distinct = new Map<string, Anchor>();
  for (const anchor of anchors) {
    const key = JSON.stringify([anchor.scope, keyOf(anchor), anchor.exceptions.map(({ check, paths, names }) => [check, paths, names])]);
    const first = distinct.get(key) ?? anchor;
    distinct.set(key, { ...first, readThrough: [...new Set([first, anchor].flatMap(({ readThrough = [] }) => readThrough))] });
  }
  return [...distinct.values()].map((anchor) => wishes.slice(0, MAX_WISHES).reduce(against, anchor));
}
