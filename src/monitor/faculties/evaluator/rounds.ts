// Evaluations and the rounds that are under way. No hook waits for one.
import * as z from 'zod';
import { messageOf } from '../../../platform/files';
import { clip, oneLine } from '../../../platform/text';
import { type Ending, Evaluation, MAX_ROUNDS, PASS_SCORE, type Target } from '../../../protocol';
import { calibrate, type Calibration, calibrationId, isTrusted } from '../../../review/evaluator/calibration';
import { type Ask, grade } from '../../../review/evaluator/grading';
import { use } from '../../../review/evaluator/using';
import type { Table } from '../../../store/table';
import type { Monitor } from '../../monitor';
import { isLive } from '../../sessions';
import { artifactOf } from './inputs';
import { removeScreenshots, saveScreenshots } from './screenshots';

/** A monitor that nobody speaks to leaves after ten minutes. */
const ROUND_MS = 9 * 60_000;
const MAX_KEPT = 5;

const Remembered = z.object({ id: z.string(), scores: Evaluation.shape.calibration.unwrap() });

interface Work {
  doing: string;
  abort: AbortController;
  /** A loop's first round waits for the end of a turn, and only its calibration begins at once. */
  onlyCalibrate: boolean;
  /** It never rejects. */
  done?: Promise<void>;
}

export class Rounds {
  private readonly evaluations: Table<Evaluation>;
  private readonly calibrations: Table<z.infer<typeof Remembered>>;
  private readonly works = new Map<string, Work>();
  /** As the user gave them. What is stored is redacted. */
  private readonly targets = new Map<string, Target>();

  constructor(private readonly monitor: Monitor) {
    this.evaluations = monitor.store.table('evaluations', Evaluation, ({ worktree }) => worktree);
    this.calibrations = monitor.store.table('evaluatorCalibrations', Remembered, () => '');
  }

  /** A monitor that leaves hangs up on its models first. That is no failure of the round, which the next monitor makes. */
  get closed(): boolean {
    return this.monitor.models.closed;
  }

  /** A worktree keeps only its latest. */
  latest(worktree: string): Evaluation | undefined {
    return this.evaluations.of(worktree)[0];
  }

  workOn({ id }: Evaluation): Work | undefined {
    return this.works.get(id);
  }

  targetOf({ id, target }: Evaluation): Target {
    const given = this.targets.get(id);
    if (!given && target.value.includes('[redacted]')) throw new Error('The target held a secret, which was not stored. Name it again.');
    return given ?? target;
  }

  /** That of the present judge, if it has had one. */
  get calibration(): Calibration | undefined {
    return this.calibrations.get(this.calibrationId)?.scores;
  }

  forgetCalibration(): void {
    this.calibrations.delete(this.calibrationId);
  }

  add(evaluation: Evaluation): Evaluation {
    const others = this.evaluations.all().sort((a, b) => b.at - a.at);
    const kept = others.filter(({ worktree }) => worktree !== evaluation.worktree).slice(0, MAX_KEPT - 1);
    for (const old of others) if (!kept.includes(old)) this.remove(old);
    this.targets.set(evaluation.id, evaluation.target);
    return this.evaluations.put(evaluation);
  }

  update({ id }: Evaluation, change: (now: Evaluation) => Partial<Evaluation>): void {
    const now = this.evaluations.get(id);
    if (!now) return;
    this.evaluations.put({ ...now, ...change(now) });
    this.monitor.commit();
  }

  /** The first reason stands. */
  endLoop(evaluation: Evaluation, ending: Ending): void {
    this.update(evaluation, ({ loop }) => ({ loop: loop && { ...loop, ended: loop.ended ?? ending } }));
  }

  halt({ id }: Evaluation): void {
    this.works.get(id)?.abort.abort();
    this.works.delete(id);
  }

  remove(evaluation: Evaluation): void {
    this.halt(evaluation);
    this.targets.delete(evaluation.id);
    this.evaluations.delete(evaluation.id);
    removeScreenshots(this.monitor.home, evaluation);
  }

  /** Pictures cannot be searched, and a round under way may hold the words, so those go in any case. */
  erase(holds: (record: unknown) => boolean): void {
    for (const each of this.evaluations.all()) {
      this.halt(each);
      removeScreenshots(this.monitor.home, each);
      if (holds(each)) this.remove(each);
      else this.evaluations.put({ ...each, rounds: each.rounds.map((round) => ({ ...round, screenshots: [] })) });
    }
  }

