// Holds the end of a turn to the evidence, at most once for each prompt.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import type { AgentEvent } from '../../../agents/agent';
import type { Session, Standpoint } from '../../../intent/session';
import { type ClaimsReport, HoldReason, type HoldView } from '../../../protocol';
import { readAccount } from '../../../review/claims/account';
import { duesOf } from '../../../review/claims/dues';
import { unfounded } from '../../../review/claims/evidence';
import type { Table } from '../../../store/table';
import { deadlineOfHook } from '../../cascade/patience';
import type { Context, Handled } from '../../events/context';
import type { Monitor } from '../../monitor';
import { current, isLive } from '../../sessions';
import type { Faculty, Stop } from '../faculty';
import { Failures } from './failures';
import { WholeDiff } from './whole-diff';
import { Witness } from './witness';
import { holdText, reasonsOf } from './wording';

/** By project. */
const Hold = z.object({
  id: z.string(), project: z.string(), at: z.number(), shadow: z.boolean(), claim: z.boolean(), due: z.boolean(), judge: z.boolean(),
  session: z.string().optional(), reasons: z.array(HoldReason).optional(),
});
const HOLDS_SHOWN = 10;

/** A tool of an editor or an MCP server whose effects are not known, and which may run a check or write to git. */
const MAY_RUN = new RegExp([
  'test|lint|diagnos|errors|problems|build|compile|check_?run|commit|push|workflow|pipeline',
  'exec|terminal|shell|stdin|run_?(task|command)|bash_?output|task_?output|^task$|agent|delegate',
].join('|'), 'i');

export class Claims implements Faculty {
  private readonly witness: Witness;
  private readonly failures: Failures;
  private readonly diff: WholeDiff;
  private readonly holds: Table<z.infer<typeof Hold>>;

  constructor(private readonly monitor: Monitor) {
    this.witness = new Witness(monitor);
    this.failures = new Failures(monitor);
    this.diff = new WholeDiff(monitor);
    this.holds = monitor.store.table('holds', Hold, ({ project }) => project);
  }

  note({ session }: Context, { kind, subagent }: AgentEvent): string | undefined {
    return kind === 'prompt' && !subagent ? this.failures.recall(session) : undefined;
  }

  observe({ session }: Context, event: AgentEvent, { effects = [], sendBack }: Handled): void {
    if (sendBack) return;
    const runs = this.witness.see(session, event, effects);
    this.failures.clear(session, runs);
    this.diff.see(session, event, effects);
    if (event.kind === 'stop') this.failures.raise(session, this.witness.of(session), event.message);
    this.monitor.store.commit();
  }

  miss(session: Session, tool?: string): void {
    if (tool !== undefined && !MAY_RUN.test(tool)) return;
    this.witness.lose(session);
    this.monitor.commit();
  }

  async hold({ session, shadow }: Context, { message }: Stop): Promise<string | undefined> {
    const { monitor } = this;
    const deadline = deadlineOfHook();
    await this.witness.settled();
    const evidence = this.witness.of(session);
    const wasPaused = (session.resumedAt ?? 0) >= evidence.startedAt;
    if (evidence.held || wasPaused || (evidence.edits.length === 0 && evidence.runs.length === 0 && !evidence.staged)) return undefined;
    const account = readAccount(message);
    const gaps = unfounded(account, evidence);
    const dues = duesOf(monitor.memory.inForce(current(monitor, session), evidence.edits.map(({ path }) => path)), evidence, account)
      .filter(({ subject }) => !gaps.some((gap) => gap.subject === subject));
    const violations = await this.diff.judge(session, shadow, deadline);
    // Another stop, or the next prompt, may have come while the judge was thinking.
    const now = this.witness.of(session);
    if (gaps.length + dues.length + violations.length === 0 || now.held || now.turn !== evidence.turn || !isLive(monitor, session)) return undefined;
    this.witness.put({ ...now, held: true });
    for (const { id } of this.holds.of(session.project).filter(({ at }) => this.monitor.store.clock.outlived(at))) this.holds.delete(id);
    this.holds.put({
      id: randomUUID(), project: session.project, at: Date.now(), shadow, claim: gaps.length > 0, due: dues.length > 0, judge: violations.length > 0,
      session: session.id, reasons: reasonsOf(gaps, dues, violations),
    });
    return holdText(gaps, dues, violations, session.id);
  }

  /** The session's latest, newest first. */
  view({ id, project }: Standpoint): HoldView[] {
    return this.holds.of(project).flatMap(({ session, at, shadow, reasons }) => (session === id && reasons ? [{ at, shadow, reasons }] : []))
      .sort((a, b) => b.at - a.at).slice(0, HOLDS_SHOWN);
  }

  report(project: string): ClaimsReport {
    const holds = this.holds.of(project);
    const counted = (mark: 'shadow' | 'claim' | 'due' | 'judge'): number => holds.filter((hold) => hold[mark]).length;
    return {
      holds: holds.length - counted('shadow'),
      shadowHolds: counted('shadow'),
      reasons: { claim: counted('claim'), due: counted('due'), judge: counted('judge') },
      failures: this.failures.report(project),
    };
  }

  erase(holds: (record: unknown) => boolean): void {
    for (const hold of this.holds.all().filter(holds)) this.holds.put({ ...hold, reasons: undefined });
    this.witness.erase(holds);
    this.failures.erase(holds);
    this.diff.forget();
  }
}
