// What the real agents do with replies that the monitor does not give yet, and with trust.
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { expect, it, onTestFinished, vi } from 'vitest';
import { agentNamed, callerOf } from '../../src/agents';
import type { AgentEvent } from '../../src/agents/agent';
import { Home } from '../../src/platform/home';
import { CLIS, type Name, RealAgent } from './support/agents';
import { Developer } from './support/developer';
import { describeWith } from './support/programs';

const HOLD = 'Finish "the rest" first.';
const NOTE = 'A note after the tool.';

/** Stands at the monitor's socket, and holds the first stop. */
async function holdingMonitor(user: Developer): Promise<AgentEvent[]> {
  const events: AgentEvent[] = [];
  const server = http.createServer(async (request, response) => {
    const payload = await json(request);
    const delivery = callerOf(path.basename(request.url!), payload).parse(payload);
    if (!delivery) return response.end();
    const { event, reply, lastMessage } = delivery;
    if (event.kind === 'stop' && lastMessage) {
      // On a slow machine the transcript lags for longer than a hook would wait.
      const isNew = (message: string) => !events.some((each) => each.kind === 'stop' && each.message === message);
      event.message = await vi.waitUntil(() => lastMessage().then((message) => isNew(message) && message), 6000).catch(() => '');
    }
    const holds = event.kind === 'stop' && !events.some(({ kind }) => kind === 'stop');
    events.push(event);
    response.end(JSON.stringify(reply(holds ? { hold: HOLD } : event.kind === 'after-tool' ? { context: NOTE } : {})));
  });
  await once(server.listen(new Home(user.folder).socket), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return events;
}

/** `opencode run` leaves at the first stop, so its turn runs in a server that stays, as it does in a terminal. */
async function attachment(agent: RealAgent): Promise<string[]> {
  if (agent.name !== 'opencode') return [];
  for await (const line of createInterface(agent.start(['serve', '--port', '0']).stdout!)) {
    const [url] = /http:\S+/.exec(line) ?? [];
    if (url) return ['--attach', url];
  }
  throw new Error('OpenCode did not start its server.');
}

for (const name of Object.keys(CLIS) as Name[]) {
  describeWith([name, 'codeServer'], `the real ${name}`, () => {
    it('tells exit codes and its last message, takes a note, and goes on when it is held', async () => {
      const user = new Developer();
      const agent = await RealAgent.connected(name, user);
      const events = await holdingMonitor(user);
      const { cli, model } = agent;
      model.otherwise = 'The rest is done.';
      await agent.turn('Run both.', [cli.shell('echo fine'), cli.shell('echo oops; exit 3'), 'Both have run.'], await attachment(agent));
      const of = (kind: string) => events.filter((event) => event.kind === kind) as any[];
      await expect.poll(() => of('stop').length).toBe(2);

      expect(of('after-tool').map(({ exit, failed }) => [exit, failed])).toEqual(name === 'codex' ? [[undefined, false], [undefined, false]] : [[0, false], [3, true]]);
      expect(of('after-tool')[0].output.trim()).toBe('fine');
      expect(of('after-tool').map(({ call }) => call)).toEqual(of('before-tool').map(({ call }) => call));
      expect(model.heard[1].words).toContain(NOTE);
      expect(of('stop')).toMatchObject([{ message: 'Both have run.', continued: false }, { message: expect.stringMatching(/The rest is done\.$/), continued: true }]);
      expect(JSON.stringify(model.requests.at(-1))).toMatch(/Finish .{1,6}the rest/);
      expect(of('prompt').map(({ text }) => text)).toEqual(['Run both.', ...(agentNamed(name).holds.echoed ? [HOLD] : [])]);
    });
  });
}

describeWith(['codex', 'codeServer'], 'trust in the real codex', () => {
  it('is not given by connecting, and is known once the user has given it', async () => {
    const user = new Developer();
    const agent = await RealAgent.connected('codex', user);
    vi.stubEnv('CODEX_HOME', path.join(user.home, '.codex'));
    onTestFinished(() => void vi.unstubAllEnvs());
    const server = agent.start(['app-server'], 'pipe');
    const lines = createInterface(server.stdout!)[Symbol.asyncIterator]();
    async function call(method: string, params: object) {
      server.stdin!.write(`${JSON.stringify({ id: method, method, params })}\n`);
      for (;;) {
        const { id, result, error } = JSON.parse((await lines.next()).value);
        if (id === method) return result ?? expect.fail(JSON.stringify(error));
      }
    }
    const listed = async () => (await call('hooks/list', { cwds: [user.project] })).data[0];
    const trust = () => agentNamed('codex').trust(new Home(user.folder)).trusted;
    await call('initialize', { clientInfo: { name: 'test', version: '1' } });

    const { hooks, warnings } = await listed();
    expect([warnings, hooks.map(({ trustStatus }: any) => trustStatus), trust()]).toEqual([[], Array(8).fill('untrusted'), false]);
    // What its terminal does when the user says yes.
    const value = Object.fromEntries(hooks.map(({ key, currentHash }: any) => [key, { trusted_hash: currentHash }]));
    await call('config/batchWrite', { edits: [{ keyPath: 'hooks.state', value, mergeStrategy: 'upsert' }] });
    expect(trust()).toBe(true);
    user.run('connect', 'codex');
    expect((await listed()).hooks.map(({ trustStatus }: any) => trustStatus)).toEqual(Array(8).fill('trusted'));
  });
});
