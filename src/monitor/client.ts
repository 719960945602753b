import http from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { codeOf } from '../platform/files';
import type { Home } from '../platform/home';
import type { Answers, Identity, Request } from '../protocol';
import { hasOwner } from './election';
import { dial } from './socket';

const PATIENCE_MS = 60_000;

/** `undefined` when no monitor is there, or it went away without answering. */
export async function post(home: Home, route: string, body: string | Buffer, signal?: AbortSignal): Promise<http.IncomingMessage | undefined> {
  const connection = await dial(home.socket);
  return connection && new Promise((resolve, reject) => {
    // The editor sends a request through its proxy unless it names a socket.
    http.request({ method: 'POST', path: route, socketPath: home.socket, createConnection: () => connection, signal }, resolve)
      .on('error', (error) => {
        if (['ECONNRESET', 'EPIPE'].includes(codeOf(error) ?? '')) resolve(undefined);
        else reject(signal?.aborted ? new Error('The monitor did not answer in time.') : error);
      })
      .end(body);
  });
}

/** `undefined` when no monitor runs. A refusal is thrown, in the monitor's words. */
export async function ask<Name extends keyof Answers>(home: Home, name: Name, request: Request<Name>, patience = PATIENCE_MS): Promise<Answers[Name] | undefined> {
  const response = await post(home, `/ask/${name}`, JSON.stringify(request), AbortSignal.timeout(patience));
  if (!response) return undefined;
  const body = await text(response);
  if (response.statusCode !== 200) throw new Error(body);
  return JSON.parse(body) as Answers[Name];
}

/** Returns when the monitor has gone. With a `successor`, the monitor may decline. */
export async function stopMonitor(home: Home, successor?: Identity): Promise<boolean> {
  const monitor = (await ask(home, 'status', {}))?.monitor;
  if (!monitor || !(await ask(home, 'stop', { successor }))?.stopping) return false;
  for (let waited = 0; monitor.host === 'headless' && waited < 2000 && isAlive(monitor.pid); waited += 5) await setTimeout(5);
  return true;
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Waits out a monitor that is starting or leaving. */
export async function settled(home: Home, deadline: number): Promise<void> {
  while (Date.now() < deadline && (await hasOwner(home))) {
    if ((await dial(home.socket))?.destroy()) return;
    await setTimeout(5);
  }
}
