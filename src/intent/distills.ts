import { type Anchor, isActive, keyOf } from './anchor';
import type { Memory } from './memory';

/** Checks that describe one piece of work, and would mislead the next. */
const OF_THE_TASK = ['read-only', 'only-paths', 'kept'];

const outlivesSession = ({ scope, lifetime, tied, role, status, checks, source }: Anchor): boolean =>
  scope === 'session' && lifetime === 'session' && tied !== 'task' && status !== 'disputed' && source.kind !== 'plan'
  && (role === 'constraint' || role === 'avoid' || (role === 'decision' && checks.length > 0)) && !checks.some(({ kind }) => OF_THE_TASK.includes(kind));

/** It makes sense in a project that it was not said in. */
const isPortable = ({ tied, within, checks, quote, exceptions }: Anchor): boolean =>
  tied === undefined && !within && !exceptions.some(({ paths }) => paths) && !/\w\/|\w\.[a-z]{1,4}\b(?!\()/.test(checks.length > 0 ? '' : quote)
  && checks.every((check) => (check.kind === 'protected' ? check.paths.every((path) => path === '**' || path.startsWith(':')) : !OF_THE_TASK.includes(check.kind) && !(check.kind === 'command' && check.words.some((word) => word.includes('/')))));

function infer(memory: Memory, anchor: Anchor, scope: 'project' | 'global'): void {
  const copies = memory.distills(anchor.project ?? '').filter((each) => each.scope === scope && keyOf(each) === keyOf(anchor));
  const copy = copies.find(({ status }) => status !== 'superseded');
  if (copy) memory.update(copy, { lastConfirmed: anchor.lastConfirmed });
  else if (!copies.some(({ forgotten }) => forgotten)) {
    memory.add({ ...anchor, scope, status: 'inferred', lifetime: 'always', origin: anchor.id, supersedes: undefined, pinned: undefined, overruled: undefined });
  }
}

/** A rule graduates to its project, and one that two projects share to all. What is inferred only steers. */
export function distill(memory: Memory, anchor: Anchor): void {
  if (anchor.scope !== 'project' && !outlivesSession(anchor)) return;
  if (anchor.scope === 'session') infer(memory, anchor, 'project');
  if (!isPortable(anchor)) return;
  const elsewhere = memory.ofOtherProjects(anchor.project ?? '').some((other) => keyOf(other) === keyOf(anchor) && isActive(other) && isPortable(other));
  if (elsewhere) infer(memory, anchor, 'global');
}
