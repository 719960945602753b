import type { Standpoint } from '../../../intent/session';
import type { EvaluatorAnswers, EvaluatorView } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Evaluator implements Faculty {
  readonly handlers: Handlers<keyof EvaluatorAnswers> = { evaluatorStep: () => ({ done: '' }) };

  constructor(readonly monitor: Monitor) {}

  view(standpoint: Standpoint): EvaluatorView | undefined {
    return void standpoint;
  }

  /** `Double: evaluate …` */
  command(standpoint: Standpoint, argument: string): string {
    return (void standpoint, argument);
  }

  close(): void {}
}
