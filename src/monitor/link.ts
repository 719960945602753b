import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { BUNDLE, VERSION } from '../platform/bundle';
import { messageOf } from '../platform/files';
import { Home } from '../platform/home';
import type { Change, Identity, Snapshot, Update, Where } from '../protocol';
import { ask, post, settled, stopMonitor } from './client';
import { failedStart, recordFault } from './fault';
import { isListening } from './socket';

const RETRY_MS = 10_000;

interface Options {
  /** The editor's globalStorage folder. */
  store: string;
  folder: string;
  onSnapshot(snapshot: Snapshot): void;
  onDown(reason: string): void;
}

/** A window's tie to the monitor: it hosts it in a worker or stands by to, and is a client like any other. */
export class Link {
  private readonly home = new Home();
  private readonly identity: Identity = { pid: process.pid, host: 'window', version: VERSION };
  private where: Where;
  private worker?: Worker;
  /** Ends the present wait, so that the loop looks again. */
  private interrupt = new AbortController();
  private disposed = false;
  private readonly running: Promise<void>;

  constructor(private readonly options: Options) {
    this.where = { folder: options.folder };
    this.running = this.run();
  }

  watch(folder: string, session?: string): void {
    this.where = { folder, session };
    this.interrupt.abort();
  }

  async change(change: Change): Promise<string> {
    for (let tries = 0; tries < 50; tries++) {
      const answer = await ask(this.home, 'change', { ...this.where, change });
      if (answer) return answer.done;
      if (tries === 0) this.interrupt.abort();
      await sleep(100);
    }
    throw new Error('The monitor is not running.');
  }

  async dispose(): Promise<void> {
    this.disposed = true;
    this.interrupt.abort();
    await this.running;
    if (!this.worker) return;
    const gone = once(this.worker, 'exit');
    this.worker.postMessage('leave');
    await gone;
  }

  private async run(): Promise<void> {
    while (!this.disposed) {
      const { signal } = (this.interrupt = new AbortController());
      try {
        await this.host();
        if ((await this.follow(signal)) !== 'stopped') continue;
        this.options.onDown('The monitor was stopped. It starts again with the next event.');
        await this.restarted(signal);
      } catch (error) {
        if (signal.aborted) continue;
        this.options.onDown(messageOf(error));
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  /** Takes over when there is no monitor, or the one that runs gives way. */
  private async host(): Promise<void> {
    await stopMonitor(this.home, this.identity);
    await settled(this.home, Date.now() + RETRY_MS);
    if (this.disposed || (await isListening(this.home.socket))) return;
    const worker = new Worker(path.join(BUNDLE, 'monitor.js'), { workerData: { store: this.options.store } });
    worker.on('error', (error) => recordFault(this.home, `The monitor crashed: ${messageOf(error)}`));
    worker.on('exit', () => this.worker === worker && (this.worker = undefined));
    const [outcome] = (await once(worker, 'message')) as [string];
    if (outcome === 'serving') this.worker = worker;
    else if (outcome !== 'lost') {
      recordFault(this.home, failedStart(outcome));
      throw new Error(failedStart(outcome));
    }
  }

  /** Passes snapshots on until the stream ends, and returns why it did. */
  private async follow(signal: AbortSignal): Promise<string | undefined> {
    // Another candidate may have won, and it may be one that gives way.
    if (!this.worker && (await ask(this.home, 'status', {}))?.monitor.host !== 'window' && (await stopMonitor(this.home, this.identity))) return undefined;
    const stream = await post(this.home, '/watch', JSON.stringify(this.where), signal);
    if (!stream) return undefined;
    const lines = createInterface(stream);
    let last: Update | undefined;
    lines.on('error', () => undefined).on('line', (line) => {
      last = line.endsWith('}') ? JSON.parse(line) as Update : undefined;
      if (last && 'snapshot' in last) this.options.onSnapshot(last.snapshot);
    });
    await new Promise((resolve) => stream.on('error', () => undefined).on('close', resolve));
    if (last && 'failed' in last) throw new Error(last.failed);
    return last && 'leaving' in last ? last.leaving : undefined;
  }

  /** After `stop`, a window waits until something else has started a monitor. */
  private async restarted(signal: AbortSignal): Promise<void> {
    const changed = once(fs.watch(this.home.run, { signal }), 'change', { signal });
    if (!fs.existsSync(this.home.socket)) await changed;
    else changed.catch(() => undefined);
    // Lets the hook that started it be answered first.
    await sleep(500, undefined, { signal });
    this.interrupt.abort();
  }
}
