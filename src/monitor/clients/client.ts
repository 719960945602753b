import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import type { Home } from '../../platform/home';
import { isAlive } from '../../platform/process';
import type { Answers, Request } from '../../protocol';
import { hasOwner } from '../process/election';
import { dial, isGone } from '../process/transport';

const PATIENCE_MS = 60_000;

/** `undefined` when no monitor is there, or it went away without answering. */
export async function post(home: Home, route: string, body: string | Buffer, signal?: AbortSignal): Promise<http.IncomingMessage | undefined> {
  const connection = await dial(home.socket);
  return connection && new Promise((resolve, reject) => {
    // The editor sends a request through its proxy unless it names a socket.
    http.request({ method: 'POST', path: route, socketPath: home.socket, createConnection: () => connection, signal }, resolve)
      .on('error', (error) => {
        if (isGone(error)) resolve(undefined);
        else reject(signal?.aborted ? new Error('The monitor did not answer in time.') : error);
      })
      .end(body);
  });
}

/** `undefined` when no monitor runs. A refusal is thrown, in the monitor's words. `cancel` hangs up, which stops long work in the monitor. */
export async function ask<Name extends keyof Answers>(
  home: Home, name: Name, request: Request<Name>, patience = PATIENCE_MS, cancel?: AbortSignal,
): Promise<Answers[Name] | undefined> {
  const late = AbortSignal.timeout(patience);
  // Until it is listened to, a timeout that only a combined signal holds may be collected.
  if (cancel) late.addEventListener('abort', () => undefined);
  const response = await post(home, `/ask/${name}`, JSON.stringify(request), cancel ? AbortSignal.any([late, cancel]) : late);
  const body = response && await text(response).catch(() => undefined);
  if (!response || body === undefined) return undefined;
  if (response.statusCode !== 200) throw new Error(body);
  return JSON.parse(body) as Answers[Name];
}

/** Returns when the monitor has gone; `false` if there was none. */
export async function stopMonitor(home: Home): Promise<boolean> {
  const monitor = (await ask(home, 'status', {}))?.monitor;
  if (!monitor) return false;
  await ask(home, 'stop', {});
  for (let waited = 0; monitor.host === 'headless' && waited < 2000 && isAlive(monitor.pid); waited += 5) await setTimeout(5);
  return true;
}

/** Waits out a monitor that is starting or leaving. Why none can be reached is for the next request to say. */
export async function settled(home: Home, patience: number, signal?: AbortSignal): Promise<void> {
  const deadline = performance.now() + patience;
  while (performance.now() < deadline && (await hasOwner(home).catch(() => false))) {
    if ((await dial(home.socket))?.destroy()) return;
    await setTimeout(5, undefined, { signal });
  }
}
