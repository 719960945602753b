// Reflects on sessions, proposes habits and advises the agent. Only a habit that the user confirms can ever block, and then as an anchor.
import { isDeepStrictEqual } from 'node:util';
import { LRUCache } from 'lru-cache';
import type { AgentEvent } from '../../../agents/agent';
import type { Effect } from '../../../gate/effect';
import { isEnforced } from '../../../intent/anchor';
import { named } from '../../../intent/editing';
import type { Standpoint } from '../../../intent/session';
import { messageOf } from '../../../platform/files';
import { readMode } from '../../../platform/settings';
import { clip } from '../../../platform/text';
import type { TasteAnswers, TasteStep, TasteView, Where } from '../../../protocol';
import { RETENTION_MS } from '../../../store/clock';
import { statementOf } from '../../../taste/advice';
import { partsOf, wordsOf } from '../../../taste/conventions';
import type { Lessons } from '../../../taste/lessons';
import { checkOf } from '../../../taste/signature';
import type { Context, Handled } from '../../context';
import { refuseIfOff } from '../../inactive';
import type { Monitor } from '../../monitor';
import { leaveNotes } from '../../notes';
import { current, isLive } from '../../sessions';
import type { Faculty, Handlers } from '../faculty';
import { remarksOnRequest, Teller, weigh } from './adviser';
import { Assumptions, type Passed } from './assumptions';
import { consultJudge } from './judge';
import { Knowledge, type Known, type Proposal } from './knowledge';
import { Marks } from './marks';
import { Reflector } from './reflector';
import { habitView, precedentView } from './views';

/** An agent may never report its end. A headless monitor stays for longer than this. */
const IDLE_MS = 120_000;
/** After a start, for what the last monitor left. */
const SOON_MS = 3000;
const REQUEST_LENGTH = 2000;
const MAX_SESSIONS = 64;
const ADVISED = ['prompt', 'before-tool'];
const SHOWN = { precedents: 30, flags: 20 };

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
    return known && this.viewOf(project, known);
  }

  /** With all that has happened so far taken in. */
  async view(where: Where, all = false): Promise<TasteView> {
    const { project } = this.monitor.standpoint(where);
    await this.sweep(where);
    await this.catchUp();
    return this.viewOf(project, await this.knowledge.fresh(project), all);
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

  private async catchUp(all = false): Promise<TasteAnswers['reflect']> {
    await this.assumptions.settle();
    return this.reflector.run(all);
  }

  private async distill(project: string): Promise<void> {
    const { lessons } = await this.knowledge.fresh(project);
    this.judging ??= consultJudge(this.monitor, this.marks, lessons.unsettled).then(() => this.knowledge.fresh(project))
      .catch((error: unknown) => this.failed(error)).finally(() => (this.judging = undefined));
  }

  /** One that an enforced anchor already covers needs no proposing. */
  private proposals(project: string, { habits }: Known): Proposal[] {
    const firm = habits.filter((habit) => habit.firm && !this.knowledge.isSettled(habit.convention, project));
    const anchors = firm.length > 0 ? this.monitor.memory.inForce({ project, worktree: project }, []).filter((each) => isEnforced(each) && !each.within) : [];
    return firm.filter(({ convention }) => !anchors.some(({ checks }) => checks.some((check) => isDeepStrictEqual(check, checkOf(convention)))));
  }

  private viewOf(project: string, known: Known, all = false): TasteView {
    const { listed, proof } = known;
    return {
      proposals: this.proposals(project, known).map(habitView),
      flagged: this.assumptions.flags.of(project).filter(({ cleared, at }) => !cleared && Date.now() - at < RETENTION_MS).slice(-SHOWN.flags).reverse(),
      precedents: (all ? listed : listed.slice(0, SHOWN.precedents)).map(precedentView),
      total: listed.length,
      proof,
    };
  }

  private async settle(where: Where, step: TasteStep): Promise<string> {
    const { monitor } = this;
    const standpoint = monitor.standpoint(where);
    if (step.op === 'confirm') refuseIfOff(monitor.home, where.folder);
    const known = await this.knowledge.fresh(standpoint.project);
    this.closing.signal.throwIfAborted();
    const done = this.take(standpoint, known, step);
    monitor.commit();
    await this.knowledge.fresh(standpoint.project);
    return done;
  }

  private take(standpoint: Standpoint, known: Known, { op, id }: TasteStep): string {
    const { monitor: { precedents }, assumptions: { flags }, marks } = this;
    const found = <T>(thing: T | undefined, what: string): T => {
      if (!thing) throw new Error(`There is no ${what} ${clip(id, 40)} here.`);
      return thing;
    };
    if (op === 'clear') {
      flags.put({ ...found(flags.get(id), 'flag'), cleared: true });
      return 'Marked as reviewed.';
    }
    if (op === 'erase') {
      marks.markPrecedent('erased', found(precedents.get(id), 'precedent').id, String(Date.now()));
      return 'Erased the precedent. It is not learned again.';
    }
    const habit = found(this.proposals(standpoint.project, known).find((each) => each.id === id), 'proposed habit');
    if (op === 'confirm') return this.confirm(standpoint, habit);
    marks.markHabit({ kind: 'dismissed', convention: habit.convention, project: habit.project });
    return `Dismissed "${statementOf(habit)}" It is not proposed again.`;
  }

  private confirm(standpoint: Standpoint, habit: Proposal): string {
    const { memory } = this.monitor;
    const { project, convention, scope, except } = habit;
    const [quote, check] = [statementOf(habit), checkOf(convention)];
    return memory.undoable(standpoint, (done) => done, () => {
      const anchor = memory.add({
        role: 'constraint', quote, scope, status: 'confirmed', lifetime: 'always', source: { kind: 'editor', at: Date.now() }, project: standpoint.project,
        checks: check ? [check] : [], topics: wordsOf(partsOf(convention)[1]), exceptions: except.length > 0 ? [{ quote, paths: except }] : [],
      });
      this.marks.markHabit({ kind: 'confirmed', convention, project, anchor: anchor.id });
      return `Confirmed ${named(anchor)} (${anchor.id}, ${scope === 'global' ? 'all projects' : 'this project'}, ${check ? 'enforced' : 'steers'}).`;
    });
  }
}
