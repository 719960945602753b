import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../platform/files';

/** The smallest limit among the platforms. Node silently cuts a longer path. */
const MAX_PATH_BYTES = 100;

/** Calls `use` with a path that is short enough, through a private link to its folder where need be. */
export async function withShortPath<T>(socket: string, use: (short: string) => Promise<T>): Promise<T> {
  if (Buffer.byteLength(socket) <= MAX_PATH_BYTES) return use(socket);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'cd'));
  try {
    fs.symlinkSync(path.dirname(socket), path.join(scratch, 'r'));
    return await use(path.join(scratch, 'r', path.basename(socket)));
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

/** `undefined` when nothing listens there. */
export function dial(socket: string): Promise<net.Socket | undefined> {
  return withShortPath(socket, (short) => new Promise((resolve, reject) => {
    const connection = net.connect(short, () => resolve(connection));
    connection.on('error', (error) => (['ENOENT', 'ECONNREFUSED', 'ECONNRESET'].includes(codeOf(error) ?? '') ? resolve(undefined) : reject(error)));
  }));
}

export async function isListening(socket: string): Promise<boolean> {
  return (await dial(socket))?.destroy() !== undefined;
}
