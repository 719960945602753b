// A check that is still red at the end of a turn is a todo until a run shows it green.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { type Anchor, isActive } from '../../../intent/anchor';
import type { Session } from '../../../intent/session';
import type { ClaimsReport } from '../../../protocol';
import { readAccount } from '../../../review/claims/account';
import { changedSince, type Evidence, type Run, WITHHELD } from '../../../review/claims/evidence';
import { CHECKS } from '../../../review/claims/subject';
import type { Table } from '../../../store/table';
import type { Monitor } from '../../monitor';
import { failureText } from './wording';

const DAY_MS = 86_400_000;
/** An agent that broke it can mend it at its next turn. The user has other work. */
const ALLOWED_MS = { agent: DAY_MS, user: 3 * DAY_MS };
/** How many prompts of a session recall it. After those it is only in the whole brief. */
const RECALLS = { agent: 5, user: 1 };
/** One that nobody has seen fail for this long was most likely mended out of our sight. */
const LAPSE_MS = 7 * DAY_MS;

/** By project. `todo` is its anchor, and the user ends it by removing that. */
const Failure = z.object({
  id: z.string(), project: z.string(), worktree: z.string(), subject: z.enum(CHECKS), owner: z.enum(['agent', 'user']), todo: z.string(),
  command: z.string().optional(), narrow: z.boolean().optional(), language: z.string().optional(),
  redAt: z.number(), deadline: z.number(), greenAt: z.number().optional(),
  lastRedAt: z.number().optional(), recalled: z.object({ session: z.string(), times: z.number() }).optional(),
});
export type Failure = z.infer<typeof Failure>;

/** A few tests that pass say nothing of the whole suite, nor one language's runner of another's. */
const covers = (run: Run, red: Pick<Run, 'subject' | 'narrow' | 'command' | 'language'>): boolean => run.subject === red.subject
  && (!run.narrow || red.narrow === true || run.command === red.command) && (!run.language || !red.language || run.language === red.language);

export class Failures {
  private readonly table: Table<Failure>;

  constructor(private readonly monitor: Monitor) {
    this.table = monitor.store.table('failures', Failure, ({ project }) => project);
  }

  raise(session: Session, evidence: Evidence, message: string): void {
    const { id, project, worktree, turn } = session;
    for (const subject of CHECKS) {
      const runs = evidence.runs.filter((run) => run.subject === subject);
      const last = runs.at(-1);
      // Without the runner's own word, the command may merely be missing or mistyped.
      if (last?.state !== 'red' || !last.summary || changedSince(evidence, subject, last)) continue;
      const known = this.red(session).filter((each) => each.subject === subject);
      // One that the user has removed stays removed for as long as it is red.
      for (const each of known) this.table.put({ ...each, lastRedAt: last.at });
      if (known.length > 0) continue;
      const redAt = runs[runs.findLastIndex(({ state }) => state === 'green') + 1]?.at ?? last.at;
      const owner = changedSince(evidence, subject) && !readAccount(message).disowns ? 'agent' : 'user';
      const { command, narrow, language } = last;
      const deadline = redAt + ALLOWED_MS[owner];
      const failure: Failure = { id: randomUUID(), project, worktree, subject, owner, command, narrow, language, redAt, deadline, todo: '' };
      const statement = failureText(failure);
      const quote = last.summary === WITHHELD ? statement : last.summary;
      const todo = this.monitor.memory.add({
        role: 'todo', status: 'evidence', statement, quote, source: { kind: 'observed', at: Date.now(), turn }, session: id, project,
      });
      for (const old of this.table.of(project).filter((each) => each.greenAt && this.monitor.store.clock.outlived(each.greenAt))) this.table.delete(old.id);
      this.table.put({ ...failure, todo: todo.id });
      this.monitor.commit();
    }
  }

  clear(session: Session, runs: readonly Run[]): void {
    const { memory } = this.monitor;
    for (const failure of runs.length > 0 ? this.red(session) : []) {
      const green = runs.find((run) => run.state === 'green' && covers(run, failure));
      if (!green) continue;
      const todo = this.todoOf(failure);
      if (todo) memory.update(todo, { status: 'done', evidence: `Passed: ${green.command ?? 'a later run'}` });
      this.table.put({ ...failure, greenAt: green.at });
      this.monitor.commit();
    }
  }

  /** At a prompt. The todos follow the user to whichever session they are working in. */
  recall(session: Session): string | undefined {
    const { memory } = this.monitor;
    const lines = this.red(session).flatMap((failure) => {
      const todo = this.todoOf(failure);
      const seenAt = failure.lastRedAt ?? failure.redAt;
      if (this.monitor.store.clock.outlived(seenAt, LAPSE_MS)) {
        if (todo) memory.update(todo, { status: 'superseded' });
        this.table.delete(failure.id);
        return [];
      }
      if (Date.now() - seenAt > LAPSE_MS) return [];
      if (todo && todo.session !== session.id) memory.update(todo, { session: session.id });
      const times = failure.recalled?.session === session.id ? failure.recalled.times : 0;
      if (!todo || times >= RECALLS[failure.owner]) return [];
      this.table.put({ ...failure, recalled: { session: session.id, times: times + 1 } });
      return `- ${failureText(failure)}${Date.now() > failure.deadline ? ' It is overdue.' : ''}`;
    });
    const title = "CodeDouble: not seen green since it failed. This was observed, and the user's request comes first:";
    return lines.length > 0 ? [title, ...lines].join('\n') : undefined;
  }

  report(project: string): ClaimsReport['failures'] {
    const all = this.table.of(project);
    const open = all.filter((failure) => failure.greenAt === undefined && this.todoOf(failure));
    const times = all.flatMap(({ redAt, greenAt }) => (greenAt === undefined ? [] : [greenAt - redAt])).sort((a, b) => a - b);
    return {
      red: open.length, overdue: open.filter(({ deadline }) => Date.now() > deadline).length, green: times.length,
      medianToGreenMs: times[Math.floor(times.length / 2)] ?? 0, longestToGreenMs: times.at(-1) ?? 0,
    };
  }

  erase(holds: (record: unknown) => boolean): void {
    for (const { id } of this.table.all().filter((each) => holds(each) || !this.monitor.memory.get(each.todo))) this.table.delete(id);
  }

  /** Unless the user has removed it. */
  private todoOf({ todo }: Failure): Anchor | undefined {
    const anchor = this.monitor.memory.get(todo);
    return anchor && isActive(anchor) ? anchor : undefined;
  }

  private red({ project, worktree }: Session): Failure[] {
    return this.table.of(project).filter((failure) => failure.worktree === worktree && failure.greenAt === undefined);
  }
}
