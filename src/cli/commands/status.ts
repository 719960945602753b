import type { Command } from 'commander';
import { AGENTS, isInstalled } from '../../agents';
import { ask, settled } from '../../monitor/clients/client';
import { problemsWithoutMonitor } from '../../monitor/clients/obstacles';
import { trustSteps } from '../../monitor/setup';
import { messageOf } from '../../platform/files';
import { readMode, storeFolder } from '../../platform/settings';
import type { AgentView, Answers, ModelsView } from '../../protocol';
import { modelLines } from '../model-lines';
import { show } from '../output';
import { home } from '../request';
import { modelsNow } from './models';
import { scopeHere } from './scope';

/** What can be said with no monitor to ask. */
function withoutMonitor(problems: string[]): Omit<Answers['status'], 'monitor'> & { monitor: null } {
  const agents = AGENTS.map((agent) => ({ name: agent.name, title: agent.title, installed: isInstalled(agent, home, (problem) => problems.push(problem)) }));
  return { monitor: null, agents, problems };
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

function toDoHere({ agents, problems }: Pick<Answers['status'], 'agents' | 'problems'>): string[] {
  const [connected, fired] = [agents.filter(({ installed }) => installed), agents.filter(({ lastEventAt }) => lastEventAt)];
  const known = connected.map(({ name }) => name).filter((name) => AGENTS.some((agent) => agent.name === name));
  return trustSteps(known, process.cwd(), home, fired.map(({ name }) => name)).filter((step) => !problems.includes(step));
}

export function define(command: Command): void {
  command.description('show the mode, the monitor, the agents and any fault, without starting a monitor').action(async () => {
    await settled(home, 3000);
    const status = await ask(home, 'status', {}, 3000).catch((error: unknown) => withoutMonitor([messageOf(error)])) ?? withoutMonitor(problemsWithoutMonitor(home));
    const models = modelsOrProblem(status.problems);
    const toDo = toDoHere(status);
    show({ mode: readMode(home), store: storeFolder(home), ...status, models, toDo }, ({ mode, store, monitor, agents, problems }) => [
      `Mode: ${mode}`,
      `This folder: ${scopeHere().line}`,
      `Monitor: ${monitor ? `${monitor.host === 'window' ? 'in an editor window' : 'headless'}, pid ${monitor.pid}` : 'not running; the next event starts it'}`,
      `Store: ${store}`,
      ...agents.map(agentLine),
      ...agents.some(({ installed }) => installed) ? [] : ['Nothing is checked until you run `codedouble connect`.'],
      ...toDo.map((step) => `To do: ${step}`),
      ...modelLines(models),
      ...problems.map((problem) => `Problem: ${problem}`),
    ]);
  });
}
