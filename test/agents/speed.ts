// Times each agent's installed hook as the agent waits for it, in turn with `node -e 0`. After a build:
//   npx tsx test/agents/speed.ts
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { AGENTS } from '../../src/agents';
import { hookCommand } from '../../src/agents/hook-command';
import { Home } from '../../src/platform/home';
import { User } from '../support/user';

const ROUNDS = 100;
const RULE = "don't use axios";
const WITH_AXIOS = "import axios from 'axios';\n";
const CLAUDE = ['UserPromptSubmit', 'PreToolUse', 'PostToolUse'];
const write = (tool_name: string, file: string, text: string) => (content: string) => ({ tool_name, tool_input: { [file]: 'a.js', [text]: content } });
const patch = (content: string) =>
  ({ tool_name: 'apply_patch', tool_input: { command: `*** Begin Patch\n*** Add File: a.js\n${content.replace(/^(?!$)/gm, '+')}*** End Patch` } });

const DIALECTS: Record<string, [events: string[], marks: (id: string) => object, call: (content: string) => object]> = {
  claude: [CLAUDE, (id) => ({ prompt_id: id, tool_use_id: id }), write('Write', 'file_path', 'content')],
  codex: [CLAUDE, (id) => ({ turn_id: id, tool_use_id: id }), patch],
  gemini: [['BeforeAgent', 'BeforeTool', 'AfterTool'], (id) => ({ timestamp: id }), write('write_file', 'file_path', 'content')],
  copilot: [CLAUDE, (id) => ({ timestamp: id }), write('Write', 'path', 'file_text')],
  cursor: [['beforeSubmitPrompt', 'preToolUse', 'postToolUse'], (id) => ({ cursor_version: '3', generation_id: id, tool_use_id: id }), write('Write', 'file_path', 'content')],
  opencode: [CLAUDE, (id) => ({ opencode: true, prompt_id: id, tool_use_id: id }), write('write', 'filePath', 'content')],
};

const user = new User();
const cwd = user.repo({ 'package.json': '{}\n' });
const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1];

try {
  for (const { name, title } of AGENTS) {
    const [[prompt, before, after], marks, call] = DIALECTS[name];
    const times: Record<string, number[]> = {};
    const time = (label: string, program: string, args: string[], input = '') => {
      const start = performance.now();
      const { stdout } = spawnSync(program, args, { input, env: user.env, encoding: 'utf8' });
      (times[label] ??= []).push(performance.now() - start);
      return stdout;
    };
    const fire = (label: string, event: string, fields: object, id = randomUUID()) => time(label, '/bin/sh', ['-c', hookCommand(new Home(user.folder), name, event)],
      JSON.stringify({ session_id: 's', cwd, hook_event_name: event, ...marks(id), ...fields }));
    fire('start', prompt, { prompt: `Add a client, and ${RULE}.` });
    for (let round = 0; round < ROUNDS; round++) {
      const [id, fine] = [randomUUID(), call(`export const a = ${round};\n`)];
      time('node', process.execPath, ['-e', '0']);
      fire('prompt', prompt, { prompt: 'Good, carry on.' });
      fire('before', before, fine, id);
      fire('after', after, fine, id);
      if (!fire('send-back', before, call(WITH_AXIOS)).includes(RULE)) throw new Error(`${title} was not sent back.`);
    }
    const ratios = ['prompt', 'before', 'send-back', 'after'].map((label) => `${label} ${(median(times[label]) / median(times.node)).toFixed(2)}`);
    console.log(`${title}: ${ratios.join(', ')} (node ${median(times.node).toFixed(1)} ms)`);
  }
} finally {
  user.leave();
}
