// The monitor's socket, given requests that are nearly right.
import { once } from 'node:events';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { post } from '../../src/monitor/clients/client';
import { Home } from '../../src/platform/home';
import { Requests } from '../../src/protocol';
import { PAYLOADS } from '../agents/payloads';
import { mangled, oddText, SEEDED } from '../support/mangling';
import { Conversation, User } from '../support/user';

let user: User, home: Home, folder: string, pid: number;
beforeAll(() => {
  user = new User();
  [home, folder] = [new Home(user.folder), user.repo()];
  user.run('anchors');
  ({ pid } = user.json('status').monitor);
});
afterAll(() => user.leave());

afterEach(async () => {
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios.");
  expect((await conversation.write('a.ts', "import axios from 'axios';\n")).sendBack).toContain('axios');
  expect(user.json('status').monitor.pid).toBe(pid);
});

async function send(route: string, body: string | Buffer) {
  const response = (await post(home, route, body))!;
  return { status: response.statusCode, body: await text(response) };
}

test("any agent's damaged event is answered with JSON or with nothing", async () => {
  const inOurHome = (payloads: unknown[]) => JSON.parse(JSON.stringify(payloads).replaceAll('/home/dev/app', folder).replaceAll('/home/dev', user.home));
  const events = fc.oneof(...Object.entries(PAYLOADS).map(([name, payloads]) => fc.tuple(fc.constant(name), mangled(inOurHome(payloads)))));
  await fc.assert(fc.asyncProperty(events, async ([name, payload]) => {
    // A damaged folder would be any on this machine.
    const kept = { ...payload, ...('workspace_roots' in payload ? { workspace_roots: [folder], cwd: '' } : { cwd: folder }) };
    const { status, body } = await send(`/hook/${name}`, JSON.stringify(kept));
    expect([status, typeof JSON.parse(body || '{}'), body.includes('"allow"')]).toEqual([200, 'object', false]);
  }), SEEDED);
});

test('a request that does not fit is refused in one line', async () => {
  const names = fc.constantFrom(...Object.keys(Requests).filter((name) => name !== 'stop'), '', 'constructor', '__proto__');
  await fc.assert(fc.asyncProperty(names, fc.oneof(oddText, fc.json({ maxDepth: 2 })), async (name, sent) => {
    fc.pre(!Object.hasOwn(Requests, name) || !Requests[name as 'status'].safeParse(await new Response(sent).json().catch(() => undefined)).success);
    expect(await send(`/ask/${name}`, sent)).toEqual({ status: 400, body: expect.stringMatching(/^(?!Cannot read|.* is not a function).+$/) });
  }), SEEDED);
});

test('a client that talks nonsense or hangs up halfway harms nothing', async () => {
  const whole = (route: string) => `POST ${route} HTTP/1.1\r\nHost: monitor\r\nContent-Length: ${folder.length + 13}\r\n\r\n{"folder":"${folder}"}`;
  const requests = fc.constantFrom('/hook/claude', '/hook/', '/watch', '/ask/snapshot', '*', '/%').map(whole);
  await fc.assert(fc.asyncProperty(requests, fc.nat(160), fc.uint8Array(), fc.boolean(), async (request, cut, noise, waits) => {
    const connection = net.connect(home.socket).on('error', () => {}).resume();
    await once(connection, 'connect');
    connection.end(Buffer.concat([Buffer.from(request.slice(0, cut)), noise]), () => waits || connection.destroy());
    await new Promise((closed) => connection.on('close', closed));
  }), { ...SEEDED, numRuns: 100 });
});
