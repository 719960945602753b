// The user's command, run once and to the letter. A judge gives it no argument and no input, as either might reach a shell.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { WINDOWS } from '../../../platform/system';
import { redact, redactAndClip, redactedTail } from '../../../store/redact';
import type { Artifact } from './artifact';

/** Of long output, this much is shown from each end. Twice as much is kept, so that no secret is cut before it is redacted. */
const END = 8000;
const DRAIN_MS = 500;

export interface Run {
  folder: string;
  seconds: number;
  env: NodeJS.ProcessEnv;
}

/** With all that it started. */
function end({ pid, exitCode }: ChildProcess): void {
  if (!pid || (WINDOWS && exitCode !== null)) return;
  if (WINDOWS) return void execFile('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true }, () => undefined);
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // Nothing of it is left.
  }
}

async function run(line: string, { folder, seconds, env }: Run, signal: AbortSignal): Promise<string> {
  signal.throwIfAborted();
  const child = spawn(line, { shell: true, cwd: folder, env, detached: !WINDOWS, windowsHide: true, stdio: ['ignore', 'pipe', 'pipe'] });
  let [head, tail] = ['', ''];
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      if (head.length <= 2 * END) head += chunk;
      tail = (tail + chunk).slice(-2 * END);
    });
  }
  const closed = once(child, 'close').catch(() => undefined);
  const late = AbortSignal.timeout(seconds * 1000);
  const stop = (): void => end(child);
  for (const each of [late, signal]) each.addEventListener('abort', stop);
  try {
    const [code, killer] = await once(child, 'exit') as [number | null, string | null];
    const status = late.aborted ? `It was stopped at its time limit of ${seconds} s.` : code === null ? `It was ended by ${killer}.` : `Exit code ${code}.`;
    await Promise.race([closed, sleep(DRAIN_MS)]);
    const output = head.length <= 2 * END ? redact(head) : `${redactAndClip(head, END)}\n[…]\n${redactedTail(tail, END)}`;
    return `${status}\n${output || 'It printed nothing.'}`;
  } finally {
    for (const each of [late, signal]) each.removeEventListener('abort', stop);
    stop();
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
  }
}

export const command = (line: string, how: Run, signal: AbortSignal): Artifact =>
  ({ open: async () => ({ did: `run ${line}`, text: await run(line, how, signal) }) });
