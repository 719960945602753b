// Reflects on sessions, proposes habits and advises the agent. Only a habit that the user confirms can ever block, and then as an anchor.
import { LRUCache } from 'lru-cache';
import type { AgentEvent } from '../../../agents/agent';
import type { Effect } from '../../../gate/effect';
import { messageOf } from '../../../platform/files';
import { readMode } from '../../../platform/settings';
import type { TasteAnswers, TasteStep, TasteView, Where } from '../../../protocol';
import type { Lessons } from '../../../taste/lessons';
import type { Context, Handled } from '../../events/context';
import { refuseIfOff } from '../../inactive';
import type { Monitor } from '../../monitor';
import { leaveNotes } from '../../notes';
import { current, isLive } from '../../sessions';
import type { Faculty, Handlers } from '../faculty';
import { remarksOnRequest, Teller, weigh } from './adviser';
import { Assumptions, type Passed } from './assumptions';
import { Decisions } from './decisions';
import { consultJudge } from './judge';
import { Knowledge } from './knowledge';
import { Marks } from './marks';
import { Reflector } from './reflector';

/** An agent may never report its end. A headless monitor stays for longer than this. */
const IDLE_MS = 120_000;
/** After a start, for what the last monitor left. */
const SOON_MS = 3000;
const REQUEST_LENGTH = 2000;
const MAX_SESSIONS = 64;
const ADVISED = ['prompt', 'before-tool'];

export class Taste implements Faculty {
  readonly handlers: Handlers<keyof TasteAnswers> = {
    taste: ({ all, ...where }) => this.view(where, all),
    settleTaste: async ({ step, ...where }) => ({ done: await this.settle(where, step) }),
    reflect: (where) => this.sweep(where).then(() => this.catchUp(true)),
  };

  readonly marks: Marks;
  private readonly closing = new AbortController();
  private readonly reflector: Reflector;
  private readonly knowledge: Knowledge;
  private readonly assumptions: Assumptions;
  private readonly teller: Teller;
  private readonly decisions: Decisions;
  /** Each session's present request. */
  private readonly requests = new LRUCache<string, string>({ max: MAX_SESSIONS });
  private readonly weighed = new WeakMap<AgentEvent, { lessons: Lessons; passed: Passed[] }>();
  /** By project, how many telling reactions there had been at the last reflection. */
  private readonly heard = new Map<string, number>();
  private learning?: Promise<unknown>;
  private judging?: Promise<unknown>;
  private timer?: NodeJS.Timeout;

  constructor(private readonly monitor: Monitor) {
    this.marks = new Marks(monitor.store, monitor.precedents);
    this.reflector = new Reflector(monitor, this.marks, this.closing.signal);
    this.knowledge = new Knowledge(monitor, this.marks, this.reflector);
    this.assumptions = new Assumptions(monitor);
    this.teller = new Teller(monitor.store);
    this.decisions = new Decisions(monitor, this.knowledge, this.marks, this.assumptions.flags);
    this.reflectIn(SOON_MS);
  }

  note(context: Context, event: AgentEvent, { effects = [] }: Handled): string | undefined {
    const { id, project } = context.session;
    if (event.kind === 'prompt') this.requests.set(id, event.text.slice(0, REQUEST_LENGTH));
    const lessons = this.knowledge.of(project)?.lessons;
    return lessons && ADVISED.includes(event.kind) ? this.advise(context, event, effects, lessons) : undefined;
  }

  async observe(context: Context, event: AgentEvent, { effects = [], sendBack }: Handled): Promise<void> {
    const { session } = context;
    this.reflectIn(IDLE_MS);
    if (['session-start', 'prompt', 'session-end'].includes(event.kind)) {
      this.learning = Promise.all([this.learning, this.learn(session.project, event.kind !== 'prompt')]).then(() => undefined);
    }
    await this.learning;
    if (event.kind === 'stop' || event.kind === 'prompt') await this.assumptions.settle(session.id);
    if (!ADVISED.includes(event.kind) || sendBack) return;
    const lessons = this.knowledge.of(session.project)?.lessons ?? (await this.knowledge.fresh(session.project)).lessons;
    if (!isLive(this.monitor, session)) return;
    // The hook did not wait for what was still being learned, so the agent hears of that at its next step.
    const late = this.weighed.get(event)?.lessons === lessons ? undefined : this.advise(context, event, effects, lessons);
    if (late) {
      leaveNotes(this.monitor.memory, session.id, late);
      this.monitor.commit();
    }
    if (event.kind === 'before-tool') for (const each of this.weighed.get(event)?.passed ?? []) this.assumptions.add(session, event.call, each);
  }

