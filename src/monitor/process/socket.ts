import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../../platform/files';
import type { Transport } from './transport';

/** The smallest limit among the platforms. Node silently cuts a longer path. */
const MAX_PATH_BYTES = 100;

const fits = (socket: string): boolean => Buffer.byteLength(socket) <= MAX_PATH_BYTES;

/** Calls `use` with a path that is short enough, through a private link to its folder where need be. */
async function withShortPath<T>(socket: string, use: (short: string) => Promise<T>): Promise<T> {
  if (fits(socket)) return use(socket);
  const linked = path.join('r', path.basename(socket));
  const scratch = fs.mkdtempSync(path.join(fits(path.join(os.tmpdir(), 'cdXXXXXX', linked)) ? os.tmpdir() : '/tmp', 'cd'));
  try {
    fs.symlinkSync(path.dirname(socket), path.join(scratch, 'r'));
    return await use(path.join(scratch, linked));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** A name is a Unix socket, or a link to one. */
export const unixSockets: Transport = {
  listen: (server, name) => withShortPath(name, (short) => once(server.listen(short), 'listening')),

  claim(name, lock) {
    try {
      fs.linkSync(name, lock);
      return true;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') return false;
      throw error;
    }
  },

  point(name, lock) {
    const next = `${name}.next`;
    fs.rmSync(next, { force: true });
    fs.symlinkSync(path.basename(lock), next);
    fs.renameSync(next, name);
  },

  withAddress: withShortPath,
};
