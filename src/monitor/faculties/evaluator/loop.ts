// A round takes longer than a hook may wait. So the end of a turn begins one, and is held with a command that waits for it.
import { readMode } from '../../../platform/settings';
import { slashed } from '../../../platform/system';
import { shellQuote } from '../../../platform/text';
import { ENDINGS, type Evaluation, type EvaluatorAnswers } from '../../../protocol';
import { feedbackOn } from '../../../review/evaluator/feedback';
import { within } from '../../cascade/patience';
import type { Context } from '../../events/context';
import type { Monitor } from '../../monitor';
import type { Stop } from '../faculty';
import type { Rounds } from './rounds';

/** An agent that stops again without waiting is waited for this long, and asked to wait this often in a round. */
const GRACE_MS = 4000;
const MAX_REMINDERS = 5;
const POLL_MS = 20_000;

export class Loop {
  private readonly reminders = new WeakMap<object, number>();

  constructor(private readonly monitor: Monitor, private readonly rounds: Rounds) {}

  /** The worktree's evaluation, if its loop is going on in that session. */
  of({ id, worktree }: Context['session']): Evaluation | undefined {
    const evaluation = this.rounds.latest(worktree);
    return evaluation?.session === id && evaluation.loop && !evaluation.loop.ended ? evaluation : undefined;
  }

  get mayTell(): boolean {
    return readMode(this.monitor.home) === 'enforce' && this.monitor.models.use === 'on';
  }

  /** Returns when the work on it is over, or after `patience`. */
  async settle(evaluation: Evaluation | undefined, patience = POLL_MS): Promise<void> {
    const done = evaluation && this.rounds.workOn(evaluation)?.done;
    if (done) await within(performance.now() + patience, [done]);
  }

  async hold({ session, agent }: Context, { continued }: Stop): Promise<string | undefined> {
    const { rounds } = this;
    const before = this.of(session);
    if (!before || rounds.closed) return undefined;
    const { turn, holds = 0 } = this.monitor.memory.sessions.get(session.id) ?? session;
    // A prompt may have gone unobserved, in a paused session or a monitor that died.
    if (turn > (before.loop?.turn ?? 0)) return void rounds.endLoop(before, 'prompt');
    if (!this.mayTell) return void rounds.endLoop(before, 'stopped');
    rounds.update(before, ({ loop }) => ({ loop: loop && { ...loop, turn } }));
    const capped = continued && holds >= agent.holds.cap;
    // Other faculties may have used the hook's time already.
    if (!capped) await this.settle(before, session.lastAt + GRACE_MS - Date.now());
    const evaluation = this.of(session);
    // Leaving ends the wait too, and the next monitor makes the round.
    if (!evaluation || rounds.closed) return undefined;
    const feedback = capped ? undefined : this.takeFeedback(evaluation);
    if (feedback) return feedback;
    // At the cap, the last work is still scored for the user.
    rounds.need(evaluation);
    if (capped) return void rounds.endLoop(evaluation, 'cap');
    const work = rounds.workOn(evaluation) ?? {};
    const reminded = this.reminders.get(work) ?? 0;
    if (reminded >= MAX_REMINDERS) return void rounds.endLoop(evaluation, 'unheard');
    this.reminders.set(work, reminded + 1);
    return `CodeDouble: the user has asked for this work to be evaluated, which is now under way. Change nothing meanwhile. Run \`${this.waitCommand}\`, `
      + 'which takes up to 100 seconds, and act on what it prints.';
  }

  async feedback(worktree: string): Promise<EvaluatorAnswers['feedback']> {
    await this.settle(this.rounds.latest(worktree));
    const evaluation = this.rounds.latest(worktree);
    const paused = this.monitor.memory.sessions.get(evaluation?.session ?? '')?.paused;
    if (!evaluation?.loop || paused || !this.mayTell) return { running: false, text: 'No evaluation is waiting on you.' };
    const { ended } = evaluation.loop;
    if (ended) return { running: false, text: `The evaluation is over: ${ENDINGS[ended]}. Tell the user so, and end your turn.` };
    if (this.rounds.workOn(evaluation)) return { running: true, text: `The evaluation is still under way. Run \`${this.waitCommand}\` again.` };
    const last = evaluation.rounds.at(-1);
    this.takeFeedback(evaluation);
    // An agent's shell may have given up on the first telling.
    return { running: false, text: last ? feedbackOn(evaluation, last) : 'The evaluation begins when you end your turn.' };
  }

  /** `codedouble` need not be on the agent's path. */
  private get waitCommand(): string {
    const launcher = slashed(this.monitor.home.at('bin', 'codedouble'));
    return `${/^[\w./:-]+$/.test(launcher) ? launcher : shellQuote(launcher)} evaluate --wait`;
  }

  private takeFeedback(evaluation: Evaluation): string | undefined {
    const { rounds: made, loop } = evaluation;
    const last = made.at(-1);
    if (!last || !loop || loop.told >= made.length) return undefined;
    this.rounds.update(evaluation, () => ({ loop: { ...loop, told: made.length } }));
    return feedbackOn(evaluation, last);
  }
}
