import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { User } from '../support/user';
import { PAYLOADS } from './payloads';
import { RULE, WITH_AXIOS } from './story';

const FILES: Record<string, [hooks: string, servers: string]> = {
  claude: ['.claude/settings.json', '.claude.json'],
  codex: ['.codex/hooks.json', '.codex/config.toml'],
  gemini: ['.gemini/settings.json', '.gemini/settings.json'],
  copilot: ['.copilot/hooks/codedouble.json', '.copilot/mcp-config.json'],
  cursor: ['.cursor/hooks.json', '.cursor/mcp.json'],
  opencode: ['.config/opencode/plugins/codedouble.js', '.config/opencode/opencode.json'],
};

let user: User, folder: string;
beforeAll(() => {
  user = new User({ connect: false, home: 'José\'s "家" $HOME $& `id` a\\b' });
  folder = user.repo();
});
afterAll(() => user.leave());

const read = (file: string) => fs.readFileSync(path.join(user.home, file), 'utf8');

test.each(Object.keys(FILES))("%s's entries work in a home with spaces, quotes, $ and accents", (name) => {
  user.run('connect', name);
  const [hooks, servers] = FILES[name].map(read);
  const fire = (events: RegExp, fields: object) => {
    const sample = PAYLOADS[name].find(({ hook_event_name }) => events.test(hook_event_name));
    const entry = name === 'opencode' ? { command: JSON.parse(/^const COMMAND = (.*);$/m.exec(hooks)![1]) } : JSON.parse(hooks).hooks[sample.hook_event_name][0];
    const input = JSON.stringify({ ...sample, cwd: folder, ...fields });
    return spawnSync('/bin/sh', ['-c', entry.command ?? entry.hooks[0].command], { input, env: user.env, encoding: 'utf8' }).stdout;
  };
  fire(/Prompt|BeforeAgent/, { prompt: RULE });
  expect(fire(/^(PreToolUse|BeforeTool)$/i, { tool_name: 'Write', tool_input: { path: 'a.js', content: WITH_AXIOS } })).toMatch(/deny|sendBack/);
  const settings: any = name === 'codex' ? parseToml(servers) : JSON.parse(servers);
  const [launcher] = [(settings.mcpServers ?? settings.mcp_servers ?? settings.mcp).codedouble.command].flat();
  expect(spawnSync(launcher, ['--version'], { env: user.env }).status).toBe(0);
  expect(user.run('disconnect', name)).toContain('Disconnected');
});
