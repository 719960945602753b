import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { BUNDLE, VERSION } from '../../platform/bundle';
import { messageOf } from '../../platform/files';
import { Home } from '../../platform/home';
import type { Answers, Change, Identity, Relayed, RelayedReply, Request, Snapshot, Update, Where } from '../../protocol';
import { outranks } from '../process/election';
import { crashed, failedStart, recordFault } from '../process/fault';
import { stand, standDown } from '../process/succession';
import { watchRun } from '../process/watching';
import { ask, post, settled } from './client';

const RETRY_MS = 10_000;
/** A monitor that lasts this long was no false start. */
const STEADY_MS = 2000;
/** By default V8 keeps 48 MB for short-lived objects. */
const YOUNG_MB = 6;

interface Options {
  /** The editor's globalStorage folder. */
  store: string;
  folder: string;
  onSnapshot(snapshot: Snapshot): void;
  /** `erased`: our folder is gone, and with it all that the last snapshot showed. */
  onDown(reason: string, erased?: boolean): void;
  /** Asks one of the editor's models, and never rejects. */
  askModel(question: Relayed, signal: AbortSignal): Promise<RelayedReply>;
}

/** A window's tie to the monitor: it hosts it in a worker or stands by to, and is a client like any other. */
export class Link {
  private readonly home = new Home();
  private readonly identity: Identity = { pid: process.pid, host: 'window', version: VERSION };
  private readonly id = randomUUID();
  private readonly questions = new Map<string, AbortController>();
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
    return (await this.ask('change', { ...this.where, change })).done;
  }

  /** For what the user asks, which is reason to start a monitor that was stopped. */
  async ask<Name extends keyof Answers>(name: Name, request: Request<Name>, patience?: number, cancel?: AbortSignal): Promise<Answers[Name]> {
    for (let tries = 0; tries < 100; tries++) {
      const answer = await ask(this.home, name, request, patience, cancel);
      if (answer !== undefined) return answer;
      cancel?.throwIfAborted();
      if (tries === 0) this.interrupt.abort();
      await sleep(100);
    }
    throw new Error('The monitor is not running.');
  }

  async dispose(): Promise<void> {
    this.disposed = true;
    this.interrupt.abort();
    for (const question of this.questions.values()) question.abort();
    await this.running;
    if (!this.worker) return;
    const gone = once(this.worker, 'exit');
    this.worker.postMessage('leave');
    await gone;
  }

  private async run(): Promise<void> {
    for (let pause = 0; !this.disposed;) {
      const { signal } = (this.interrupt = new AbortController());
      try {
        await this.findMonitor(signal).finally(() => standDown(this.home));
        const began = performance.now();
        if ((await this.follow(signal)) === 'stopped') await this.restarted(signal);
        pause = signal.aborted || performance.now() - began > STEADY_MS ? 0 : Math.min(2 * pause + 10, RETRY_MS);
        await sleep(pause, undefined, { signal });
      } catch (error) {
        if (signal.aborted) continue;
        this.options.onDown(messageOf(error));
        await sleep(RETRY_MS, undefined, { signal }).catch(() => undefined);
      }
    }
  }

  /** Returns when a monitor runs that this window does not outrank, which may be its own. */
  private async findMonitor(signal: AbortSignal): Promise<void> {
    for (let tries = 0; tries < 20; tries++) {
      await settled(this.home, RETRY_MS, signal);
      const owner = (await ask(this.home, 'status', {}))?.monitor;
      signal.throwIfAborted();
      if (owner && !outranks(this.identity, owner)) return;
      await stand(this.home);
      if (owner) await ask(this.home, 'stop', { successor: this.identity });
      else await this.host();
    }
    throw new Error('The monitor keeps ending.');
  }

  /** Stands for election, in a worker. */
  private async host(): Promise<void> {
    const worker = new Worker(path.join(BUNDLE, 'monitor.js'), {
      workerData: { store: this.options.store }, resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB },
    });
    worker.on('exit', () => this.worker === worker && (this.worker = undefined));
    const outcome = await once(worker, 'message').then(String, messageOf);
    worker.on('error', (error) => recordFault(this.home, crashed(error)));
    if (outcome === 'serving') return void (this.worker = worker);
    await worker.terminate();
    if (outcome === 'lost') return;
    recordFault(this.home, failedStart(outcome));
    throw new Error(failedStart(outcome));
  }

  /** Passes snapshots on until the stream ends, and returns why it did. */
  private async follow(signal: AbortSignal): Promise<string | undefined> {
    const stream = await post(this.home, '/watch', JSON.stringify({ ...this.where, window: this.id }), signal);
    if (!stream) return undefined;
    if (stream.statusCode !== 200) throw new Error(await text(stream));
    let last: Update | undefined;
    let unfinished = '';
    stream.setEncoding('utf8').on('error', () => undefined).on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) {
        last = JSON.parse(line) as Update;
        if ('snapshot' in last) this.options.onSnapshot(last.snapshot);
        if ('question' in last) void this.relay(last.question);
        if ('withdrawn' in last) this.questions.get(last.withdrawn)?.abort();
      }
    });
    await new Promise((resolve) => stream.on('close', resolve));
    if (last && 'failed' in last) throw new Error(last.failed);
    return last && 'leaving' in last ? last.leaving : undefined;
  }

  /** An open question comes again with each new stream. */
  private async relay(question: Relayed): Promise<void> {
    const [{ id }, call] = [question, new AbortController()];
    if (this.questions.has(id)) return;
    this.questions.set(id, call);
    const reply = await this.options.askModel(question, call.signal);
    // A monitor that has gone waits for no answer.
    await ask(this.home, 'relayed', { id, reply }).catch(() => undefined);
    this.questions.delete(id);
  }

  /** After `stop`, a window waits until something else has started a monitor. */
  private async restarted(signal: AbortSignal): Promise<void> {
    this.options.onDown('The monitor was stopped. It starts again with the next event.');
    const found = new AbortController();
    const over = AbortSignal.any([signal, found.signal]);
    let erased = false;
    const look = (): void => {
      if (fs.existsSync(this.home.socket)) return found.abort();
      if (erased || fs.existsSync(this.home.folder)) return;
      erased = true;
      this.options.onDown(`${this.home.folder} was deleted. Connect an agent to start anew.`, true);
    };
    watchRun(this.home, look, over);
    look();
    if (!over.aborted) await once(over, 'abort');
    // Lets the hook that started it be answered first.
    await sleep(500, undefined, { signal });
  }
}
