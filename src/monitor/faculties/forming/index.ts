import type { Standpoint } from '../../../intent/session';
import type { FormingAnswers, FormingView } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Forming implements Faculty {
  readonly handlers: Handlers<keyof FormingAnswers> = { formingStep: () => ({ done: '' }) };

  constructor(readonly monitor: Monitor) {}

  view(standpoint: Standpoint): FormingView | undefined {
    return void standpoint;
  }

  close(): void {}
}
