// What doctor finds out about one agent.
import type { Agent } from '../../agents/agent';
import { McpEntry } from '../../agents/mcp-entry';
import { skillOf } from '../../agents/skill';
import { messageOf } from '../../platform/files';
import type { Home } from '../../platform/home';

/** Only a `fault` means that something which was set up does not work. */
export type Finding = { subject: string; says: string } & ({ level: 'ok'; fix?: undefined } | { level: 'warning' | 'fault'; fix: string });

export interface AgentHealth {
  name: string;
  title: string;
  /** The agent itself is on this machine. */
  installed: boolean;
  /** Our hooks are in its settings. */
  connected: boolean;
  /** `null` where it cannot be told. */
  trusted: boolean | null;
  lastEventAt: number | null;
}

export function findingsOn(subject: string) {
  return {
    ok: (says: string): Finding => ({ subject, level: 'ok', says }),
    warning: (says: string, fix: string): Finding => ({ subject, level: 'warning', says, fix }),
    fault: (says: string, fix: string): Finding => ({ subject, level: 'fault', says, fix }),
  };
}

/** The hooks work without these. */
function extras(agent: Agent, home: Home, connect: string): Finding[] {
  const { ok, warning } = findingsOn(agent.title);
  const skill = skillOf(agent) ? [] : [warning('The Skill is missing.', connect)];
  try {
    const entry = new McpEntry(agent, home);
    const state = entry.state();
    if (state === 'absent' || state === 'stale') return [warning('The MCP server is not registered.', connect), ...skill];
    if (state === 'theirs') return [warning('Another MCP server has our name.', `Remove "codedouble" from ${entry.file}. ${connect}`), ...skill];
    return skill.length > 0 ? skill : [ok('The MCP server and the Skill are in place.')];
  } catch (error) {
    return [warning(messageOf(error), `Mend that file. ${connect}`), ...skill];
  }
}

export function examineAgent(agent: Agent, home: Home, folder: string, lastEventAt?: number): { health: AgentHealth; findings: Finding[] } {
  const { name, title } = agent;
  const { ok, warning, fault } = findingsOn(title);
  const connect = `Run "codedouble connect ${name}".`;
  const health: AgentHealth = { name, title, installed: agent.found(), connected: false, trusted: null, lastEventAt: lastEventAt ?? null };

  function hooks(): Finding[] {
    health.connected = agent.installed(home);
    if (!health.connected) return [health.installed ? warning('Installed, but not connected.', connect) : ok('Not installed.')];
    const [obstacle, { trusted, fix }] = [agent.obstacle(home), agent.trust(home, folder)];
    const prompt = `Start ${title} anew, and send it a prompt.`;
    const connected = trusted ? 'Connected and trusted' : 'Connected';
    health.trusted = trusted ?? null;
    if (obstacle) return [fault('Connected, but its settings keep the hooks from running.', obstacle)];
    if (trusted === false) return [fault('Connected, but not trusted, so it runs none of our hooks here.', fix ?? prompt)];
    if (lastEventAt) return [ok(`${connected}. Last fired ${new Date(lastEventAt).toLocaleString()}.`)];
    return [warning(`${connected}, but it has not fired yet.`, (!trusted && fix) || prompt)];
  }

  try {
    return { health, findings: [...hooks(), ...(health.connected ? extras(agent, home, connect) : [])] };
  } catch (error) {
    return { health, findings: [fault(messageOf(error), `Mend that file. ${connect}`)] };
  }
}
