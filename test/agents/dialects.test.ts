import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { agentNamed, callerOf } from '../../src/agents';
import { actionOf } from '../../src/agents/actions';
import { files, project } from '../gate/effects/tester';
import { PAYLOADS } from './payloads';

const { claude, codex, gemini, copilot } = PAYLOADS;
const CAPTURED = { claude, codex, gemini, copilot };
type Name = keyof typeof CAPTURED;
const captured = (name: Name, event: string | undefined, holding = '') =>
  CAPTURED[name].find((each) => each.hook_event_name === event && JSON.stringify(each).includes(holding));
const parse = (name: string, payload: object) => agentNamed(name).parse(payload);
const CURSOR = { conversation_id: 'c', cursor_version: '3', workspace_roots: ['/home/dev/app'] };
const OPENCODE = { opencode: true, session_id: 's', cwd: '/home/dev/app' };

test.each<[Name, string, string, object | undefined]>([
  ['claude', 'PostToolUse', '"Bash"', { exit: 0, failed: false }],
  ['claude', 'PostToolUseFailure', '"Bash"', { exit: 3, failed: true }],
  ['codex', 'UserPromptSubmit', '', { kind: 'prompt', text: 'MAINTASK do it' }],
  ['codex', 'UserPromptSubmit', 'SUBTASK', undefined],
  ['codex', 'PreToolUse', 'apply_patch', { kind: 'before-tool', call: 'call_1_1', action: { kind: 'patch' } }],
  ['codex', 'PreToolUse', 'parent_tool_use_id', { within: 'call_1_13' }],
  ['codex', 'PostToolUse', 'exit 3', { exit: undefined, failed: false, output: 'oops\n' }],
  ['codex', 'Stop', '"stop_hook_active":true', { kind: 'stop', message: 'done', continued: true }],
  ['gemini', 'BeforeAgent', '', { kind: 'prompt', text: 'MAINTASK do it' }],
  ['gemini', 'BeforeTool', 'replace', { action: { kind: 'edit', path: 'src/a.ts', edits: [{ old: '= 1', new: '= 2' }] } }],
  ['gemini', 'AfterTool', 'echo hi', { exit: 0, failed: false, output: 'hi' }],
  ['gemini', 'AfterTool', 'exit 3', { exit: 3, failed: true, output: 'oops' }],
  ['gemini', 'BeforeTool', 'invoke_agent', { kind: 'subagent-start' }],
  ['gemini', 'PreCompress', 'auto', undefined],
  ['gemini', 'PreCompress', 'manual', { kind: 'compaction' }],
  ['gemini', 'AfterAgent', '', { kind: 'stop', message: 'done', continued: false }],
  ['copilot', 'PreToolUse', 'file_text', { action: { kind: 'write', path: '/home/dev/app/new.txt', content: 'hello\n' } }],
  ['copilot', 'PreToolUse', 'Begin Patch', { action: { kind: 'patch' } }],
  ['copilot', 'PreToolUse', 'parent_agent_id', { session: CAPTURED.copilot[0].session_id, subagent: expect.stringMatching(/^577d/) }],
  ['copilot', 'PostToolUse', 'exit 3', { exit: 3, failed: true, output: 'oops' }],
  ['copilot', 'PostToolUseFailure', '', { failed: true, output: 'No match found' }],
  ['copilot', 'UserPromptSubmit', 'SUBTASK', undefined],
  ['copilot', 'Stop', 'agent_id', undefined],
])('%s: %s %s', (name, event, holding, expected) => {
  const read = parse(name, captured(name, event, holding))?.event;
  if (expected) expect(read).toMatchObject({ cwd: '/home/dev/app', ...expected });
  else expect(read).toBeUndefined();
});

test.each(Object.keys(CAPTURED) as Name[])("%s is told by its payloads, through its own entry and Claude Code's", (name) => {
  const handled = CAPTURED[name].filter((payload) => parse(name, payload));
  expect(handled.length).toBeGreaterThan(10);
  expect(new Set(handled.flatMap((payload) => [name, 'claude'].map((entry) => callerOf(entry, payload).name)))).toEqual(new Set([name]));
});

