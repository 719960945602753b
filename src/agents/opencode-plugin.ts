import type { Home } from '../platform/home';
import { hookCommand } from './hook-command';
import { TIMEOUT_SECONDS } from './installing';

export const PLUGIN_HEADER = '// Hands OpenCode\'s events to CodeDouble. Written by "codedouble connect", and removed by "codedouble disconnect".';

export const commandLine = (home: Home): string => `const COMMAND = ${JSON.stringify(hookCommand(home, 'opencode', 'event'))};`;

/** OpenCode has no command hooks, so this runs inside it. It sends Claude Code's fields, and is answered with a plain `Reply`. */
export const pluginFor = (home: Home): string => `${PLUGIN_HEADER}
import { execFile } from 'node:child_process';

${commandLine(home)}
const SHELL = process.platform === 'win32' ? ['powershell.exe', '-NoProfile', '-NonInteractive', '-Command'] : ['/bin/sh', '-c'];

// To OpenCode, anything that a plugin throws is a denial.
const safely = (hook) => async (...args) => {
  try {
    return await hook(...args);
  } catch {
    return undefined;
  }
};

export const CodeDouble = async ({ client, directory }) => {
  const sessions = new Map();
  const stateOf = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id);
  const lookUp = safely(async (id) => (await client.session.get({ path: { id } })).data);
  const show = safely((message) => client.tui.showToast({ body: { message, variant: 'info' } }));

  async function rootOf(id) {
    const { parentID } = (stateOf(id).info ??= await lookUp(id)) ?? {};
    return parentID ? rootOf(parentID) : id;
  }

  async function tell(name, id, fields) {
    const root = await rootOf(id);
    const payload = { opencode: true, hook_event_name: name, session_id: root, agent_id: root === id ? undefined : id, cwd: directory, ...fields };
    const printed = await new Promise((resolve) => {
      const child = execFile(SHELL[0], [...SHELL.slice(1), COMMAND], { timeout: ${TIMEOUT_SECONDS * 1000}, windowsHide: true }, (_, stdout) => resolve(stdout));
      child.stdin.on('error', () => {}).end(JSON.stringify(payload));
    });
    const reply = JSON.parse(printed || '{}');
    if (reply.notice) show(reply.notice);
    return reply;
  }

  async function stop(id) {
    const state = stateOf(id);
    if (!state.working) return;
    state.working = false;
    const { hold } = await tell('Stop', id, { last_assistant_message: state.said, stop_hook_active: state.held });
    if (!hold) return;
    const { agent, model } = state.message ?? {};
    await client.session.promptAsync({ path: { id }, body: { agent, model, parts: [{ type: 'text', text: hold, synthetic: true }] } });
  }

  const judge = safely(async ({ sessionID, tool, callID }, { args }) =>
    (await tell('PreToolUse', sessionID, { tool_name: tool, tool_input: args, tool_use_id: callID })).sendBack);

  return {
    event: safely(async ({ event: { type, properties: { sessionID, info } } }) => {
      if (type === 'session.created') stateOf(info.id).info = info;
      if (type === 'session.error') stateOf(sessionID).working = false;
      if (type === 'session.compacted') await tell('PreCompact', sessionID);
      if (type === 'session.idle') await stop(sessionID);
      if (type === 'session.deleted') sessions.delete(info.id);
    }),

    // A command's template is not the user's word, but its arguments are.
    'command.execute.before': safely((input) => void (stateOf(input.sessionID).typed = input.arguments)),

    'chat.message': safely(async ({ sessionID }, { message, parts }) => {
      const state = stateOf(sessionID);
      const own = parts.filter((part) => part.type === 'text' && !part.synthetic && !part.ignored);
      const prompt = state.typed ?? own.map((part) => part.text).join('\\n');
      Object.assign(state, { message, working: true, held: parts.every((part) => part.synthetic), said: '', typed: undefined });
      if (!prompt) return;
      const { context } = await tell('UserPromptSubmit', sessionID, { prompt, prompt_id: message.id });
      if (context) parts.push({ id: parts.at(-1).id + 'z', sessionID, messageID: message.id, type: 'text', text: context, synthetic: true });
    }),

    'experimental.chat.system.transform': safely(async ({ sessionID }, { system }) => {
      const { context } = sessionID ? await tell('Request', sessionID) : {};
      // Some providers refuse a second system message.
      if (context) system.push([system.pop(), context].filter(Boolean).join('\\n\\n'));
    }),

    'experimental.text.complete': safely(({ sessionID }, { text }) => void (stateOf(sessionID).said = text)),

    'tool.execute.before': async (input, output) => {
      const sendBack = await judge(input, output);
      if (typeof sendBack === 'string') throw new Error(sendBack);
    },

    'tool.execute.after': safely(async ({ sessionID, tool, callID, args }, result) => {
      const response = { output: result.output, exit: result.metadata?.exit, answers: result.metadata?.answers };
      const { context } = await tell('PostToolUse', sessionID, { tool_name: tool, tool_input: args, tool_use_id: callID, tool_response: response });
      if (context && Array.isArray(result.content)) result.content.push({ type: 'text', text: context });
      else if (context) result.output += '\\n\\n' + context;
    }),
  };
};
`;
