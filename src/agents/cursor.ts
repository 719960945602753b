import os from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import { resolvePath } from '../platform/system';
import type { Agent, AgentEvent, Reply } from './agent';
import { commonOf, type Dialect, eventOf, Json, Payload, stampOf } from './dialect';
import { TIMEOUT_SECONDS, withHooks } from './installing';

const EVENTS: Record<string, string> = {
  sessionStart: 'SessionStart', beforeSubmitPrompt: 'UserPromptSubmit', preToolUse: 'PreToolUse', postToolUse: 'PostToolUse',
  postToolUseFailure: 'PostToolUseFailure', subagentStart: 'SubagentStart', preCompact: 'PreCompact', afterAgentResponse: 'Message', stop: 'Stop',
  sessionEnd: 'SessionEnd',
};

const Given = z.looseObject({
  hook_event_name: z.string(),
  workspace_roots: z.array(z.string()).catch([]),
  cwd: z.string().catch(''),
  text: z.string().catch(''),
  task: z.string().optional().catch(undefined),
  status: z.string().catch('completed'),
  loop_count: z.number().catch(0),
});
const Output = z.object({ exitCode: z.number().optional(), stdout: z.string().optional(), stderr: z.string().optional(), output: z.string().optional() });

const dialect: Dialect = {
  steps: true,
  result({ tool_output }, isShell) {
    const { exitCode, stdout, stderr, output } = Output.safeParse(Json.safeParse(tool_output).data ?? tool_output).data ?? {};
    return isShell ? { exit: exitCode, output: output ?? [stdout, stderr].filter(Boolean).join('\n') } : {};
  },
};

function read(given: z.infer<typeof Given>, payload: Payload): AgentEvent | undefined {
  if (payload.hook_event_name === 'Message') return { ...commonOf(payload), kind: 'message', message: given.text };
  // A turn that the user broke off must not be held, and a call that was denied never ran.
  if ((payload.hook_event_name === 'Stop' && given.status !== 'completed') || given.failure_type === 'permission_denied') return undefined;
  const event = eventOf(payload, dialect);
  return event?.kind === 'subagent-start' ? { ...event, task: given.task } : event;
}

/** It shows a message at a prompt only when the prompt goes no further. */
function answer({ sendBack, context, notice, answered, hold }: Reply): unknown {
  if (sendBack) return { permission: 'deny', user_message: sendBack, agent_message: sendBack };
  if (answered) return { continue: false, user_message: notice };
  return { additional_context: context || undefined, followup_message: hold };
}

export const cursor: Agent = {
  ...withHooks({
    name: 'cursor',
    title: 'Cursor',
    folder: () => path.join(os.homedir(), '.cursor'),
    file: 'hooks.json',
    events: Object.keys(EVENTS),
    gate: 'preToolUse',
    entry: (command) => ({ command, timeout: TIMEOUT_SECONDS }),
    versioned: true,
  }),
  reads: ['**/.cursor/rules', '.cursorrules', '**/AGENTS.md'],
  compaction: 'announced',
  holds: { cap: 5, echoed: true },
  trust: () =>
    ({ trusted: undefined, fix: "Trust the workspace if Cursor asks, and see that the Hooks tab of Cursor Settings lists CodeDouble's hooks." }),
  recognizes: (payload) => 'cursor_version' in payload || 'conversation_id' in payload,

  parse(input) {
    const given = Given.parse(input);
    const [root = ''] = given.workspace_roots;
    if (!root && !given.cwd) return undefined;
    const payload = Payload.parse({
      ...given,
      hook_event_name: EVENTS[given.hook_event_name] ?? given.hook_event_name,
      session_id: given.parent_conversation_id ?? given.conversation_id ?? given.session_id,
      cwd: resolvePath(root, given.cwd),
      agent_id: given.subagent_id,
      prompt_id: given.generation_id,
      tool_input: Json.safeParse(given.tool_input).data ?? given.tool_input,
      error: given.error_message,
      stop_hook_active: given.loop_count > 0,
    });
    const event = read(given, payload);
    const carries = payload.hook_event_name === 'SessionStart' ? 'maybe' : payload.hook_event_name === 'PostToolUse';
    return event && { event, carries, stamp: stampOf(payload), sequel: { followUps: given.loop_count }, reply: answer };
  },
};
