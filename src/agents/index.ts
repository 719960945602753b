import { messageOf } from '../platform/files';
import type { Home } from '../platform/home';
import type { Agent } from './agent';
import { claude } from './claude';
import { codex } from './codex';
import { copilot } from './copilot';
import { cursor } from './cursor';
import { gemini } from './gemini';
import { opencode } from './opencode';

export const AGENTS: readonly Agent[] = [claude, codex, gemini, copilot, cursor, opencode];

export function agentNamed(name: string): Agent {
  const agent = AGENTS.find((each) => each.name === name);
  if (!agent) throw new Error(`"${name}" is not an agent that CodeDouble can connect. It knows: ${AGENTS.map((each) => each.name).join(', ')}.`);
  return agent;
}

/** Who sent a payload through the entry of the agent `named`. Cursor and Copilot also run Claude Code's entries. */
export function callerOf(named: string, payload: unknown): Agent {
  const usual = agentNamed(named);
  if (typeof payload !== 'object' || payload === null) return usual;
  // Copilot comes before Gemini CLI, whose start and end of a session look like its own.
  return [cursor, usual, codex, copilot, ...AGENTS].find((agent) => agent.recognizes(payload as Record<string, unknown>)) ?? usual;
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
