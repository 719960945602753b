import { setTimeout } from 'node:timers/promises';

const SLICE_MS = 3;
/** Rest for each millisecond of work, so long work takes a quarter of a core. */
const REST = 3;
/** Work this short is not rested from: it only lets others go first. */
const SPRINT_MS = 250;

/** Keeps background work from holding up a hook or filling a core. */
export class Pace {
  private worked = 0;

  constructor(readonly signal: AbortSignal) {}

  /** Does the work for each item, and rejects once the signal is aborted. */
  async each<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
    let [since, usage] = [performance.now(), process.cpuUsage()];
    for (const item of items) {
      work(item);
      if (performance.now() - since < SLICE_MS) continue;
      // On a busy machine most of a slice is spent waiting, which needs no rest.
      const { user, system } = process.cpuUsage(usage);
      const spent = Math.min(performance.now() - since, (user + system) / 1000);
      this.worked += spent;
      await setTimeout(this.worked < SPRINT_MS ? 0 : spent * REST, undefined, { signal: this.signal });
      [since, usage] = [performance.now(), process.cpuUsage()];
    }
  }
}
