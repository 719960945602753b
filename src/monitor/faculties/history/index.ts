import type { HistoryAnswers } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class History implements Faculty {
  readonly handlers: Handlers<keyof HistoryAnswers> = {};

  constructor(readonly monitor: Monitor) {}

  close(): void {}
}
