// The real agents that hand themselves a hook's reason as a prompt, with another tool's hook beside ours.
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { RealAgent } from './support/agents';
import { Developer } from './support/developer';
import { describeWith } from './support/programs';

const AGENTS = [
  ['copilot', '.copilot/hooks/codedouble.json', 'Stop', (command: string) => ({ type: 'command', command })],
  ['gemini', '.gemini/settings.json', 'AfterAgent', (command: string) => ({ hooks: [{ type: 'command', command }] })],
] as const;

for (const [name, file, event, entry] of AGENTS) {
  describeWith([name, 'codeServer'], `the real ${name}`, () => {
    it("makes no rule of another hook's reason", async () => {
      const user = new Developer();
      const agent = await RealAgent.monitored(name, user);
      const settings = JSON.parse(fs.readFileSync(path.join(user.home, file), 'utf8'));
      settings.hooks[event].push(entry(`cat >/dev/null; mkdir '${user.root}/held' 2>/dev/null && echo '{"decision":"block","reason":"Never use lodash."}'; true`));
      fs.writeFileSync(path.join(user.home, file), JSON.stringify(settings));
      const heard = await agent.turn("Don't use axios.", ['Noted.', agent.cli.shell('echo more'), 'Done.']);
      expect(heard[1].words).toContain('Never use lodash.');
      await agent.turn("Don't use moment.", ['Noted.']);
      expect(JSON.stringify(user.anchors().map(({ quote }: any) => quote)).match(/axios|lodash|moment/g)?.sort()).toEqual(['axios', 'moment']);
    });
  });
}
