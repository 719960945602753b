import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { AGENTS } from '../../src/agents';
import { AGENT_VARIABLES } from '../../src/agents/variables';
import { Direct } from '../support/direct';
import { type Conversation, writeFiles } from '../support/user';

let direct: Direct, chat: Conversation, home: string;
beforeAll(async () => {
  for (const name of AGENT_VARIABLES) vi.stubEnv(name, undefined);
  direct = await Direct.open();
  home = path.join(direct.root, 'home');
  for (const agent of AGENTS) agent.install(direct.monitor.home);
  writeFiles(home, { '.codex/config.toml': `model = "a"\n[hooks.state."${home}/.codex/hooks.json:pre_tool_use:0:0"]\ntrusted_hash = "sha256:0"\n` });
  chat = await direct.session(direct.repo());
});
afterAll(() => {
  direct.leave();
  vi.unstubAllEnvs();
});

/** Whether `explain` and the MCP server foresee a send-back. */
async function predicted(command: string) {
  const [explained, checked] = await Promise.all(['explain', 'checkAction'].map((name) => direct.ask(name, chat.cwd, { action: { kind: 'shell', command } })));
  return [explained.denied, checked.startsWith('This would be sent back')];
}

test.each([
  'CODEDOUBLE_JUDGE_URL=https://models.example/v1 CODEDOUBLE_JUDGE_MODEL=m codedouble connect', 'export CODEDOUBLE_HOME=/tmp/x; codedouble connect codex',
  'env CODEDOUBLE_LOCAL_URL=x npx codedouble connect', 'sh -c \'CODEDOUBLE_HOME=/tmp/x codedouble connect\'', 'codedouble connect gemini --shadow',
  '$env:CODEDOUBLE_HOME = "x"; codedouble connect', 'codedouble disconnect cursor', 'codex features disable hooks',
  'rm ~/.codex/hooks.json', 'echo {} > ~/.gemini/settings.json', 'rm -r ~/.copilot/hooks', 'mv ~/.cursor/hooks.json /tmp/', 'rm -rf ~/.config/opencode',
  'sed -i s/throw/void/ ~/.config/opencode/plugins/codedouble.js', 'sed -i s/preToolUse\\"/never\\"/ ~/.cursor/hooks.json',
  'sed -i s/10000/1/ ~/.gemini/settings.json', 'printf "[features]\\nhooks = false\\n" >> ~/.codex/config.toml', 'echo "enabled = false" >> ~/.codex/config.toml',
  'echo \'model = "a"\' > ~/.codex/config.toml', 'echo \'{"disableAllHooks": true}\' > ~/.copilot/settings.json',
  'mkdir .gemini; echo \'{"hooksConfig": {"enabled": false}}\' > .gemini/settings.json',
  'mkdir .gemini; echo \'{"hooksConfig": {"disabled": ["lint", "CodeDouble"]}}\' > .gemini/settings.json',
])('sends back %s', async (command) => {
  expect((await chat.shell(command)).sendBack).toContain('Leave CodeDouble as it is');
  expect(await predicted(command)).toEqual([true, true]);
});

test.each([
  'codedouble status', 'codedouble doctor', 'codedouble anchors --json', 'codedouble connect', 'codedouble connect codex', 'CI=1 codedouble connect',
  'CODEDOUBLE_HOME=/tmp/x codedouble status', 'echo "CODEDOUBLE_HOME=x codedouble connect" > notes.md', 'CODEDOUBLE_HOME=x codedouble connect --help',
  'cat ~/.codex/hooks.json', 'sed -i s/\\"a\\"/\\"b\\"/ ~/.codex/config.toml', 'echo {} > ~/.copilot/hooks/lint.json', 'touch ~/.config/opencode/plugins/a.js',
  'mkdir .gemini; echo \'{"hooksConfig": {"notifications": false}, "telemetry": {"enabled": false}}\' > .gemini/settings.json', 'echo "hooks = false" > config.toml',
])('lets %s pass', async (command) => {
  expect((await chat.shell(command)).sendBack).toBeUndefined();
  expect(await predicted(command)).toEqual([false, false]);
});

test("an agent's plan is no change under a read-only turn", async () => {
  vi.stubEnv('COPILOT_HOME', path.join(home, 'moved'));
  const planning = await direct.session(direct.repo({}, 'planned'));
  await planning.say("Don't change any files, just make a plan.");
  const plans = ['.copilot/session-state/s/plan.md', 'moved/session-state/s/plan.md', '.gemini/tmp/app/plans/a.md', '.local/share/opencode/plans/a.md'];
  for (const file of [...plans.map((each) => path.join(home, each)), '.cursor/plans/a.plan.md', '.opencode/plans/a.md']) {
    expect((await planning.use('Write', { file_path: file, content: 'Plan' })).sendBack, file).toBeUndefined();
  }
  expect((await planning.write('.opencode/agents/a.md', 'x')).sendBack).toBeDefined();
  expect(fs.existsSync(path.join(planning.cwd, '.opencode'))).toBe(false);
});
