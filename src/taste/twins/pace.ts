import { setTimeout } from 'node:timers/promises';

const SLICE_MS = 3;
/** Rest for each millisecond of work, so long work takes a quarter of a core. */
const REST = 3;
/** Work this short is not rested from: it only lets others go first. */
const SPRINT_MS = 250;

/** Keeps background work from holding up a hook or filling a core. */
export class Pace {
  private since = performance.now();
  private worked = 0;

  constructor(readonly signal: AbortSignal) {}

  /** Does the work for each item, and rejects once the signal is aborted. */
  async each<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
    this.since = performance.now();
    for (const item of items) {
      work(item);
      const slice = performance.now() - this.since;
      if (slice < SLICE_MS) continue;
      this.worked += slice;
      await setTimeout(this.worked < SPRINT_MS ? 0 : Math.min(slice, 50) * REST, undefined, { signal: this.signal });
      this.since = performance.now();
    }
  }
}
