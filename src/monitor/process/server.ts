import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { statOf } from '../../platform/files';
import type { Home } from '../../platform/home';
import { explain } from '../../platform/json';
import { type Identity, Requests, type Update, Watch } from '../../protocol';
import { handleHook } from '../events';
import { Monitor } from '../monitor';
import { answer } from '../requests';
import { withBody } from './body';
import { elect, outranks, publish, unpublish } from './election';
import { lastStartFailed } from './fault';
import { Watchers } from './watchers';
import { watchRun } from './watching';

const IDLE_MS = 10 * 60_000;

type Leaving = Extract<Update, { leaving: string }>['leaving'];

/** Aborts when the client leaves without its answer. */
function hangUpOf(response: http.ServerResponse): AbortSignal {
  const hangUp = new AbortController();
  response.on('close', () => response.writableEnded || hangUp.abort());
  return hangUp.signal;
}

/** The monitor's socket: hooks, requests, and the windows that watch. */
export class Server {
  private readonly watchers: Watchers;
  private readonly working = new Set<Promise<void>>();
  private readonly idle?: NodeJS.Timeout;
  private readonly upkeep = new AbortController();
  private readonly inode: number;
  private leaving?: Promise<void>;
  private open = true;
  private refusedStop = false;
  private readonly stoppers: http.ServerResponse[] = [];

  /** `undefined` when another monitor runs. */
  static async start(home: Home, identity: Identity, onGone: () => void): Promise<Server | undefined> {
    home.create();
    const listener = http.createServer();
    const withdraw = (): void => listener.close().closeAllConnections();
    try {
      const lock = await elect(home, listener);
      if (lock) return new Server(listener, await Monitor.open(home, identity), lock, onGone);
    } catch (error) {
      withdraw();
      throw error;
    }
    withdraw();
    return undefined;
  }

  private constructor(
    private readonly listener: http.Server,
    private readonly monitor: Monitor,
    private readonly lock: string,
    private readonly onGone: () => void,
  ) {
    const { home } = monitor;
    this.inode = fs.statSync(lock).ino;
    listener.on('request', (request, response) => {
      const work = this.route(request, response).finally(() => this.working.delete(work));
      this.working.add(work);
    });
    this.watchers = new Watchers(monitor);
    const leaveUnlessNeeded = (): unknown => (this.watchers.size > 0 || monitor.store.whyUnwritten() ? this.idle?.refresh() : this.leave('handover'));
    if (monitor.identity.host === 'headless') this.idle = setTimeout(leaveUnlessNeeded, IDLE_MS);
    if (lastStartFailed(home)) fs.rmSync(home.fault, { force: true });
    publish(home, lock);
    watchRun(home, () => this.checkFolder(), this.upkeep.signal);
  }

  /** Settles once the requests that are under way have their answers. */
  answered(): Promise<unknown> {
    return Promise.allSettled(this.working);
  }

  /** With our folder deleted, no invisible monitor may stay behind. */
  private checkFolder(): void {
    if (!this.holdsLock()) void this.leave('stopped');
    else if (!statOf(this.monitor.home.socket)) publish(this.monitor.home, this.lock);
  }

  /** A folder that was made anew may hold another monitor's lock of the same name. */
  private holdsLock(): boolean {
    return statOf(this.lock)?.ino === this.inode;
  }

  /** The lock is given up last, so that a successor reads a journal which nobody writes. */
  leave(reason: Leaving): Promise<void> {
    return this.leaving ??= (async () => {
      clearTimeout(this.idle);
      this.upkeep.abort();
      const present = this.holdsLock();
      if (present) await this.monitor.save();
      if (present) unpublish(this.monitor.home);
      // A hook that waits on a model is answered now, while the journal is open.
      this.monitor.models.close();
      await this.drain();
      this.open = false;
      this.monitor.close();
      this.listener.close();
      this.watchers.end({ leaving: reason });
      for (const stopper of this.stoppers) stopper.end(JSON.stringify({ stopping: true }));
      await Promise.race([sleep(200, undefined, { ref: false }), once(this.listener, 'close')]);
      this.onGone();
    })();
  }

  /** A hook may have connected and not yet been heard. */
  private async drain(): Promise<void> {
    const connections = (): Promise<number> => new Promise((resolve) => this.listener.getConnections((_, open) => resolve(open)));
    const deadline = Date.now() + 1000;
    do await sleep(10);
    while (Date.now() < deadline && (this.working.size > 0 || (await connections()) > this.watchers.size + this.stoppers.length));
  }

  private async route(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const [, route, name = ''] = request.url?.split('/') ?? [];
    this.idle?.refresh();
    try {
      await withBody(request, async (body) => {
        if (!this.open) response.destroy();
        else if (route === 'hook') response.end(JSON.stringify(await handleHook(this.monitor, name, body)));
        else if (route === 'watch') this.watchers.add(response, Watch.parse(body));
        else if (name === 'stop') this.stop(response, Requests.stop.parse(body).successor);
        else response.end(JSON.stringify(await answer(this.monitor, name, body, hangUpOf(response))));
      });
    } catch (error) {
      if (route !== 'hook') return void response.writeHead(400).end(explain(error));
      this.monitor.warn(`An event went through unchecked: ${explain(error)}`);
      response.end();
    }
  }

  private stop(response: http.ServerResponse, successor?: Identity): void {
    if (successor && !outranks(successor, this.monitor.identity)) return void response.end(JSON.stringify({ stopping: false }));
    const unwritten = this.monitor.store.whyUnwritten();
    const insisted = this.refusedStop && !successor;
    this.refusedStop = unwritten !== undefined && !successor;
    if (unwritten && !insisted) throw new Error(`Recent changes are only in the monitor's memory (${unwritten}). Mend that, or stop it again to lose them.`);
    this.stoppers.push(response);
    void this.leave(successor ? 'handover' : 'stopped');
  }
}
