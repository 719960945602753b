// A line that an agent writes in a rules file, or removes, takes effect once the user commits or confirms it.
import { isAbsolute, matches } from '../../gate/globs';
import type { Anchor } from '../anchor';
import type { Memory } from '../memory';
import type { Session, Standpoint } from '../session';

/** Compares the rules files' anchors before and after an action of the agent's. */
export function holdAgentEdits(memory: Memory, session: Session, before: readonly Anchor[], after: readonly Anchor[]): void {
  const changes = (from: readonly Anchor[], to: readonly Anchor[], op: 'added' | 'removed'): void => {
    const kept = new Set(to.map(({ id }) => id));
    for (const anchor of from.filter(({ id }) => !kept.has(id))) {
      const pending = memory.get(anchor.id)?.agentEdit;
      // The user asked for this file to be changed, or the agent took its own edit back.
      if (matches(anchor.source.file ?? '', session.asked ?? []) || (pending && pending.op !== op)) memory.delete(anchor.id);
      else memory.update(anchor, { agentEdit: { op }, ...(op === 'added' && { status: 'inferred' }) });
    }
  };
  changes(after, before, 'added');
  changes(before, after, 'removed');
}

/** Lets go of the edits that are now in the last commit, unless the agent made that commit too. */
export async function settleAgentEdits(memory: Memory, { project, worktree }: Standpoint, agentCommitted = false): Promise<void> {
  const pending = memory.overlays(project).filter(({ agentEdit, source }) => agentEdit && !agentEdit.committed && !isAbsolute(source.file ?? ''));
  if (pending.length === 0) return;
  const git = (await import('simple-git')).simpleGit({ baseDir: worktree, timeout: { block: 2000 } });
  for (const file of new Set(pending.map(({ source }) => source.file))) {
    const text = await git.catFile(['blob', `HEAD:${file}`]).catch(() => undefined);
    // A file in no commit settles nothing, unless a commit deleted it.
    if (text === undefined && !(await git.raw(['rev-list', '-1', 'HEAD', '--', file ?? '']).catch(() => ''))) continue;
    for (const anchor of pending.filter(({ source }) => source.file === file)) {
      const committed = memory.rulesFiles.anchorsIn(text ?? '', anchor, worktree).some(({ id }) => id === anchor.id);
      if (!anchor.agentEdit || committed !== (anchor.agentEdit.op === 'added')) continue;
      if (agentCommitted) memory.update(anchor, { agentEdit: { ...anchor.agentEdit, committed: true } });
      else memory.delete(anchor.id);
    }
  }
}
