import { Argument, type Command } from 'commander';
import { AGENTS, isInstalled } from '../agents';
import { disclosure, modelsInEnvironment } from '../models/choosing';
import { readModels } from '../models/settings';
import { ask, settled, stopMonitor } from '../monitor/client';
import { problemsWithoutMonitor } from '../monitor/obstacles';
import { changeModels } from '../monitor/model-setup';
import { connect, disconnect, setMode, setScope, trustSteps } from '../monitor/setup';
import { messageOf, realPath } from '../platform/files';
import { OFF_FILE, offBy, readMode, storeFolder } from '../platform/settings';
import { type AgentView, type Answers, Mode, ModelRole, type ModelsView } from '../protocol';
import { modelLines, modelsNow } from './models';
import { home, print, show } from './output';

const agentNames = AGENTS.map(({ name }) => name).join(', ');

function scopeLine(): string {
  const by = offBy(home, realPath(process.cwd()));
  return by ? `off${by === 'file' ? `, by a ${OFF_FILE} file` : ''}` : 'on';
}

/** What can be said with no monitor to ask. */
function withoutMonitor(problems: string[]): Omit<Answers['status'], 'monitor'> & { monitor: null } {
  const agents = AGENTS.map((agent) => ({ name: agent.name, title: agent.title, installed: isInstalled(agent, home, (problem) => problems.push(problem)) }));
  return { monitor: null, agents, problems };
}

/** Only the command line does this. The editor's environment may come from the folder it was started in. */
async function recordModels(models: ReturnType<typeof modelsInEnvironment>): Promise<void> {
  const settings = { ...readModels(home), ...models };
  for (const role of ModelRole.options) if (models[role]) print(disclosure(role, models[role], settings));
  await changeModels(home, models);
}

function modelsOrProblem(problems: string[]): ModelsView | undefined {
  try {
    const view = modelsNow();
    return view.models.length > 0 ? view : undefined;
  } catch (error) {
    if (!problems.some((problem) => problem.includes(messageOf(error)))) problems.push(messageOf(error));
    return undefined;
  }
}

function agentLine({ title, installed, lastEventAt }: AgentView): string {
  return `${title}: ${!installed ? 'not connected' : lastEventAt ? `connected, last event ${new Date(lastEventAt).toLocaleString()}` : 'hooks installed'}`;
}

export function addSetupCommands(program: Command): void {
  program.command('connect').description("install the hooks, the MCP server and the Skill in an agent's user-level settings")
    .argument('[agent]', `${agentNames}; by default, all that are found`)
    .option('--shadow', 'record what would be sent back, and tell the agent nothing')
    .action(async (agent: string | undefined, { shadow }: { shadow?: boolean }) => {
      const models = modelsInEnvironment(home);
      const [former, mode] = [readMode(home), shadow ? 'shadow' : 'enforce'] as const;
      const { agents, problems } = await connect(agent ? [agent] : [], mode, home);
      const titles = agents.map(({ title }) => title);
      if (models.local ?? models.judge) await recordModels(models);
      print(titles.length > 0 ? `Connected ${titles.join(', ')}. Mode: ${mode}.` : `No agent was found. Name one to connect it all the same: ${agentNames}.`);
      if (former !== mode && former !== 'enforce') print(`The mode was ${former}. "codedouble mode ${former}" goes back to that.`);
      for (const step of trustSteps(agents.map(({ name }) => name), process.cwd(), home)) print(`To do: ${step}`);
      for (const each of AGENTS) isInstalled(each, home, (problem) => problems.push(problem));
      for (const problem of problems) print(`Problem: ${problem}`);
    });

  program.command('disconnect').description('remove what connect installed, and nothing else').argument('[agent]', `${agentNames}; by default, all`)
    .action(async (agent?: string) => {
      const titles = await disconnect(agent ? [agent] : [], home);
      print(titles.length > 0 ? `Disconnected ${titles.join(', ')}. What was learned is kept.` : 'No agent was connected.');
    });

  program.command('status').description('show the mode, the monitor, the agents and any fault').option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      await settled(home, 3000);
      const status = await ask(home, 'status', {}, 3000).catch((error: unknown) => withoutMonitor([messageOf(error)])) ?? withoutMonitor(problemsWithoutMonitor(home));
      const models = modelsOrProblem(status.problems);
      show({ mode: readMode(home), store: storeFolder(home), ...status, models }, options, ({ mode, store, monitor, agents, problems }) => [
        `Mode: ${mode}`,
        `This folder: ${scopeLine()}`,
        `Monitor: ${monitor ? `${monitor.host === 'window' ? 'in an editor window' : 'headless'}, pid ${monitor.pid}` : 'not running; the next event starts it'}`,
        `Store: ${store}`,
        ...agents.map(agentLine),
        ...modelLines(models),
        ...problems.map((problem) => `Problem: ${problem}`),
      ]);
    });

  program.command('stop').description('save and end the monitor').action(async () => {
    await settled(home, 10_000);
    print((await stopMonitor(home)) ? 'Stopped.' : 'The monitor was not running.');
  });

  program.command('mode').description('show or set the mode')
    .addArgument(new Argument('[mode]', 'enforce sends back and steers, shadow only records, off does nothing').choices(Mode.options))
    .action(async (mode?: Mode) => {
      if (mode) await setMode(mode, home);
      print(readMode(home));
    });

  program.command('scope').description('switch this folder on or off')
    .addArgument(new Argument('[switch]').choices(['on', 'off', 'status']).default('status'))
    .action(async (to: string) => {
      if (to !== 'status') await setScope(process.cwd(), to === 'on', home);
      print(scopeLine());
    });
}
