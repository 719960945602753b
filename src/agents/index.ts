import { messageOf } from '../platform/files';
import type { Home } from '../platform/home';
import type { Agent } from './agent';
import { claude } from './claude';

export const AGENTS: readonly Agent[] = [claude];

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((each) => each.name === name);
  if (!agent) throw new Error(`"${name}" is not an agent that CodeDouble can connect. It knows: ${AGENTS.map((each) => each.name).join(', ')}.`);
  return agent;
}

/** Whether our hooks are in its settings. Reports settings that cannot be read, or that keep the hooks from running. */
export function isInstalled(agent: Agent, home: Home, onProblem: (problem: string) => void): boolean {
  try {
    const installed = agent.installed(home);
    const obstacle = installed && agent.obstacle(home);
    if (obstacle) onProblem(obstacle);
    return installed;
  } catch (error) {
    onProblem(messageOf(error));
    return false;
  }
}
