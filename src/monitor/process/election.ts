import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import type { Server } from 'node:net';
import path from 'node:path';
import { compareVersions } from '../../platform/bundle';
import type { Home } from '../../platform/home';
import type { Identity } from '../../protocol';
import { isListening, transport } from './transport';

const remove = (name: string): void => fs.rmSync(name, { recursive: true, force: true, maxRetries: 3 });
const lockOf = (home: Home, term: number): string => path.join(home.run, `lock.${term}`);
const terms = (home: Home): number[] => fs.readdirSync(home.run).flatMap((name) => /^lock\.(\d+)$/.exec(name)?.[1] ?? []).map(Number);
const latestTerm = (home: Home): number => Math.max(0, ...terms(home));

/**
 * Each candidate listens under a private name and claims the lock after the latest, once that one is dead.
 * A claim is atomic, and the latest lock is never removed, so a slow candidate always finds out that it lost.
 * Returns the winner's lock, which is held for as long as the server listens.
 */
export async function elect(home: Home, server: Server): Promise<string | undefined> {
  const own = path.join(home.run, `${process.pid}-${randomBytes(3).toString('hex')}`);
  await transport.listen(server, own);
  try {
    for (;;) {
      const term = latestTerm(home) + 1;
      if (await isListening(lockOf(home, term - 1))) return undefined;
      if (!transport.claim(own, lockOf(home, term)) || latestTerm(home) !== term) continue;
      for (const past of terms(home)) if (past < term) remove(lockOf(home, past));
      return lockOf(home, term);
    }
  } finally {
    remove(own);
  }
}

/** Points the fixed name that clients use at the winner. */
export const publish = (home: Home, lock: string): void => transport.point(home.socket, lock);

export function unpublish(home: Home): void {
  try {
    remove(home.socket);
  } catch {
    // In a folder that cannot be written the name stays, and leads nowhere.
  }
}

/** A monitor gives way to a newer version, and a headless one to a window. */
export function outranks(successor: Identity, owner: Identity): boolean {
  const newer = compareVersions(successor.version, owner.version);
  return newer > 0 || (newer === 0 && successor.host === 'window' && owner.host === 'headless');
}

/** True from a monitor's election until it has saved and gone. */
export async function hasOwner(home: Home): Promise<boolean> {
  return fs.existsSync(home.run) && isListening(lockOf(home, latestTerm(home)));
}
