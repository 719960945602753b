// A line that an agent writes in a rules file, or removes, takes effect once the user commits or confirms it.
import { isAbsolute } from '../../gate/globs';
import { Git } from '../../platform/git';
import type { Anchor } from '../anchor';
import type { Memory } from '../memory';
import type { Standpoint } from '../session';
import { rulesPathsIn } from '.';

/** A hook waits for git. */
const PATIENCE_MS = 2000;

/** Another line can loosen a rule whose own line stays, and that counts as removing it. */
const senseOf = (anchor: Anchor | undefined): string | undefined => anchor && JSON.stringify([anchor.status === 'disputed', anchor.exceptions]);
const byId = (anchors: readonly Anchor[]): Map<string, Anchor> => new Map(anchors.map((anchor) => [anchor.id, anchor]));

/** The file speaks for the anchor again, but what the user did to it stays. */
function release(memory: Memory, anchor: Anchor): void {
  const { status, pinned, overruled } = anchor;
  if (status !== 'superseded' && !pinned && !overruled) memory.delete(anchor.id);
  else memory.update(anchor, { agentEdit: undefined, status: status === 'inferred' ? 'stated' : status });
}

/** Compares the rules files' anchors before and after an action of the agent's. */
export function holdAgentEdits(memory: Memory, before: readonly Anchor[], after: readonly Anchor[]): void {
  if (before === after) return;
  const [was, is] = [byId(before), byId(after)];
  for (const [id, anchor] of new Map([...is, ...was])) {
    const held = memory.get(id);
    if (senseOf(was.get(id)) === senseOf(is.get(id)) || held?.status === 'superseded') continue;
    const pending = held?.agentEdit?.op === 'added' && held.status === 'confirmed' ? undefined : held?.agentEdit?.op;
    if (!held || !pending) memory.update(anchor, was.has(id) ? { agentEdit: { op: 'removed' } } : { agentEdit: { op: 'added' }, status: 'inferred' });
    // The agent took its own edit back.
    else if (senseOf(is.get(id)) === (pending === 'added' ? undefined : senseOf(held))) release(memory, held);
  }
}

/** Lets go of the edits on which the worktree and the last commit agree, unless the agent made that commit too. */
export async function settleAgentEdits(memory: Memory, { project, worktree }: Standpoint, agentCommitted = false): Promise<void> {
  const pending = memory.overlays(project).filter(({ agentEdit, source }) => agentEdit && !agentEdit.committed && !isAbsolute(source.file ?? ''));
  if (pending.length === 0) return;
  const { rulesFiles } = memory;
  const opened = Git.open(worktree);
  const ask = (...args: string[]): Promise<string | undefined> =>
    opened.then((git) => git.text(args, { signal: AbortSignal.timeout(PATIENCE_MS) })).catch(() => undefined);
  const edited = pending.flatMap(({ source, readThrough = [] }) => [source.file ?? '', ...readThrough]);
  const paths = [...rulesPathsIn(worktree), ...edited];
  const texts = new Map<string, string>();
  for (const file of new Set([...edited, ...rulesFiles.files(project, worktree, paths)].filter((each) => !isAbsolute(each)))) {
    const text = await ask('cat-file', 'blob', `HEAD:${file}`);
    // A file in no commit settles nothing, unless a commit deleted it or it belongs to another branch.
    if (text !== undefined || await ask('rev-list', '-1', 'HEAD', '--branches', '--remotes', '--', file)) texts.set(file, text ?? '');
  }
  const [written, committed] = [byId(rulesFiles.anchors(project, worktree, paths)), byId(rulesFiles.anchors(project, worktree, paths, texts))];
  // Another event may have come while git ran.
  for (const anchor of pending.flatMap(({ id }) => memory.get(id) ?? [])) {
    const { id, agentEdit, source } = anchor;
    if (!agentEdit || agentEdit.committed || !texts.has(source.file ?? '') || senseOf(written.get(id)) !== senseOf(committed.get(id))) continue;
    if (agentCommitted) memory.update(anchor, { agentEdit: { ...agentEdit, committed: true } });
    else release(memory, anchor);
  }
}
