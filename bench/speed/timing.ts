import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';

/** Lets a monitor finish what it does after a reply, as an agent's thinking would. */
const REST_MS = 5;

export const quantile = (times: readonly number[], share: number): number => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)] ?? NaN;
export const median = (times: readonly number[]): number => quantile(times, 0.5);

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds by name, to be compared only with others of the same series. */
export class Series {
  private readonly times = new Map<string, number[]>();

  async time(name: string, work: () => unknown): Promise<void> {
    this.times.set(name, [...this.of(name), await timed(work)]);
    await setTimeout(REST_MS);
  }

  /** The yardstick. Taken in turn with the work, it cancels most of the machine's speed and load. */
  timeNode(): Promise<void> {
    return this.time('node', () => spawnSync(process.execPath, ['-e', '0'], { env: {} }));
  }

  of(name: string): number[] {
    return this.times.get(name) ?? [];
  }

  ms(name: string): number {
    return median(this.of(name));
  }

  ratio(name: string, base = 'node'): number {
    return this.ms(name) / this.ms(base);
  }
}

/** A process's processor time, and its resident memory now and at its peak. All are `NaN` where there is no /proc. */
export function usage(pid: number): { cpuMs: number; MB: number; peakMB: number } {
  if (!fs.existsSync(`/proc/${pid}`)) return { cpuMs: NaN, MB: NaN, peakMB: NaN };
  const status = fs.readFileSync(`/proc/${pid}/status`, 'utf8');
  const megabytes = (field: string): number => Number(new RegExp(`${field}:\\s*(\\d+)`).exec(status)?.[1]) / 1024;
  // The process's own count is in ticks of 10 ms, which would hide a timer that wakes it.
  const nanoseconds = fs.readdirSync(`/proc/${pid}/task`).map((thread) => parseInt(fs.readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8'), 10));
  return { cpuMs: nanoseconds.reduce((sum, each) => sum + each, 0) / 1e6, MB: megabytes('VmRSS'), peakMB: megabytes('VmHWM') };
}
