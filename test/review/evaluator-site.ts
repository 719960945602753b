import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

/** A server on loopback that lasts for one test, and counts every connection to it. */
export async function site(serve: http.RequestListener) {
  const server = http.createServer(serve);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const served = { server, port: (server.address() as AddressInfo).port, url: '', connections: 0 };
  server.on('connection', () => served.connections++);
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(served, { url: `http://127.0.0.1:${served.port}/` });
}
