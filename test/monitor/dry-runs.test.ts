import { expect, test } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { judged, operation } from './judged';

const BAN = "n'utilise jamais axios";

test("a model's reading that a later prompt has put in question stops neither the hook nor a dry run", async () => {
  const reader = ({ turn }: any) => (turn.includes(BAN) ? [operation('add', { quote: BAN, checks: [{ kind: 'package', value: 'axios' }] })] : []);
  const { direct, monitor, agent, folder, say } = await judged({ judge: { reader } });
  const command = 'npm install axios';
  const verdicts = async () =>
    [(await direct.ask('explain', folder, { action: { kind: 'shell', command } })).denied, (await agent.shell(command)).sendBack !== undefined];
  await say(`Finish the checkout. Et ${BAN}.`);
  expect(await verdicts()).toEqual([true, true]);

  updateModels(monitor.home, { use: 'off' });
  await say('Finalement axios me va.');
  updateModels(monitor.home, { use: 'on' });
  expect(await verdicts()).toEqual([false, false]);
});
