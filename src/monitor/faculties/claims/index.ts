import type { ClaimsAnswers, ClaimsReport } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Claims implements Faculty {
  readonly handlers: Handlers<keyof ClaimsAnswers> = {};

  constructor(readonly monitor: Monitor) {}

  report(project: string): ClaimsReport {
    return (void project, {});
  }

  close(): void {}
}
