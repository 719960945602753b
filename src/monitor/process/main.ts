// The monitor's entry, as a window's worker thread or as a headless process.
import './jitless';
import fs from 'node:fs';
import os from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { VERSION } from '../../platform/bundle';
import { messageOf } from '../../platform/files';
import { Home } from '../../platform/home';
import { adoptStore } from '../../platform/settings';
import type { Identity } from '../../protocol';
import { upgradeRuntime } from '../setup/runtime';
import { FRUGAL_MALLOC } from './environment';
import { crashed, recordFault } from './fault';
import { Server } from './server';
import { warmUp } from './warm-up';

const home = new Home();
const identity: Identity = { pid: process.pid, host: parentPort ? 'window' : 'headless', version: VERSION };

/** Tells the starter `serving`, `lost`, or why it failed. */
function report(outcome: string): void {
  if (parentPort) return parentPort.postMessage(outcome);
  try {
    fs.writeSync(1, outcome);
    fs.closeSync(1);
    fs.openSync(os.devNull, 'w');
  } catch {
    // The starter did not wait.
  }
}

async function main(): Promise<void> {
  if (parentPort) {
    adoptStore(home, (workerData as { store: string }).store);
    upgradeRuntime(home);
  } else {
    // They have been read, and are not for the programs that the monitor starts.
    for (const name of Object.keys(FRUGAL_MALLOC)) Reflect.deleteProperty(process.env, name);
  }
  const server = await Server.start(home, identity, () => process.exit(0));
  report(server ? 'serving' : 'lost');
  if (!server) return;
  const leave = (): void => void server.leave('handover');
  if (parentPort) parentPort.once('message', leave);
  else process.on('SIGTERM', leave).on('SIGINT', leave).on('uncaughtExceptionMonitor', (error) => recordFault(home, crashed(error)));
  // Should it fail, the first real event fails in the same way and is reported.
  warmUp(home, () => server.answered()).catch(() => undefined);
}

main().catch((error: unknown) => report(messageOf(error)));
