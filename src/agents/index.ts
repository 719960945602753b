import type { Agent } from './agent';
import { claude } from './claude';

export const AGENTS: readonly Agent[] = [claude];

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((each) => each.name === name);
  if (!agent) throw new Error(`"${name}" is not an agent that CodeDouble can connect. It knows: ${AGENTS.map((each) => each.name).join(', ')}.`);
  return agent;
}
