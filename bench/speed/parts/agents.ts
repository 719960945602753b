import { randomUUID } from 'node:crypto';
import { AGENTS } from '../../../src/agents';
import { RULE, WITH_AXIOS } from '../inputs';
import type { Part } from '../stage';
import { atMost, type Table } from '../table';
import { Series } from '../timing';

type Events = [prompt: string, before: string, after: string];

const CLAUDE: Events = ['UserPromptSubmit', 'PreToolUse', 'PostToolUse'];
const write = (tool_name: string, file: string, text: string) => (content: string) => ({ tool_name, tool_input: { [file]: 'a.js', [text]: content } });
const patch = (content: string) =>
  ({ tool_name: 'apply_patch', tool_input: { command: `*** Begin Patch\n*** Add File: a.js\n${content.replace(/^(?!$)/gm, '+')}*** End Patch` } });

const DIALECTS: Record<string, [events: Events, marks: (id: string) => object, call: (content: string) => object]> = {
  claude: [CLAUDE, (id) => ({ prompt_id: id, tool_use_id: id }), write('Write', 'file_path', 'content')],
  codex: [CLAUDE, (id) => ({ turn_id: id, tool_use_id: id }), patch],
  gemini: [['BeforeAgent', 'BeforeTool', 'AfterTool'], (id) => ({ timestamp: id }), write('write_file', 'file_path', 'content')],
  copilot: [CLAUDE, (id) => ({ timestamp: id }), write('Write', 'path', 'file_text')],
  cursor: [['beforeSubmitPrompt', 'preToolUse', 'postToolUse'], (id) => ({ cursor_version: '3', generation_id: id, tool_use_id: id }),
    write('Write', 'file_path', 'content')],
  opencode: [CLAUDE, (id) => ({ opencode: true, prompt_id: id, tool_use_id: id }), write('write', 'filePath', 'content')],
};

export const agents: Part = {
  about: "Each agent's hooks, as a ratio to node -e 0",
  async measure(stage) {
    const side = stage.empty();
    const table: Table = {};
    for (const { name, title } of AGENTS) {
      const dialect = DIALECTS[name];
      if (!dialect) throw new Error(`DIALECTS lacks ${name}.`);
      const [[prompt, before, after], marks, call] = dialect;
      const hook = (event: string, fields: object, id: string = randomUUID(), holds?: string) =>
        side.hook({ event, fields: { ...marks(id), ...fields }, holds }, name);
      const series = new Series();
      side.session = randomUUID();
      hook(prompt, { prompt: `Add a client. ${RULE}.` })();
      for (let round = 0; round < 25; round++) {
        const [id, fine] = [randomUUID(), call(`export const a = ${round};\n`)];
        await series.timeNode();
        await series.time('prompt', hook(prompt, { prompt: 'Good, carry on.' }));
        await series.time('before a write', hook(before, fine, id));
        await series.time('after a write', hook(after, fine, id));
        await series.time('send-back', hook(before, call(WITH_AXIOS), randomUUID(), RULE));
      }
      table[title] = Object.fromEntries(['prompt', 'before a write', 'after a write', 'send-back'].map((column) => [column, atMost(0.5, series.ratio(column))]));
    }
    return table;
  },
};
