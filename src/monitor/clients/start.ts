import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import type { Readable } from 'node:stream';
import { BUNDLE } from '../../platform/bundle';
import type { Home } from '../../platform/home';
import type { Answers, Request } from '../../protocol';
import { HEADLESS_PROGRAMS, HEADLESS_VARIABLES, ownEnvironment } from '../process/environment';
import { failedStart, recordFault, whyReadOnly } from '../process/fault';
import { isVacant } from '../process/succession';
import { ask, settled } from './client';

const MAX_TRIES = 8;

/** It does not wait for the end, as on Windows a process cannot close its output. */
async function firstWords(output: Readable): Promise<string> {
  for await (const chunk of output) return String(chunk).trim();
  return '';
}

/** Returns once the candidate serves or has lost the election. It says which, or why it failed, on its output. */
async function startHeadless(home: Home, environment: NodeJS.ProcessEnv): Promise<void> {
  const readOnly = whyReadOnly(home);
  if (readOnly) throw new Error(failedStart(readOnly));
  const programs = HEADLESS_PROGRAMS.map((name) => path.join(BUNDLE, name));
  const child = spawn(process.execPath, programs, {
    cwd: path.parse(home.folder).root,
    env: { ...environment, ...HEADLESS_VARIABLES, CODEDOUBLE_HOME: home.folder },
    detached: true,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  child.on('error', () => undefined).unref();
  const said = await firstWords(child.stdout);
  if (said === 'serving' || said === 'lost') return;
  // A candidate that was killed says nothing, and that is no reason to back off.
  if (!said && programs.every((program) => fs.existsSync(program))) return;
  const cause = failedStart(said || `${BUNDLE} is incomplete. Connect again.`);
  recordFault(home, cause);
  throw new Error(cause);
}

export type Ask = <Name extends keyof Answers>(name: Name, request: Request<Name>, cancel?: AbortSignal) => Promise<Answers[Name]>;

/** Asks the monitor, and starts one if need be. */
export const askerOf = (home: Home, patience?: number): Ask => (name, request, cancel) => withMonitor(home, 20_000, () => ask(home, name, request, patience, cancel));

/** Repeats `attempt` until a monitor answers it, and starts one when there is none. */
export async function withMonitor<T>(
  home: Home, patience: number, attempt: () => Promise<T | undefined>, environment: (home: Home) => NodeJS.ProcessEnv = ownEnvironment,
): Promise<T> {
  const deadline = performance.now() + patience;
  for (let tries = 0; ; tries++) {
    const answer = await attempt();
    if (answer !== undefined) return answer;
    if (tries >= MAX_TRIES || performance.now() > deadline) {
      const cause = failedStart('it ended without answering.');
      recordFault(home, cause);
      throw new Error(cause);
    }
    await settled(home, deadline - performance.now());
    if (await isVacant(home)) await startHeadless(home, environment(home));
    await settled(home, deadline - performance.now());
  }
}
