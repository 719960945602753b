// What each project's precedents come to. It is distilled in the background, again only when they have changed.
import { setImmediate as breathe } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { Proof } from '../../../protocol';
import { type Habit, habitsIn, personalHabits } from '../../../taste/habits';
import { Lessons, Verdict } from '../../../taste/lessons';
import { isOwn, type Precedent } from '../../../taste/precedent';
import { proofOf } from '../../../taste/proof';
import { Repeats } from '../../../taste/repeats';
import type { Monitor } from '../../monitor';
import { habitId, type Marks } from './marks';
import type { Reflector } from './reflector';

const DAY_MS = 24 * 3600_000;
/** Only the latest count, so that distilling takes a bounded time. */
const MAX_PRECEDENTS = 4000;
const MAX_PROJECTS = 8;

export interface Proposal extends Habit {
  id: string;
  scope: 'project' | 'global';
  project?: string;
}

export interface Known {
  /** Settled ones too. */
  habits: Proposal[];
  lessons: Lessons;
  proof: Proof;
  /** Those with an outcome first, and then the latest. */
  listed: Precedent[];
}

export class Knowledge {
  private readonly projects = new LRUCache<string, { stamp: string; known?: Known; work: Promise<Known> }>({ max: MAX_PROJECTS });

  constructor(private readonly monitor: Monitor, private readonly marks: Marks, private readonly reflector: Reflector) {}

  get inUse(): string[] {
    return [...this.projects.keys()];
  }

  /** As it was last distilled. */
  of(project: string): Known | undefined {
    return this.projects.get(project)?.known;
  }

  /** Others add precedents without telling, so their number and the last of them are compared. */
  fresh(project: string): Promise<Known> {
    const { monitor: { precedents, memory }, marks, reflector } = this;
    const ends = [project, ''].map((owner) => precedents.of(owner)).map((all) => [all.length, all.at(-1)?.id, all.at(-1)?.at]);
    const stamp = String([reflector.version, marks.version, ends, memory.distills(project).length, Math.floor(Date.now() / DAY_MS)]);
    const former = this.projects.get(project);
    if (former?.stamp === stamp) return former.work;
    const entry = { stamp, known: former?.known, work: breathe().then(() => this.distill(project)) };
    entry.work.then((known) => {
      entry.known = known;
      this.monitor.onChange();
    }, () => undefined);
    this.projects.set(project, entry);
    return entry.work;
  }

  forget(): void {
    this.projects.clear();
  }

  /** Dismissed, or confirmed into an anchor that Undo has not taken back. */
  isSettled(convention: string, project: string): boolean {
    const { marks, monitor } = this;
    return [project, undefined].some((each) =>
      marks.onHabit('dismissed', convention, each) ?? monitor.memory.get(marks.onHabit('confirmed', convention, each)?.anchor ?? ''));
  }

  private async distill(project: string): Promise<Known> {
    const { monitor, marks } = this;
    const now = Date.now();
    const standing = (some: Precedent[]): Precedent[] => some.filter((each) => !marks.isErased(each)).sort((a, b) => a.at - b.at);
    const [all, borrowed] = [standing(monitor.precedents.of(project)), standing(monitor.precedents.of(''))];
    const precedents = all.slice(-MAX_PRECEDENTS);
    const own = standing(monitor.precedents.all().filter(isOwn)).slice(-MAX_PRECEDENTS);
    await breathe();
    const personal = (await personalHabits(own, now)).map((habit): Proposal => ({ ...habit, id: habitId(habit.convention), scope: 'global' }));
    const local = (await habitsIn(precedents, now)).filter(({ convention }) => !personal.some((habit) => habit.convention === convention));
    const habits = [...personal, ...local.map((habit): Proposal => ({ ...habit, id: habitId(habit.convention, project), scope: 'project', project }))];
    await breathe();
    const repeats = new Repeats(precedents, now);
    await breathe();
    const lessons = new Lessons({
      precedents, habits, borrowed, repeats, now,
      signalled: new Set(own.flatMap(({ outcome, blamed, signature }) => (outcome === 'unknown' ? [] : blamed ?? signature.conventions))),
      isSettled: (convention) => this.isSettled(convention, project),
      verdictOn: ({ id }) => Verdict.safeParse(marks.onPrecedent('judged', id)).data,
    });
    await breathe();
    const listed = [...borrowed, ...all].reverse().sort((a, b) => Number(a.outcome === 'unknown') - Number(b.outcome === 'unknown'));
    return { habits, lessons, listed, proof: proofOf(all, now) };
  }
}
