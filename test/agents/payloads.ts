import fs from 'node:fs';

const captured = (name: string): any[] => fs.readFileSync(`test/agents/${name}.jsonl`, 'utf8').trim().split('\n').map((line) => JSON.parse(line));

const CALLS = [
  { tool_name: 'Shell', tool_input: { command: 'ls', cwd: 'src' }, tool_output: '{"exitCode":1,"stdout":"a"}', tool_response: { output: 'a', exit: 1 } },
  { tool_name: 'MultiEdit', tool_input: { file_path: 'a.ts', edits: [{ old_string: 'a', new_string: 'b' }] } },
  { tool_name: 'multi_replace_string_in_file', tool_input: { replacements: ['a', 'b'].map((filePath) => ({ filePath, oldString: 'a', newString: 'b' })) } },
  { tool_name: 'NotebookEdit', tool_input: { notebook_path: 'a.ipynb', new_source: ['a'], edit_mode: 'insert' } },
  { tool_name: 'files_edit_file', tool_input: { path: 'a', edits: [{ oldText: 'a', newText: 'b' }] } },
  { tool_name: 'question', tool_input: { questions: [{ question: 'Which?' }] }, tool_response: { answers: [['That']] } },
];

const written = (common: object, [prompt, before, after, stop]: string[]) => [
  { hook_event_name: prompt, prompt: "Don't use axios." },
  ...[before, after].flatMap((hook_event_name) => CALLS.map((call) => ({ hook_event_name, ...call }))),
  { hook_event_name: stop, status: 'completed', loop_count: 0, last_assistant_message: 'Done.' },
].map((each) => ({ ...common, ...each }));

/** Four were captured from the agent, running against a scripted model. */
export const PAYLOADS: Record<string, any[]> = {
  claude: captured('claude-code'),
  codex: captured('codex'),
  gemini: captured('gemini'),
  copilot: captured('copilot'),
  cursor: written({ conversation_id: 'c', cursor_version: '3', workspace_roots: ['/home/dev/app'] }, ['beforeSubmitPrompt', 'preToolUse', 'postToolUse', 'stop']),
  opencode: written({ opencode: true, session_id: 's', cwd: '/home/dev/app' }, ['UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'Stop']),
};
