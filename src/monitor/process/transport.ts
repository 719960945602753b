import net from 'node:net';
import { codeOf } from '../../platform/files';
import { WINDOWS } from '../../platform/system';
import { unwritable } from './fault';
import { namedPipes } from './pipe';
import { unixSockets } from './socket';

/** How a name in our folder leads to a listening server. */
export interface Transport {
  listen(server: net.Server, name: string): Promise<unknown>;
  /** Gives the server at `name` the name `lock`, in one step. `false` when that is taken. */
  claim(name: string, lock: string): boolean;
  /** Makes `name` lead where `lock` does, whatever it led to before. */
  point(name: string, lock: string): void;
  /** Calls `use` with what `net` takes for that name, if it leads anywhere. */
  withAddress<T>(name: string, use: (address: string) => Promise<T>): Promise<T | undefined>;
}

export const transport: Transport = WINDOWS ? namedPipes : unixSockets;

/** The errors by which a peer is absent, or has gone. */
export const isGone = (error: unknown): boolean => ['ENOENT', 'ECONNREFUSED', 'ECONNRESET', 'EPIPE', 'EOF'].includes(codeOf(error) ?? '');

/** `undefined` when nothing listens there. */
export function dial(name: string): Promise<net.Socket | undefined> {
  return transport.withAddress(name, (address) => new Promise<net.Socket | undefined>((resolve, reject) => {
    const connection = net.connect(address, () => resolve(connection));
    connection.on('error', (error) => {
      if (isGone(error)) resolve(undefined);
      // Connecting takes the right to write.
      else reject(codeOf(error) === 'EACCES' ? new Error(unwritable(name, error)) : error);
    });
  }));
}

export async function isListening(name: string): Promise<boolean> {
  return (await dial(name))?.destroy() !== undefined;
}
