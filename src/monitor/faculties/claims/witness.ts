// Keeps each session's evidence up to date.
import os from 'node:os';
import path from 'node:path';
import { setImmediate as afterReplies } from 'node:timers/promises';
import type { AgentEvent } from '../../../agents/agent';
import type { Effect } from '../../../gate/effect';
import { filesOf, runsOf } from '../../../gate/effects/changes';
import type { Session } from '../../../intent/session';
import { readText, statOf } from '../../../platform/files';
import { liesOff } from '../../../platform/settings';
import { oneLine } from '../../../platform/text';
import { waivedBy } from '../../../review/claims/dues';
import { Evidence, type Run, WITHHELD, withEdits, withRuns, withUnknown } from '../../../review/claims/evidence';
import { isInBackground, outcomesOf, reachOf, watches } from '../../../review/claims/runs';
import { isCheck, type Subject, SUBJECTS } from '../../../review/claims/subject';
import { redactAndClip } from '../../../store/redact';
import type { Table } from '../../../store/table';
import { mayKeepCommand, mayKeepOutput } from '../../events/shell-privacy';
import type { Monitor } from '../../monitor';
import { current } from '../../sessions';

const MAX_SESSIONS = 64;
const MAX_PENDING = 32;
const TEXT_LENGTH = 160;
const HOOKS = [
  '.git/hooks/pre-commit', '.git/hooks/pre-push', '.git/hooks/commit-msg',
  '.husky', '.githooks', '.pre-commit-config.yaml', 'lefthook.yml', '.lefthook.yml',
];

type After = Extract<AgentEvent, { kind: 'after-tool' }>;

function hasHooks({ project }: Session): boolean {
  const settings = [path.join(project, '.git/config'), path.join(os.homedir(), '.gitconfig'), path.join(os.homedir(), '.config/git/config')];
  return HOOKS.some((name) => statOf(path.join(project, name))) || settings.some((file) => /hookspath|^\[hook /im.test(readText(file) ?? ''));
}

const kept = (text: string | undefined): string | undefined => text && oneLine(redactAndClip(text, TEXT_LENGTH));

function afterTool(before: Evidence, session: Session, event: After, effects: readonly Effect[]): Evidence {
  const { action, failed, call, cwd } = event;
  // Some of a command that failed may have happened: enough to count as a touch, and not to outdate a run.
  const files = filesOf(effects).filter(({ file }) => !liesOff(file)).map((file) => (failed ? { ...file, generated: true } : file));
  if (action.kind !== 'shell') return failed ? before : withEdits(before, files);
  const { command } = action;
  const ending = { ...event, command };
  const reach = reachOf(effects);
  const usesGit = reach.has('commit') || reach.has('push');
  const outcomes = outcomesOf(ending, effects, usesGit && hasHooks(session));
  const tells = outcomes.some(({ state }) => state !== 'unknown');
  const [showsCommand, showsOutput] = tells ? [mayKeepCommand(command, cwd, effects), mayKeepOutput(command, cwd)] : [];
  const runs = outcomes.map((outcome) =>
    ({ ...outcome, command: showsCommand ? kept(command) : undefined, summary: showsOutput ? kept(outcome.summary) : outcome.summary && WITHHELD }));
  const goesOn = isInBackground(ending);
  const lasting = goesOn && watches(effects) ? [...reach].filter(isCheck) : [];
  return {
    ...withRuns(withEdits(before, files), runs),
    pending: before.pending.filter((each) => goesOn || each.call !== call),
    watched: [...new Set<Subject>([...before.watched, ...lasting])],
    unseen: before.unseen || reach.size === SUBJECTS.length,
    staged: before.staged || runsOf(effects).some(({ acts }) => acts.includes('stage')),
  };
}

export class Witness {
  private readonly table: Table<Evidence>;

  constructor(private readonly monitor: Monitor) {
    this.table = monitor.store.table('evidence', Evidence, () => 'all');
  }

  /** Events are observed just after their replies, so this waits for all that have had one. */
  async settled(): Promise<void> {
    await afterReplies();
  }

  /** Of the session's present turn. */
  of(session: Session): Evidence {
    const { id, turn, lastAt } = current(this.monitor, session);
    const known = this.table.get(id);
    if (known?.turn === turn) return known;
    return { id, turn, startedAt: lastAt, step: 0, edits: [], runs: [], pending: [], watched: known?.watched ?? [], committed: known?.committed };
  }

  put(evidence: Evidence): void {
    if (!this.table.get(evidence.id)) {
      for (const { id } of this.table.all().sort((a, b) => b.startedAt - a.startedAt).slice(MAX_SESSIONS)) this.table.delete(id);
    }
    this.table.put(evidence);
  }

  /** Anything may have run. */
  lose(session: Session): void {
    this.put(withUnknown(this.of(session)));
  }

  /** Returns the runs that the event adds. */
  see(session: Session, event: AgentEvent, effects: readonly Effect[]): Run[] {
    const before = this.of(session);
    let after = before;
    if (event.kind === 'prompt') this.put({ ...before, waived: waivedBy(event.text) });
    // Not every agent reports its subagents' tools, and the user may have run anything before answering.
    if (event.kind === 'subagent-start' || event.kind === 'answers') after = withUnknown(before);
    if (event.kind === 'after-tool') after = afterTool(before, session, event, effects);
    if (event.kind === 'before-tool') {
      const subjects = [...reachOf(effects)];
      if (subjects.length > 0) after = { ...before, pending: [...before.pending, { call: event.call, subjects }].slice(-MAX_PENDING) };
    }
    // Most commands only look, and cost the journal nothing.
    if (after.step > before.step || after.pending.length !== before.pending.length || (after.staged && !before.staged)) this.put(after);
    return after.runs.filter(({ step }) => step > before.step);
  }

  /** The turn keeps its mark of having been held. */
  erase(holds: (record: unknown) => boolean): void {
    for (const evidence of this.table.all().filter(holds)) this.table.put(withUnknown({ ...evidence, edits: [], runs: [], pending: [] }));
  }
}
