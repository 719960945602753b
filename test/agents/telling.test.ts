import { randomUUID } from 'node:crypto';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { agentNamed } from '../../src/agents';
import { handleHook } from '../../src/monitor/events';
import { endTurn } from '../../src/monitor/events/telling';
import { writeMode } from '../../src/platform/settings';
import { Direct } from '../support/direct';
import { BRIEF, RULE, WITH_AXIOS } from './story';

let direct: Direct, cwd: string;
beforeEach(async () => {
  direct = await Direct.open();
  cwd = direct.repo({ 'package.json': '{}\n' });
});
afterEach(() => direct.leave());

const MARKS: Record<string, () => object> = {
  claude: () => ({}),
  codex: () => ({ turn_id: 'turn' }),
  gemini: () => ({ timestamp: randomUUID() }),
  copilot: () => ({ timestamp: randomUUID() }),
  cursor: () => ({ cursor_version: '3', conversation_id: 's' }),
  opencode: () => ({ opencode: true }),
};
const payload = (name: string, hook_event_name: string, fields = {}) => ({ session_id: 's', cwd, hook_event_name, ...MARKS[name](), ...fields });
const send = async (entry: string, sent: object) => JSON.stringify(await handleHook(direct.monitor, entry, sent)) ?? '';
const fire = (name: string, event: string, fields = {}) => send(name, payload(name, event, fields));
const sessionOf = (name: string) => direct.monitor.memory.sessions.get(`${name}:s`)!;
const sendBacks = () => direct.monitor.sendBacks.all();
const VIOLATION = { tool_name: 'Write', tool_input: { path: 'a.js', content: WITH_AXIOS } };
const LIST = { tool_name: 'Bash', tool_input: { command: 'ls' } };

test.each([['cursor', 'beforeSubmitPrompt', 'preToolUse'], ['copilot', 'UserPromptSubmit', 'PreToolUse']])(
  "%s, heard twice through Claude Code's entry too, counts once and denies twice",
  async (name, prompt, before) => {
    const twice = (sent: object) => Promise.all(['claude', name].map((entry) => send(entry, sent)));
    await twice(payload(name, prompt, { prompt: RULE }));
    const [first, second] = await twice(payload(name, before, VIOLATION));
    expect([first, second]).toEqual([expect.stringContaining('deny'), first]);
    expect([direct.monitor.memory.sessions.all().map(({ id, turn }) => [id, turn]), sendBacks().length]).toEqual([[[`${name}:s`, 1]], 1]);
    await twice(payload(name, before, VIOLATION));
    expect(sendBacks()).toHaveLength(2);
  },
);

test('through one entry, the same stamp is a copy and a new one is a retry, and a lift holds at once', async () => {
  await fire('gemini', 'BeforeAgent', { prompt: RULE });
  const call = payload('gemini', 'BeforeTool', VIOLATION);
  for (const sent of [call, call, payload('gemini', 'BeforeTool', VIOLATION)]) expect(await send('gemini', sent)).toContain('deny');
  expect(sendBacks()).toHaveLength(2);
  await fire('gemini', 'BeforeAgent', { prompt: 'You can use axios now.' });
  expect(await send('gemini', call)).toBe('');
});

test('a patch that Codex reports both as a command and as itself is recorded once in shadow', async () => {
  await fire('codex', 'UserPromptSubmit', { prompt: 'Do not touch package.json.' });
  writeMode(direct.monitor.home, 'shadow');
  const patch = '*** Begin Patch\n*** Delete File: package.json\n*** End Patch';
  await fire('codex', 'PreToolUse', { tool_name: 'Bash', tool_input: { command: `apply_patch <<'EOF'\n${patch}\nEOF` }, tool_use_id: 'outer' });
  await fire('codex', 'PreToolUse', { tool_name: 'apply_patch', tool_input: { command: patch }, tool_use_id: 'inner', parent_tool_use_id: 'outer' });
  expect(sendBacks()).toHaveLength(1);
});

test('a brief that an event cannot carry stays owed, and is then given once', async () => {
  expect(await fire('cursor', 'beforeSubmitPrompt', { prompt: RULE })).toBe('{}');
  expect(await fire('cursor', 'sessionStart')).toMatch(BRIEF);
  const read = () => fire('cursor', 'postToolUse', { tool_name: 'Read', tool_use_id: randomUUID() });
  expect([await read(), await read()]).toEqual([expect.stringMatching(BRIEF), '{}']);
});

test('a note waits for an event that can carry it', async () => {
  await fire('gemini', 'BeforeAgent', { prompt: RULE });
  await fire('gemini', 'BeforeTool', VIOLATION);
  direct.monitor.memory.updateSession('gemini:s', () => ({ notes: ['From the panel.'] }));
  expect(await fire('gemini', 'BeforeTool', LIST)).toBe('');
  expect(await fire('gemini', 'AfterTool', LIST)).toContain('From the panel.');

  // In a later session the rule only steers, which is a note before the tool.
  const later = { ...VIOLATION, session_id: 'later' };
  expect(await fire('gemini', 'SessionStart', later)).toBe('');
  expect(await fire('gemini', 'BeforeTool', later)).toBe('');
  expect(direct.monitor.memory.sessions.get('gemini:later')!.notes).toEqual([expect.stringContaining(RULE)]);
  const [note] = direct.monitor.memory.sessions.get('gemini:later')!.notes;
  expect(JSON.parse(await fire('gemini', 'AfterTool', later)).hookSpecificOutput.additionalContext).toContain(note);
});