  /** What is known without waiting. A window is redrawn if there turns out to be more. */
  glance(project: string): TasteView | undefined {
    this.knowledge.fresh(project).catch((error: unknown) => this.failed(error));
    const known = this.knowledge.of(project);
    return known && this.decisions.view(project, known);
  }

  /** With all that has happened so far taken in. */
  async view(where: Where, all = false): Promise<TasteView> {
    const { project } = this.monitor.standpoint(where);
    await this.sweep(where);
    await this.catchUp();
    return this.decisions.view(project, await this.knowledge.fresh(project), all);
  }

  /** Makes precedents of all that has happened so far, in every project. */
  async takeStock(): Promise<void> {
    const { observed, reactions } = this.monitor.faculties;
    await observed;
    for (const project of reactions.projects) await reactions.sweep(project);
    await this.catchUp();
  }

  erase(holds: (record: unknown) => boolean): void {
    const { flags } = this.assumptions;
    for (const { id } of flags.all().filter(holds)) flags.delete(id);
    this.requests.clear();
    this.reflector.purged();
    this.knowledge.forget();
  }

  close(): void {
    this.closing.abort();
    clearTimeout(this.timer);
  }

  private failed(error: unknown): void {
    if (!this.closing.signal.aborted) this.monitor.warn(`Reflection failed: ${messageOf(error)}`);
  }

  private advise({ session, shadow }: Context, event: AgentEvent, effects: readonly Effect[], lessons: Lessons): string | undefined {
    const request = this.requests.get(session.id) ?? '';
    const { passed, remarks } = weigh(lessons, request, effects);
    this.weighed.set(event, { lessons, passed });
    if (shadow) return undefined;
    const [activity, { turn }] = [this.monitor.activity(session), current(this.monitor, session)];
    const choices = event.kind === 'prompt' ? remarksOnRequest(lessons, request, activity.askedIn !== turn).map((each) => [each]) : [remarks];
    const told = choices.flatMap((some) => this.teller.pick(session, some) ?? []);
    if (told.some(({ asks }) => asks)) activity.askedIn = turn;
    return told.map(({ text }) => text).join('\n\n') || undefined;
  }

  /** Within a session the log is read only after a new rejection or answer, which the next action may need. */
  private async learn(project: string, always: boolean): Promise<void> {
    const { reactions } = this.monitor.faculties;
    try {
      await reactions.sweep(project);
      const { override, revert, interrupt, answered } = reactions.counts(project);
      const heard = override + revert + interrupt + answered;
      if (always || heard !== (this.heard.get(project) ?? 0)) await this.catchUp();
      this.heard.set(project, heard);
      await this.distill(project);
    } catch (error) {
      this.failed(error);
    }
  }

  private async sweep(where: Where): Promise<void> {
    await this.monitor.faculties.observed;
    await this.monitor.faculties.reactions.sweep(this.monitor.standpoint(where).project);
  }

  private reflectIn(delay: number): void {
    clearTimeout(this.timer);
    const reflect = async (): Promise<void> => {
      if (readMode(this.monitor.home) === 'off') return;
      await this.catchUp();
      const { told } = this.teller;
      for (const { id, at } of told.all()) if (this.monitor.store.clock.outlived(at)) told.delete(id);
      for (const project of this.knowledge.inUse) await this.distill(project);
    };
    this.timer = setTimeout(() => void reflect().catch((error: unknown) => this.failed(error)), delay).unref();
  }

  async catchUp(all = false): Promise<TasteAnswers['reflect']> {
    await this.assumptions.settle();
    return this.reflector.run(all);
  }

  private async distill(project: string): Promise<void> {
    const { lessons } = await this.knowledge.fresh(project);
    this.judging ??= consultJudge(this.monitor, this.marks, lessons.unsettled).then(() => this.knowledge.fresh(project))
      .catch((error: unknown) => this.failed(error)).finally(() => (this.judging = undefined));
  }

  private async settle(where: Where, step: TasteStep): Promise<string> {
    const { monitor } = this;
    const standpoint = monitor.standpoint(where);
    if (step.op === 'confirm') refuseIfOff(monitor.home, where.folder);
    const known = await this.knowledge.fresh(standpoint.project);
    this.closing.signal.throwIfAborted();
    const done = this.decisions.take(standpoint, known, step);
    monitor.commit();
    await this.knowledge.fresh(standpoint.project);
    return done;
  }
}
