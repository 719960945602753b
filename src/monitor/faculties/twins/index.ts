import type { Monitor } from '../../monitor';
import type { Faculty } from '../faculty';

export class Twins implements Faculty {
  constructor(readonly monitor: Monitor) {}

  close(): void {}
}
