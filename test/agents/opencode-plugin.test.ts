import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pluginFor } from '../../src/agents/opencode-plugin';
import { Home } from '../../src/platform/home';

/** The plugin, with `script` for a hook. */
async function plugin(script: string | undefined, client?: object) {
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
  onTestFinished(() => fs.rmSync(directory, { recursive: true }));
  if (script !== undefined) fs.writeFileSync(path.join(directory, 'hook'), `#!/bin/sh\ncd ${directory}\n${script}\n`, { mode: 0o700 });
  const { CodeDouble } = await import(`data:text/javascript;base64,${Buffer.from(pluginFor(new Home(directory))).toString('base64')}`);
  const sent = () => fs.readFileSync(path.join(directory, 'sent'), 'utf8').trim().split('\n').map((line) => JSON.parse(line));
  return { hooks: await CodeDouble({ directory, client }), sent };
}

const CALL = [{ tool: 'write', sessionID: 's', callID: 'c' }, { args: { filePath: 'a', content: 'x'.repeat(1e6) } }];

test.each([undefined, '', 'exit 2', 'echo "{ broken"', 'echo null', 'echo \'{"sendBack":1}\'', 'kill -9 $$'])('a hook that does %j denies nothing', async (script) => {
  const { hooks } = await plugin(script);
  await expect(hooks['tool.execute.before'](...CALL)).resolves.toBeUndefined();
  for (const hook of Object.values<any>(hooks)) await expect(hook(undefined, null)).resolves.toBeUndefined();
});

test('a send-back is thrown as it is', async () => {
  const { hooks } = await plugin('echo \'{"sendBack":"No."}\'');
  await expect(hooks['tool.execute.before'](...CALL)).rejects.toThrow(/^No\.$/);
});

test("sends only what the user typed, and a resumed subagent's events under its root", async () => {
  const client = { session: { get: async ({ path: { id } }: any) => ({ data: { parentID: { inner: 'child', child: 's' }[id as string] } }) } };
  const { hooks, sent } = await plugin('cat >>sent; echo >>sent', client);
  const say = (sessionID: string, ...parts: object[]) => hooks['chat.message']({ sessionID }, { message: { id: 'm' }, parts });
  await say('s', { type: 'text', text: 'Read @a' }, { type: 'text', text: 'The text of a', synthetic: true });
  await hooks['command.execute.before']({ sessionID: 's', arguments: 'the cart' });
  await say('s', { type: 'text', text: 'Review the cart. Do not change any file.' });
  await say('inner', { type: 'text', text: 'A task' });
  expect(sent().map(({ session_id, agent_id, prompt }) => [session_id, agent_id, prompt]))
    .toEqual([['s', undefined, 'Read @a'], ['s', undefined, 'the cart'], ['s', 'inner', 'A task']]);
});