  close(): void {
    for (const each of this.evaluations.all()) this.halt(each);
  }

  /** Sees that a round is made. */
  need(evaluation: Evaluation): void {
    const work = this.workOn(evaluation);
    if (work) work.onlyCalibrate = false;
    else this.begin(evaluation, false);
  }

  /** Calibrates if need be, then makes a round. With `onlyCalibrate`, it makes one only if the scores can drive no loop. */
  begin(evaluation: Evaluation, onlyCalibrate: boolean): void {
    const work: Work = { doing: 'Starting', abort: new AbortController(), onlyCalibrate };
    const timer = setTimeout(() => work.abort.abort(new Error(`The round took more than ${ROUND_MS / 60_000} minutes.`)), ROUND_MS).unref();
    const isCurrent = (): boolean => this.works.get(evaluation.id) === work;
    this.works.set(evaluation.id, work);
    work.done = this.make(evaluation, work).catch((error: unknown) => {
      if (!isCurrent() || this.closed) return;
      const problem = clip(oneLine(messageOf(work.abort.signal.reason ?? error)), 500);
      this.update(evaluation, () => ({ problem }));
      this.endLoop(evaluation, 'failed');
    }).catch((error: unknown) => this.monitor.warn(`An evaluation could not be recorded: ${messageOf(error)}`)).finally(() => {
      clearTimeout(timer);
      if (isCurrent()) this.works.delete(evaluation.id);
      this.monitor.onChange();
    });
  }

  private get calibrationId(): string {
    return calibrationId(this.monitor.models.idOf('judge') ?? '');
  }

  /** Between any two steps the user may stop, pause, switch off or change the judge. */
  private guard({ worktree, session = '' }: Evaluation, signal: AbortSignal): { check: () => void; ask: Ask } {
    const { models } = this.monitor;
    const judge = models.idOf('judge');
    const wanted = (): boolean => !signal.aborted && isLive(this.monitor, { id: session, worktree }) && models.idOf('judge') === judge;
    const check = (): void => {
      if (!wanted()) throw new Error('CodeDouble was paused or switched off, or the judge was changed.');
    };
    const ask: Ask = async (question) => {
      const answer = await models.ask('judge', question, wanted, signal);
      check();
      if (answer === undefined) throw new Error(models.problems.findLast(Boolean)?.replace(' Exact checks go on.', '') ?? 'The judge could not be asked.');
      return answer;
    };
    return { check, ask };
  }

  private async make(evaluation: Evaluation, work: Work): Promise<void> {
    const { monitor } = this;
    const { signal } = work.abort;
    const { check, ask } = this.guard(evaluation, signal);
    const say = (doing: string): void => (check(), (work.doing = doing), monitor.onChange());
    say('Calibrating the judge');
    const calibration = this.calibration ?? this.calibrations.put({ scores: await calibrate(ask), id: this.calibrationId }).scores;
    const trusted = isTrusted(calibration);
    this.update(evaluation, () => ({ calibration }));
    if (!trusted) this.endLoop(evaluation, 'untrusted');
    else if (work.onlyCalibrate) return;

    const { spec, rubric, rounds } = this.evaluations.get(evaluation.id) ?? evaluation;
    const title = `Round ${rounds.length + 1}`;
    say(`${title}: opening the work`);
    const artifact = artifactOf(monitor.home, this.targetOf(evaluation), evaluation, signal);
    const { observations, screenshots } = await use(ask, spec, artifact, (steps) => say(`${title}: using the work, step ${steps}`));
    say(`${title}: grading`);
    const graded = await grade(ask, 'evaluate', spec, rubric, observations);
    if (!graded.results.some(({ evidence }) => evidence)) throw new Error('The judge gave no evidence that was really observed, so there is no score.');
    const round = { ...graded, at: Date.now(), trusted, screenshots: saveScreenshots(monitor.home, evaluation, screenshots) };
    this.update(evaluation, (now) => ({ rounds: [...now.rounds, round] }));
    if (round.score >= PASS_SCORE) this.endLoop(evaluation, 'passed');
    else if (rounds.length + 1 >= MAX_ROUNDS) this.endLoop(evaluation, 'rounds');
  }
}
