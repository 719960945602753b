import type { ReactionsAnswers } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Reactions implements Faculty {
  readonly handlers: Handlers<keyof ReactionsAnswers> = {};

  constructor(readonly monitor: Monitor) {}

  close(): void {}
}
