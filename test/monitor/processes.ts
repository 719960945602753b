import { spawnSync } from 'node:child_process';
import type { User } from '../support/user';

const ps = (...args: string[]) => spawnSync('ps', args, { encoding: 'utf8' }).stdout;

export const isRunning = (pid: number) => /^[^Z]/.test(ps('-o', 'stat=', '-p', String(pid)).trim());

/** The headless monitors that run from this user's folder. */
export const monitorsOf = (user: User) => ps('-ww', '-A', '-o', 'pid=,args=').split('\n')
  .filter((line) => line.includes(user.folder) && line.endsWith('monitor.js')).map((line) => parseInt(line, 10));

export function kill(pid: number) {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // A candidate that lost has ended by itself.
  }
}