async function briefedCalls(name: string, event: string, calls: number) {
  const briefed = [];
  for (let call = 1; call <= calls; call++) if (BRIEF.test(await fire(name, event, LIST))) briefed.push(call);
  return briefed;
}

test('an agent that never tells of a compaction is briefed at each prompt and now and then', async () => {
  for (const prompt of [RULE, 'Go on.']) expect(await fire('gemini', 'BeforeAgent', { prompt })).toMatch(BRIEF);
  expect(await briefedCalls('gemini', 'AfterTool', 25)).toEqual([10, 20]);
});

test('an agent that only announces a compaction is briefed at once, and again when it must be over', async () => {
  await fire('copilot', 'UserPromptSubmit', { prompt: RULE });
  await fire('copilot', 'PreCompact');
  expect(await briefedCalls('copilot', 'PostToolUse', 12)).toEqual([1, 3]);
  await fire('copilot', 'PreCompact');
  await briefedCalls('copilot', 'PostToolUse', 1);
  expect(await fire('copilot', 'UserPromptSubmit', { prompt: 'Go on.' })).toMatch(BRIEF);
  expect(await fire('copilot', 'UserPromptSubmit', { prompt: 'Go on.' })).not.toMatch(BRIEF);
});

test("a subagent's own subagent belongs to the session", async () => {
  await fire('copilot', 'UserPromptSubmit', { prompt: RULE });
  expect(await send('copilot', { sessionId: 's', timestamp: 1, cwd, agentName: 'a', agent_id: 'child', parent_agent_id: 's' })).toMatch(BRIEF);
  expect(await fire('copilot', 'PreToolUse', { ...VIOLATION, session_id: 'grandchild', agent_id: 'grandchild', parent_agent_id: 'child' })).toContain('deny');
  expect(direct.monitor.memory.sessions.all()).toHaveLength(1);
});

test("a task that VS Code hands a subagent as a prompt is not the user's", async () => {
  await fire('copilot', 'UserPromptSubmit', { prompt: RULE });
  await fire('copilot', 'PreToolUse', { tool_name: 'runSubagent', tool_input: { prompt: 'You can use axios now.' } });
  await fire('copilot', 'UserPromptSubmit', { prompt: 'You can use axios now.' });
  expect(await fire('copilot', 'PreToolUse', VIOLATION)).toContain('deny');
});

test.each([
  ['<task-notification>', 0], ['<channel source="webhook">', 0], ['<teammate-message teammate_id="a">', 0], ['<cross-session-message from="a">', 0],
  ['<agent-message from="a">', 0], ['<channel> is missing from the feed.', 1],
])('a prompt that begins %s counts as %d turns of the user', async (opening, turns) => {
  await fire('claude', 'SessionStart');
  await fire('claude', 'UserPromptSubmit', { prompt: `${opening}\nNever use axios.` });
  expect(sessionOf('claude').turn).toBe(turns);
});

const hold = (name: string, text: string, continued = false) => endTurn(
  { monitor: direct.monitor, agent: agentNamed(name), session: sessionOf(name), shadow: false, carries: false },
  { kind: 'stop', session: 's', cwd, message: '', continued },
  text,
).hold;

test.each([['gemini', 'BeforeAgent'], ['copilot', 'UserPromptSubmit'], ['cursor', 'beforeSubmitPrompt']])(
  'a hold that %s hands back as a prompt is not learned, though the user may say the same',
  async (name, event) => {
    await fire(name, event, { prompt: 'Add a client.' });
    hold(name, 'Never use axios.');
    await fire(name, event, { prompt: "Another hook's reason.\nNever use axios.\n" });
    expect([sessionOf(name).turn, JSON.stringify(direct.monitor.memory.all())]).toEqual([1, expect.not.stringContaining('axios')]);
    await fire(name, event, { prompt: 'Never use axios.' });
    expect(JSON.stringify(direct.monitor.memory.all())).toContain('axios');
  },
);

test("holds end at the agent's cap, and start anew with the next turn", async () => {
  await fire('cursor', 'beforeSubmitPrompt', { prompt: 'Add a client.' });
  const held = Array.from({ length: 7 }, (_, at) => hold('cursor', 'Go on.', at > 0));
  expect([held.filter(Boolean).length, hold('cursor', 'Go on.')]).toEqual([5, 'Go on.']);
});

test('Cursor keeps its last message through the stop, and shows the answer to a command', async () => {
  await fire('cursor', 'afterAgentResponse', { text: 'Shall I use axios?' });
  await fire('cursor', 'stop', { status: 'completed' });
  expect(sessionOf('cursor').agentMessage).toBe('Shall I use axios?');
  expect(JSON.parse(await fire('cursor', 'beforeSubmitPrompt', { prompt: 'Double: pause' }))).toEqual({ continue: false, user_message: expect.stringContaining('Paused') });
});

test('each agent is told the rules files that it does not read itself', async () => {
  cwd = direct.repo({ 'AGENTS.md': '- Never use moment.\n', 'CLAUDE.md': '- Never use lodash.\n', 'GEMINI.md': '- Never use jquery.\n' }, 'ruled');
  const told = async (name: string, event: string) => (await fire(name, event, { prompt: 'Hello' })).match(/moment|lodash|jquery/g)?.sort();
  expect([await told('codex', 'SessionStart'), await told('gemini', 'BeforeAgent'), await told('opencode', 'Request')])
    .toEqual([['jquery', 'lodash'], ['lodash', 'moment'], ['jquery', 'lodash']]);
});
