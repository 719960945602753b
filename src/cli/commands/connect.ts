import type { Command } from 'commander';
import { agentNamed, AGENTS, isInstalled } from '../../agents';
import { disclosure, modelsInEnvironment } from '../../models/choosing';
import { readModels } from '../../models/settings';
import { connect, disconnectedByUser, trustSteps } from '../../monitor/setup';
import { changeModels } from '../../monitor/setup/model-setup';
import { readMode } from '../../platform/settings';
import { ModelRole } from '../../protocol';
import { examples, print, show } from '../output';
import { home } from '../request';

const NAMES = AGENTS.map(({ name }) => name).join(', ');

/** Only the command line does this. The editor's environment may come from the folder it was started in. */
async function recordModels(models: ReturnType<typeof modelsInEnvironment>): Promise<void> {
  const settings = { ...readModels(home), ...models };
  for (const role of ModelRole.options) if (models[role]) print(disclosure(role, models[role], settings));
  await changeModels(home, models);
}

export function define(command: Command): void {
  command.description("install the hooks, the MCP server and the Skill in an agent's user-level settings")
    .argument('[agent]', `${NAMES}; by default, all that are found`)
    .option('--shadow', 'only record what would be sent back; without it or --keep, the mode becomes enforce')
    .option('--keep', 'keep your earlier choices, as for an upgrade: the mode, and the agents that you disconnected')
    .addHelpText('after', examples('codedouble connect', 'codedouble connect claude --shadow'))
    .action(async (agent: string | undefined, { shadow, keep }: { shadow?: boolean; keep?: boolean }) => {
      const models = modelsInEnvironment(home);
      const former = readMode(home);
      const mode = shadow ? 'shadow' : keep ? former : 'enforce';
      const left = keep && !agent ? disconnectedByUser(home) : [];
      const agents = agent ? [agentNamed(agent)] : AGENTS.filter((each) => each.found() && !left.includes(each));
      const { problems } = await connect(agents, mode, home);
      if (models.local ?? models.judge) await recordModels(models);
      for (const each of AGENTS) isInstalled(each, home, (problem) => problems.push(problem));
      const names = agents.map(({ name }) => name);
      show({ agents: names, mode, toDo: trustSteps(names, process.cwd(), home), problems }, ({ toDo }) => [
        agents.length > 0 ? `Connected ${agents.map(({ title }) => title).join(', ')}. Mode: ${mode}.`
          : `No ${left.length > 0 ? 'other ' : ''}agent was found. Name one to connect it all the same: ${NAMES}.`,
        ...left.map(({ name, title }) => `You disconnected ${title}, so it stays that way. "codedouble connect ${name}" connects it.`),
        ...former !== mode && former !== 'enforce' ? [`The mode was ${former}. "codedouble mode ${former}" goes back to that.`] : [],
        ...toDo.map((step) => `To do: ${step}`),
        ...problems.map((problem) => `Problem: ${problem}`),
      ]);
    });
}
