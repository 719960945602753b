import fs from 'node:fs';

/** Whether a process of this user's runs under that id. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // In a container, nothing may ever collect a process that has ended.
    return process.platform !== 'linux' || !/\) Z [^)]*$/.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
