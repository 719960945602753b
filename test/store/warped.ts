// The built monitor, with a clock that a test can set and an idle time that it can wait for.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import type { User } from '../support/user';

const IDLE_MS = 10 * 60_000;

export function shiftClock(user: User, ms: number) {
  fs.writeFileSync(path.join(user.root, 'shift.next'), String(ms));
  fs.renameSync(path.join(user.root, 'shift.next'), path.join(user.root, 'shift'));
}

/** `idle` makes the monitor's ten minutes pass at once. `intervals` counts the timers that it has set to repeat. */
export async function startWarped(user: User) {
  const [shift, preload] = [path.join(user.root, 'shift'), path.join(user.root, 'warp.cjs')];
  if (!fs.existsSync(shift)) shiftClock(user, 0);
  fs.writeFileSync(preload, `
    const [{ now }, { readFileSync }, { setTimeout: later, setInterval: every }] = [Date, require('fs'), globalThis];
    Date.now = () => now() + Number(readFileSync(${JSON.stringify(shift)}, 'utf8'));
    let onIdle, intervals = 0;
    globalThis.setTimeout = (work, ms, ...rest) => (ms === ${IDLE_MS} && (onIdle ??= work), later(work, ms, ...rest));
    globalThis.setInterval = (...all) => (intervals++, every(...all));
    process.on('message', (order) => (order === 'idle' && onIdle(), process.send(intervals)));
  `);
  const child = spawn(process.execPath, ['--require', preload, path.resolve('dist/monitor.js')], { env: user.env, stdio: ['ignore', 'pipe', 'inherit', 'ipc'] });
  const gone = once(child, 'exit');
  const [said] = await once(child.stdout!, 'data');
  if (String(said) !== 'serving') throw new Error(String(said));
  const order = async (name: string) => (child.send(name), (await once(child, 'message'))[0] as number);
  return { pid: child.pid!, gone, idle: () => order('idle'), intervals: () => order('intervals') };
}
