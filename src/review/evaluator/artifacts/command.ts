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
/** A watcher in the command's group waits on a pipe from us, and ends the group if we die before we can. */
const WATCHED = '( (read -r _ <&3; kill -9 0) & ) >/dev/null 2>&1; exec /bin/sh -c "$1" 3<&-';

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
  const child = WINDOWS
    ? spawn(line, { shell: true, cwd: folder, env, windowsHide: true, stdio: ['ignore', 'pipe', 'pipe'] })
    : spawn('/bin/sh', ['-c', WATCHED, 'sh', line], { cwd: folder, env, detached: true, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] });
  const outputs = [child.stdout, child.stderr].filter((stream) => stream !== null);
  let [head, tail] = ['', ''];
  for (const stream of outputs) {
    stream.setEncoding('utf8').on('data', (chunk: string) => {
      if (head.length <= 2 * END) head += chunk;
      tail = (tail + chunk).slice(-2 * END);
    });
  }
  const closed = Promise.allSettled(outputs.map((stream) => once(stream, 'close')));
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
    for (const stream of child.stdio) stream?.destroy();
  }
}

export const command = (line: string, how: Run, signal: AbortSignal): Artifact =>
  ({ open: async () => ({ did: `run ${line}`, text: await run(line, how, signal) }) });
