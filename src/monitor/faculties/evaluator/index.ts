import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { AgentEvent } from '../../../agents/agent';
import type { Standpoint } from '../../../intent/session';
import { realPath } from '../../../platform/files';
import { type Evaluation, EvaluationOrder, type EvaluatorAnswers, type EvaluatorView } from '../../../protocol';
import { isTrusted } from '../../../review/evaluator/calibration';
import { adjusted, DEFAULT_RUBRIC } from '../../../review/evaluator/rubric';
import { versioned } from '../../../review/evaluator/spec';
import type { Context } from '../../events/context';
import { isOff } from '../../inactive';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers, Stop } from '../faculty';
import { orderIn } from './chat';
import { checkedTarget, specFrom, specOfSession } from './inputs';
import { Loop } from './loop';
import { Rounds } from './rounds';

const COMMAND_SECONDS = 120;

/** An independent judge of the work. It does nothing until the user starts it. */
export class Evaluator implements Faculty {
  private readonly rounds: Rounds;
  private readonly loop: Loop;

  readonly handlers: Handlers<keyof EvaluatorAnswers> = {
    evaluatorStep: async ({ step, ...where }) => {
      const standpoint = this.monitor.standpoint(where);
      if (step.op === 'start') return { done: this.start(standpoint, realPath(where.folder), step) };
      return { done: step.op === 'stop' ? this.stop(standpoint) : await this.discard(standpoint) };
    },
    evaluation: async ({ wait, ...where }) => {
      const standpoint = this.monitor.standpoint(where);
      if (wait) await this.loop.settle(this.rounds.latest(standpoint.worktree));
      return this.view(standpoint) ?? null;
    },
    feedback: (where) => this.loop.feedback(this.monitor.standpoint(where).worktree),
  };

  constructor(private readonly monitor: Monitor) {
    this.rounds = new Rounds(monitor);
    this.loop = new Loop(monitor, this.rounds);
  }

  view({ worktree }: Standpoint): EvaluatorView | undefined {
    const evaluation = this.rounds.latest(worktree);
    return evaluation && { ...evaluation, doing: this.rounds.workOn(evaluation)?.doing };
  }

  /** `Double: evaluate …`. The agent is shown the answer. */
  command(standpoint: Standpoint, argument: string): string {
    if (/^(--)?stop$/i.test(argument)) return this.stop(standpoint);
    const order = EvaluationOrder.parse(orderIn(argument));
    const begun = this.start(standpoint, standpoint.worktree, order, true);
    return `${begun} The results come in the panel, or with \`codedouble evaluate --show\` in your own terminal.`;
  }

  hold(context: Context, event: Stop): Promise<string | undefined> {
    return this.loop.hold(context, event);
  }

  observe({ session: { id } }: Context, { kind }: AgentEvent): void {
    const session = kind === 'prompt' || kind === 'session-end' ? this.monitor.memory.sessions.get(id) : undefined;
    const evaluation = session && this.loop.of(session);
    if (!session || !evaluation?.loop) return;
    if (kind === 'session-end' || session.turn > evaluation.loop.turn) {
      this.rounds.halt(evaluation);
      this.rounds.endLoop(evaluation, kind === 'prompt' ? 'prompt' : 'stopped');
    } else if (!evaluation.spec.file && evaluation.rounds.length === 0) {
      // The prompt that the loop was waiting for may have set a new goal.
      this.rounds.update(evaluation, ({ spec }) => ({ spec: versioned(specOfSession(this.monitor, session), spec) }));
    }
  }

  erase(holds: (record: unknown) => boolean): void {
    this.rounds.erase(holds);
  }

  close(): void {
    this.rounds.close();
  }

  private refusal({ id, ended, paused }: Standpoint, folder: string, loop?: boolean): string | undefined {
    const { home, models } = this.monitor;
    if (isOff(home, folder)) return 'CodeDouble is switched off here.';
    if (paused) return 'This session is paused. Say "Double: resume" to the agent first.';
    if (!models.has('judge')) return 'The evaluator needs a judge. Set one with `codedouble models judge`, or "CodeDouble: Models" in the editor.';
    if (models.use === 'off') return 'Models are switched off. `codedouble models on` switches them on.';
    if (loop && !this.loop.mayTell) return 'A loop holds the agent, so it needs enforce mode, and models that are on.';
    return loop && (!id || ended) ? 'A loop needs an agent that is running in this project.' : undefined;
  }

  private start(standpoint: Standpoint, folder: string, order: EvaluationOrder, inChat = false): string {
    const { monitor, rounds } = this;
    const { id: session, worktree, turn = 0, agentMessage } = standpoint;
    const refusal = this.refusal(standpoint, folder, order.loop);
    if (refusal) throw new Error(refusal);
    const last = rounds.latest(worktree);
    const repeated = order.target ? undefined : last;
    const target = order.target ?? (last && rounds.targetOf(last));
    if (!target) throw new Error('Say what to evaluate: a URL, an API, a command or a text file.');
    const specFile = order.spec ? path.resolve(folder, order.spec) : repeated?.spec.file;
    const draft: Evaluation = {
      id: randomUUID(), worktree, session: standpoint.ended ? undefined : session, at: Date.now(), rounds: [],
      target: checkedTarget(monitor.home, target, repeated?.folder ?? folder),
      folder: repeated?.folder ?? folder,
      seconds: order.seconds ?? last?.seconds ?? COMMAND_SECONDS,
      spec: versioned(specFile ? specFrom(monitor.home, specFile) : specOfSession(monitor, standpoint), last?.spec),
      rubric: adjusted(last?.rubric ?? DEFAULT_RUBRIC, order.weights),
    };
    if (order.recalibrate) rounds.forgetCalibration();
    const untrusted = rounds.calibration && !isTrusted(rounds.calibration);
    // An idle agent has no turn to hold, so the prompt that starts its next one cannot be the one that ends the loop.
    const idle = inChat || turn === 0 || agentMessage !== undefined;
    rounds.begin(rounds.add({ ...draft, loop: order.loop ? { turn: turn + Number(idle), told: 0 } : undefined }), Boolean(order.loop));
    monitor.commit();
    const begun = `Evaluating against version ${draft.spec.version} of the spec.`;
    if (!order.loop) return begun;
    return untrusted ? `${begun} The judge's scores are untrusted, so there is one round and no loop.`
      : `${begun} The loop begins when the agent ends ${idle ? 'its next turn, and your first prompt after that' : 'this turn, and your next prompt'} ends it.`;
  }

  private stop({ worktree }: Standpoint): string {
    const evaluation = this.rounds.latest(worktree);
    if (!evaluation || !(this.rounds.workOn(evaluation) ?? (evaluation.loop && !evaluation.loop.ended))) return 'No evaluation is under way.';
    this.rounds.halt(evaluation);
    this.rounds.endLoop(evaluation, 'stopped');
    return 'Stopped the evaluation.';
  }

  private async discard({ worktree }: Standpoint): Promise<string> {
    const evaluation = this.rounds.latest(worktree);
    if (!evaluation) return 'There is no evaluation here.';
    this.rounds.remove(evaluation);
    this.monitor.commit();
    await this.monitor.store.erase();
    return 'Erased the evaluation and its screenshots.';
  }
}
