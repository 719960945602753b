import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { type Name, RealAgent } from './support/agents';
import { Developer } from './support/developer';
import { describeWith } from './support/programs';

/** What each agent's model calls our tool. */
const TOOLS: Record<Name, string> = {
  claude: 'mcp__codedouble__check_action',
  codex: 'mcp__codedouble.check_action',
  gemini: 'mcp_codedouble_check_action',
  copilot: 'codedouble-check_action',
  opencode: 'codedouble_check_action',
};

/** Codex begins without a server that is slow to start, unless it is required. `connect` must not say so: Codex would need our folder. */
const OPTIONS: Partial<Record<Name, string[]>> = {
  claude: ['--allowedTools', TOOLS.claude],
  codex: ['-c', 'mcp_servers.codedouble.required=true', '-c', 'mcp_servers.codedouble.startup_timeout_sec=60'],
};

for (const [name, tool] of Object.entries(TOOLS) as [Name, string][]) {
  describeWith([name, 'codeServer'], `the MCP server and the Skill in ${name}`, () => {
    it('are found where connect put them, and neither they nor the hooks are missed once our folder is gone', async () => {
      const user = new Developer();
      const agent = await RealAgent.monitored(name, user);
      user.run('connect', 'claude');
      const check = { tool, input: { command: 'npm install axios' } };
      const heard = await agent.turn("Add a client. Don't use axios.", [check, 'Done.'], OPTIONS[name]);
      expect(heard[1].toolResults).toMatch(/This would be sent back[^]*Don't use axios/);
      expect(heard[1].toolResults).toContain(`Project: ${user.project}`);
      const first = JSON.stringify(agent.model.requests.find(({ tools }) => tools?.length));
      // Codex lists a skill by its name alone.
      expect(first.match(/Use when CodeDouble sends an action back|- codedouble: \(file/g)).toHaveLength(1);

      user.run('stop');
      fs.rmSync(user.folder, { recursive: true });
      const file = path.join(user.project, 'a.txt');
      await agent.turn('Write it.', [agent.cli.write(file, 'a\n'), 'Done.']);
      expect([fs.existsSync(file), fs.existsSync(user.folder)]).toEqual([true, false]);
    });
  });
}
