import type { TasteAnswers } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Taste implements Faculty {
  readonly handlers: Handlers<keyof TasteAnswers> = {};

  constructor(readonly monitor: Monitor) {}

  close(): void {}
}
