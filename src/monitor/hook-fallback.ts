// What the hook script runs when it has no cheaper client, or that finds no monitor.
import { buffer } from 'node:stream/consumers';
import { messageOf } from '../platform/files';
import { Home } from '../platform/home';
import { post } from './client';
import { backingOff, lastStartFailed, recordFault } from './fault';
import { withMonitor } from './start';

/** Above the monitor's deadline for models, and below the timeout that the agents are given. */
const PATIENCE_MS = 7800;

async function relay(home: Home, agent: string): Promise<void> {
  const payload = await buffer(process.stdin);
  const attempt = async (): Promise<Buffer | undefined> => {
    const response = await post(home, `/hook/${agent}`, payload, AbortSignal.timeout(PATIENCE_MS));
    return response && buffer(response);
  };
  const reply = backingOff(home) ? await attempt() : await withMonitor(home, PATIENCE_MS, attempt);
  if (reply) process.stdout.write(reply);
}

const home = new Home();
setTimeout(() => process.exit(0), PATIENCE_MS + 100).unref();
relay(home, process.argv[2] ?? '').catch((error: unknown) => {
  if (!lastStartFailed(home)) recordFault(home, `An action went through unchecked: ${messageOf(error)}`);
});
