import fs from 'node:fs';
import { expect, test } from 'vitest';
import { claude } from '../../src/agents/claude';

/** Captured from Claude Code, running against a scripted model. */
const CAPTURED = fs.readFileSync('test/agents/claude-code.jsonl', 'utf8').trim().split('\n').map((line) => JSON.parse(line));
const captured = (name: string, detail?: string) =>
  CAPTURED.find((each) => each.hook_event_name === name && (!detail || [each.tool_name, each.source].includes(detail)));
const eventOf = (payload: object) => claude.parse(payload)?.event;
const result = (tool_name: string, tool_response: unknown, more = {}) => eventOf({ ...captured('PostToolUse'), tool_name, tool_input: {}, tool_response, ...more });
const actionOf = (tool_name: string, tool_input: object) => (eventOf({ ...captured('PreToolUse'), tool_name, tool_input }) as any)?.action;

test.each<[string, string | undefined, object]>([
  ['SessionStart', 'startup', { kind: 'session-start', reason: 'startup' }],
  ['SessionStart', 'compact', { kind: 'session-start', reason: 'compact' }],
  ['UserPromptSubmit', undefined, { kind: 'prompt', text: 'MAINTASK do it', id: expect.any(String) }],
  ['PreToolUse', 'Write', { kind: 'before-tool', call: 'toolu_call_1_1', action: { kind: 'write', path: '/home/dev/app/new.txt', content: 'hello\n' } }],
  ['PreToolUse', 'Edit', { kind: 'before-tool', action: { kind: 'edit', path: '/home/dev/app/src/a.ts', edits: [{ old: '= 1', new: '= 2', all: false }] } }],
  ['PreToolUse', 'Bash', { kind: 'before-tool', action: { kind: 'shell', command: 'echo hi' } }],
  ['PreToolUse', 'NotebookEdit', { kind: 'before-tool', action: { kind: 'notebook', cell: 'c1', source: 'x=2', mode: 'replace' } }],
  ['PostToolUse', 'Write', { kind: 'after-tool', call: 'toolu_call_1_1', failed: false, output: '' }],
  ['PostToolUse', 'Bash', { kind: 'after-tool', failed: false, interrupted: false, output: 'hi' }],
  ['PostToolUseFailure', 'Bash', { kind: 'after-tool', failed: true, interrupted: false, output: 'Exit code 3\noops' }],
  ['SubagentStart', undefined, { kind: 'subagent-start', subagent: 'a8161a3aeaecde263' }],
  ['PreCompact', undefined, { kind: 'compaction' }],
  ['Stop', undefined, { kind: 'stop', message: 'done' }],
  ['SessionEnd', undefined, { kind: 'session-end' }],
])('reads %s %s', (name, detail, event) => {
  const payload = captured(name, detail);
  expect(eventOf(payload)).toMatchObject({ session: payload.session_id, cwd: '/home/dev/app', ...event });
});

test("passes over what changes nothing, and prompts that are not the user's", () => {
  expect(CAPTURED.filter((each) => !eventOf(each)).map((each) => each.tool_name ?? each.hook_event_name))
    .toEqual(['PostToolBatch', 'Read', 'Read', 'SubagentStop', 'PostCompact', 'UserPromptSubmit', 'Write']);
  expect(eventOf({ ...captured('UserPromptSubmit'), agent_id: 'a1' })).toBeUndefined();
});

test("reads the user's answers", () => {
  const questions = [{ question: 'Which client?', header: 'Client', options: [{ label: 'fetch', description: 'Built in' }], multiSelect: false }];
  expect(result('AskUserQuestion', { questions, answers: { 'Which client?': 'fetch' } }))
    .toMatchObject({ kind: 'answers', answers: [{ question: 'Which client?', answer: 'fetch' }] });
  expect(result('AskUserQuestion', 'dismissed')).toMatchObject({ answers: [] });
});

test('reads a plan once the user has approved it, as they left it', () => {
  const approved = { plan: 'As edited', isAgent: false, filePath: '/home/dev/.claude/plans/a.md' };
  expect(result('ExitPlanMode', approved, { tool_input: { plan: 'As proposed' } })).toMatchObject({ kind: 'plan', text: 'As edited' });
  expect(result('ExitPlanMode', { ...approved, plan: null })).toMatchObject({ kind: 'plan', text: '' });
  expect(result('ExitPlanMode', { ...approved, isAgent: true })).toBeUndefined();
  for (const hook_event_name of ['PreToolUse', 'PostToolUseFailure']) expect(result('ExitPlanMode', approved, { hook_event_name })).toBeUndefined();
});

test('other tools that act become the same actions', () => {
  expect(actionOf('MultiEdit', { file_path: 'a', edits: [{ old_string: 'x', new_string: 'y' }] })).toEqual({ kind: 'edit', path: 'a', edits: [{ old: 'x', new: 'y' }] });
  expect(actionOf('Monitor', { command: 'ls' })).toEqual({ kind: 'shell', command: 'ls' });
  expect(actionOf('mcp__files__write_file', { path: 'a', content: 'x' })).toEqual({ kind: 'write', path: 'a', content: 'x' });
  expect(actionOf('mcp__github__create_file', { repo: 'elsewhere', path: 'a', content: 'x' })).toBeUndefined();
  expect(actionOf('mcp__files__edit_file', { path: 'a', edits: [], dryRun: true })).toBeUndefined();
});

test('denies or adds context, and never says allow', () => {
  const { reply } = claude.parse(captured('PreToolUse'))!;
  expect([{}, { context: '' }, { sendBack: 'No.', context: 'Also' }, { context: 'Note' }, { notice: 'Hi' }].map(reply)).toEqual([
    undefined,
    undefined,
    { hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'No.' } },
    { hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: 'Note' } },
    { systemMessage: 'Hi' },
  ]);
});
