import type { FindingsAnswers } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Findings implements Faculty {
  readonly handlers: Handlers<keyof FindingsAnswers> = {};

  constructor(readonly monitor: Monitor) {}

  close(): void {}
}
