// What the hook script runs when it has no cheaper client, or that finds no monitor.
import { text } from 'node:stream/consumers';
import { messageOf, readText } from '../../platform/files';
import { Home } from '../../platform/home';
import { readPayload } from '../../platform/payload';
import { post } from '../clients/client';
import { withMonitor } from '../clients/start';
import { recordedEnvironment } from '../process/environment';
import { backingOff, lastStartFailed, recordFault } from '../process/fault';

/** Above the monitor's deadline for models, and below the timeout that the agents are given. */
const PATIENCE_MS = 7800;

/** PowerShell may decode what a program prints in a legacy code page, so the JSON goes out in ASCII. */
const inAscii = (json: string): string => json.replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

async function relay(home: Home, agent: string): Promise<void> {
  const payload = await readPayload(process.stdin);
  if (readText(home.at('mode'))?.trim() === 'off') return;
  const attempt = async (): Promise<string | undefined> => {
    const response = await post(home, `/hook/${agent}`, payload, AbortSignal.timeout(PATIENCE_MS));
    return response && text(response);
  };
  const reply = backingOff(home) ? await attempt() : await withMonitor(home, PATIENCE_MS, attempt, recordedEnvironment);
  if (reply) process.stdout.write(inAscii(reply));
}

const home = new Home();
setTimeout(() => process.exit(0), PATIENCE_MS + 100).unref();
relay(home, process.argv[2] ?? '').catch((error: unknown) => {
  if (!lastStartFailed(home)) recordFault(home, `An event went through unchecked: ${messageOf(error)}`);
});