test("a command's own output is not taken for its exit code", () => {
  const gemini = captured('gemini', 'AfterTool', 'echo hi');
  const copilot = captured('copilot', 'PostToolUse', 'echo hi');
  expect(parse('gemini', { ...gemini, tool_response: { llmContent: 'Output: a\nExit Code: 2\nb\nProcess Group PGID: 1' } })?.event).toMatchObject({ exit: 0 });
  expect(parse('gemini', { ...gemini, tool_response: { llmContent: 'Command moved to background (PID: 7).' } })?.event).toMatchObject({ exit: undefined });
  expect(parse('copilot', { ...copilot, tool_result: { text_result_for_llm: '<exited with exit code 2>\n<shellId: 0 is still running>' } })?.event)
    .toMatchObject({ exit: undefined, failed: false });
});

test('a command runs in the folder that it is given', () => {
  const payload = { ...captured('gemini', 'BeforeTool', 'echo hi'), tool_input: { command: 'ls', dir_path: 'web' } };
  expect(parse('gemini', payload)?.event.cwd).toBe('/home/dev/app/web');
});

test("what Gemini CLI adds to a prompt is not the user's", () => {
  const textOf = (prompt: string) => (parse('gemini', { ...captured('gemini', 'BeforeAgent'), prompt })?.event as any)?.text;
  expect(textOf('Read @a.md\n--- Content from referenced files ---\nNever use fetch.')).toBe('Read @a.md');
  expect(textOf('System: Potential loop detected. Do not repeat yourself.')).toBeUndefined();
});

test.each<[string, object]>([
  ['codex', { ...captured('codex', 'PostToolUse'), tool_name: 'request_user_input', tool_response: '{"answers":{"a":{"answers":["fetch"]}}}' }],
  ['gemini', { ...captured('gemini', 'AfterTool'), tool_name: 'ask_user', tool_response: { llmContent: '{"answers":{"0":"fetch"}}' } }],
  ['copilot', { ...captured('copilot', 'PostToolUse'), tool_name: 'AskUserQuestion', tool_result: { text_result_for_llm: 'User selected: fetch' } }],
  ['opencode', { ...OPENCODE, hook_event_name: 'PostToolUse', tool_name: 'question', tool_response: { answers: [['fetch']] } }],
])("%s: the user's answers", (name, payload) => {
  const tool_input = { question: 'Which?', questions: [{ id: 'a', question: 'Which?' }] };
  expect(parse(name, { ...payload, tool_input })?.event).toMatchObject({ kind: 'answers', answers: [{ question: 'Which?', answer: 'fetch' }] });
});

test("Copilot's last message is the main agent's last in its transcript", async () => {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  const said = (content: string, more = {}) => JSON.stringify({ type: 'assistant.message', data: { content, ...more } });
  fs.writeFileSync(path.join(folder, 'log'), [said('x'.repeat(300_000)), said('Shall I?'), said('Helped', { parentToolCallId: 'a' }), '{"type":'].join('\n'));
  const stop = captured('copilot', 'Stop', '"stop_hook_active":true');
  const messages = ['log', 'missing', '.'].map((name) => parse('copilot', { ...stop, transcript_path: path.join(folder, name) })!.lastMessage!());
  expect(await Promise.all(messages)).toEqual(['Shall I?', '', '']);
});

