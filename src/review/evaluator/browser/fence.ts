// Keeps a browser to one origin. Interception in the page misses redirects, workers and sockets, so the fence stands in the network stack:
// everything but the origin goes to a proxy that hangs up.
import { once } from 'node:events';
import net, { type AddressInfo } from 'node:net';

/** The browser's flags. */
export async function fence({ protocol, hostname, port }: URL): Promise<string[]> {
  const proxy = net.createServer((socket) => socket.destroy()).unref();
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const address = `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
  return [
    `--proxy-server=http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    // Without the first rule, loopback and link-local addresses skip any proxy.
    `--proxy-bypass-list=<-loopback>;${protocol}//${address};${protocol.replace('http', 'ws')}//${address}`,
    `--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ${hostname.replace(/[[\]]/g, '')}`,
    '--webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
    '--disable-quic',
  ];
}
