import type { PortableAnswers } from '../../../protocol';
import type { Monitor } from '../../monitor';
import type { Faculty, Handlers } from '../faculty';

export class Portable implements Faculty {
  readonly handlers: Handlers<keyof PortableAnswers> = {};

  constructor(readonly monitor: Monitor) {}

  close(): void {}
}
