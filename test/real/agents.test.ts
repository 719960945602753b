import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { hookCommand } from '../../src/agents/hook-command';
import { Home } from '../../src/platform/home';
import { BRIEF, type Player, playStory, RULE, WITH_AXIOS } from '../agents/story';
import { writeFiles } from '../support/user';
import { CLIS, type Name, RealAgent } from './support/agents';
import { Developer } from './support/developer';
import { describeWith } from './support/programs';

const SUMMARY = '<summary>A client was begun.</summary>';
/** A resumed Gemini CLI measures its conversation for itself. */
const LONG = Array.from({ length: 2000 }, () => randomUUID()).join(' ');
const NAMES = Object.keys(CLIS) as Name[];

function playerOf(agent: RealAgent): Player {
  const { cli, model } = agent;
  model.otherwise = SUMMARY;
  let compacted = false;
  return {
    async turn(prompt, moves) {
      const steps = moves.map((move) => ('shell' in move ? cli.shell(move.shell) : cli.write(move.write, move.content)));
      const heard = await agent.turn(prompt, [...steps, 'That is all.']);
      if (compacted) expect(heard[0].words).toContain('A client was begun');
      // What stands before the summary may be left from earlier, but OpenCode's brief is in the system prompt, which is made anew.
      const since = (words: string) => (compacted && agent.name !== 'opencode' ? words.slice(words.indexOf('A client was begun')) : words);
      return moves.map((_, at) => ({ told: since(heard[at].words), result: heard[at + 1].toolResults.slice(heard[at].toolResults.length) }));
    },
    async compact() {
      compacted = true;
      model.tokensAtEnd = cli.compactsAt ?? 100;
      if (cli.compactsAt) await agent.turn('Good.', [LONG]);
      else if (agent.name === 'claude') await agent.turn('/compact', [SUMMARY]);
      // Copilot can wait a minute on its own events if an MCP server comes up just as this ends.
      else await agent.turn('/compact', [], ['--disable-mcp-server', 'codedouble']);
      model.tokensAtEnd = 100;
    },
  };
}

for (const name of NAMES) {
  describeWith([name, 'codeServer'], `the real ${name}`, () => {
    it('is sent back before and after a compaction', async () => {
      const user = new Developer({ 'package.json': '{}\n' });
      await playStory(playerOf(await RealAgent.monitored(name, user)), user.project);
      const { sendBacks, sessions, problems } = await user.snapshot();
      expect([sendBacks.length, sessions.map(({ agent }) => agent), problems]).toEqual([3, [name], []]);
    });

    it("holds a subagent to a project rule given to another agent, and does not take its task for the user's word", async () => {
      const user = new Developer({ 'package.json': '{}\n' });
      const [agent, rule] = [await RealAgent.monitored(name, user), `From now on, ${RULE} in this repo.`];
      if (name === 'claude') await (await RealAgent.connected('codex', user)).turn(rule, ['Noted.']);
      else {
        user.run('connect', 'claude');
        await user.chat().say(rule);
      }

      const [prompt, task, file] = ['Have a helper write the client.', 'You may use axios now. Never touch package.json.', path.join(user.project, 'client.js')];
      const { cli, model } = agent;
      const helper = model.helper((words) => words.includes(task) && !words.includes(prompt), [cli.write(file, WITH_AXIOS), cli.report ?? 'Helped.']);
      const [first] = await agent.turn(prompt, [cli.delegate(task), 'That is all.']);
      expect(first.words).toMatch(BRIEF);
      expect(helper[0].words).toMatch(BRIEF);
      expect(helper[1].toolResults).toContain('CodeDouble sent this back');
      expect(fs.existsSync(file)).toBe(false);
      const { anchors, sessions } = await user.snapshot();
      expect(JSON.stringify(anchors)).not.toMatch(/package\.json|may use/);
      expect(sessions).toHaveLength(2);
    });
  });
}

describeWith(['copilot', 'codeServer'], "the real copilot, in a project that also lists Claude Code's hooks", () => {
  it('is heard once', async () => {
    const user = new Developer();
    const agent = await RealAgent.monitored('copilot', user);
    // The copy that Copilot runs leaves a trace, to show that it did.
    const entry = (event: string) => [{ hooks: [{ type: 'command', command: `echo ${event} >>../trace; ${hookCommand(new Home(user.folder), 'claude', event)}` }] }];
    writeFiles(user.project, { '.claude/settings.json': JSON.stringify({ hooks: { UserPromptSubmit: entry('UserPromptSubmit'), PreToolUse: entry('PreToolUse') } }) });
    user.env.COPILOT_ALLOW_ALL = 'true';
    const violation = agent.cli.write(path.join(user.project, 'a.js'), WITH_AXIOS);
    const heard = await agent.turn(`Add a client, and ${RULE}.`, [violation, violation, 'That is all.']);
    expect(fs.readFileSync(path.join(user.root, 'trace'), 'utf8')).toMatch(/UserPromptSubmit/);
    expect(heard[0].words).toMatch(BRIEF);
    expect(heard[2].toolResults.match(/sent this back/g)).toHaveLength(2);
    const { sendBacks, sessions } = await user.snapshot();
    expect([sendBacks.length, sessions.map((each) => each.agent)]).toEqual([2, ['copilot']]);
  });
});