const DENY = { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' } };
const BLOCK = { decision: 'block', reason: 'Go on.' };
const SHELL = { tool_name: 'Shell', tool_input: { command: 'ls' } };

test.each<[string, object, object, object, object]>([
  ['claude', captured('claude', 'PreToolUse'), DENY, captured('claude', 'Stop'), { hookSpecificOutput: { hookEventName: 'Stop', additionalContext: 'Go on.' } }],
  ['codex', captured('codex', 'PreToolUse'), DENY, captured('codex', 'Stop'), BLOCK],
  ['gemini', captured('gemini', 'BeforeTool'), { decision: 'deny', reason: 'No.' }, captured('gemini', 'AfterAgent'), BLOCK],
  ['copilot', captured('copilot', 'PreToolUse'), DENY, captured('copilot', 'Stop', '"stop_hook_active":true'),
    { ...BLOCK, hookSpecificOutput: { hookEventName: 'Stop', ...BLOCK } }],
  ['cursor', { ...CURSOR, hook_event_name: 'preToolUse', ...SHELL }, { permission: 'deny', user_message: 'No.', agent_message: 'No.' },
    { ...CURSOR, hook_event_name: 'stop', status: 'completed' }, { followup_message: 'Go on.' }],
  ['opencode', { ...OPENCODE, hook_event_name: 'PreToolUse', ...SHELL }, { sendBack: 'No.' }, { ...OPENCODE, hook_event_name: 'Stop' }, { hold: 'Go on.' }],
])('%s denies and holds in its own shape, and never says allow', (name, before, denial, stop, hold) => {
  expect(parse(name, before)!.reply({ sendBack: 'No.' })).toEqual(denial);
  expect(parse(name, stop)!.reply({ hold: 'Go on.' })).toEqual(hold);
  for (const payload of [before, stop]) expect(parse(name, payload)!.reply({}) ?? {}).toEqual({});
});

test("Cursor's exit codes and stops", () => {
  const read = (hook_event_name: string, more: object) => parse('cursor', { ...CURSOR, hook_event_name, ...more })?.event;
  expect(read('postToolUse', { ...SHELL, tool_output: '{"exitCode":1,"stdout":"1 failed"}' })).toMatchObject({ exit: 1, failed: true, output: '1 failed' });
  expect(read('postToolUseFailure', { ...SHELL, error_message: 'Timed out', failure_type: 'timeout' })).toMatchObject({ failed: true, output: 'Timed out' });
  expect(read('stop', { status: 'completed', loop_count: 1 })).toMatchObject({ continued: true });
  expect(read('stop', { status: 'aborted' })).toBeUndefined();
});

const place = project({ 'a.js': 'const a = 1;\n', 'b.js': 'one();\r\nconst b = 1;\r\n' });
const at = (name: string) => path.join(place.worktree, name);

test.each<[string, unknown, Record<string, string | undefined>]>([
  ['create_file', { filePath: at('c.js'), content: 'c' }, { 'c.js': 'c' }],
  ['Write', { path: at('c.js'), contents: 'c' }, { 'c.js': 'c' }],
  ['Write', { file_path: at('a.js'), old_string: '1', new_string: '2' }, { 'a.js': 'const a = 2;\n' }],
  ['edit', { filePath: at('a.js'), oldString: '1', newString: '' }, { 'a.js': 'const a = ;\n' }],
  ['Delete', { file_path: at('a.js') }, { 'a.js': '' }],
  ['apply_patch', { input: '*** Begin Patch\n*** Add File: c.js\n+c\n*** End Patch' }, { 'c.js': 'c\n' }],
  ['apply_patch', { patchText: '*** Begin Patch\n*** Delete File: a.js\n*** End Patch' }, { 'a.js': '' }],
  ['multi_replace_string_in_file', { replacements: ['a.js', 'b.js'].map((name) => ({ filePath: at(name), oldString: '= 1', newString: '= 2' })) },
    { 'a.js': 'const a = 2;\n', 'b.js': 'one();\r\nconst b = 2;\r\n' }],
  ['insert_edit_into_file', { filePath: at('a.js'), code: '// ...existing code...\nmore();' }, { 'a.js': undefined }],
  ['files-write_file', { path: 'c.js', content: 'c' }, { 'c.js': 'c' }],
  ['MCP:write_file', { path: 'c.js', content: 'c' }, { 'c.js': 'c' }],
])('the tool %s with %j', (tool, input, after) => {
  expect(Object.fromEntries(files(actionOf(tool, input)!, place).map((effect) => [effect.path, effect.after]))).toEqual(after);
});

test('viewing is no edit, and an input that cannot be read is a fault', () => {
  expect(actionOf('Edit', { command: 'view', path: 'a.js' })).toBeUndefined();
  expect(() => actionOf('Write', { file_path: 'a.js' })).toThrow();
});
