import * as z from 'zod';
import type { Agent, AgentEvent } from './agent';
import { commonOf, type Dialect, eventOf, goesOn, nested, Payload, stampOf } from './dialect';
import { folderBy, hooksOff, TIMEOUT_SECONDS, withHooks } from './installing';
import { JsonFile } from './settings-file';

/** Reading and searching change nothing, so they do not wait for us. Wider than today's tools, as the entry cannot change. */
const ACTING_TOOLS = '^(?!(Read|Glob|Grep|LS|WebFetch|WebSearch|ToolSearch)$).*';

const Output = z.object({
  stdout: z.string().default(''),
  stderr: z.string().default(''),
  interrupted: z.boolean().default(false),
  backgroundTaskId: z.unknown().optional(),
  /** A code other than 0 that is no failure, such as grep's 1. */
  returnCodeInterpretation: z.unknown().optional(),
});
const Answers = z.object({ answers: z.record(z.string(), z.string()) });
const Plan = z.object({ plan: z.string() });
const ByAgent = z.object({ isAgent: z.literal(true) });

const dialect: Dialect = {
  bash: true,
  asking: {
    tool: 'AskUserQuestion',
    answers: ({ tool_response }) =>
      Object.entries(Answers.safeParse(tool_response).data?.answers ?? {}).map(([question, answer]) => ({ question, answer })),
  },
  result({ tool_name, tool_response }, isShell) {
    const { stdout, stderr, interrupted, backgroundTaskId, returnCodeInterpretation } = Output.safeParse(tool_response).data ?? Output.parse({});
    const succeeded = isShell && tool_name !== 'Monitor' && !interrupted && !backgroundTaskId && !returnCodeInterpretation;
    return { interrupted, output: [stdout, stderr].filter(Boolean).join('\n'), exit: succeeded ? 0 : undefined };
  },
};

function planOf(payload: Payload): AgentEvent | undefined {
  const { tool_input: input, tool_response: response } = payload;
  // A subagent leaves plan mode without the user's approval.
  if (payload.agent_id || ByAgent.safeParse(response).success) return undefined;
  return { ...commonOf(payload), kind: 'plan', text: (Plan.safeParse(response).data ?? Plan.safeParse(input).data)?.plan ?? '' };
}

function switchedOff(): string | undefined {
  const file = claude.settingsFile();
  return new JsonFile(file).get('disableAllHooks') === true ? hooksOff(claude.title, 'disableAllHooks', file) : undefined;
}

export const claude: Agent = {
  ...withHooks({
    name: 'claude',
    title: 'Claude Code',
    folder: () => folderBy('CLAUDE_CONFIG_DIR', '.claude'),
    file: 'settings.json',
    events: [
      'SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'SubagentStart', 'PreCompact', 'Stop', 'SessionEnd',
    ],
    gate: 'PreToolUse',
    entry: (command, event) =>
      ({ ...(event.includes('Tool') && { matcher: ACTING_TOOLS }), hooks: [{ type: 'command', command, timeout: TIMEOUT_SECONDS }] }),
    allows: ['byte-order mark'],
    switchedOff,
  }),
  reads: ['**/CLAUDE.md', '**/CLAUDE.local.md', '**/.claude/rules'],
  compaction: 'signalled',
  holds: { cap: 8, echoed: false },
  trust: () => ({ trusted: true }),
  recognizes: (payload) => 'prompt_id' in payload && !('timestamp' in payload),

  parse(input) {
    const payload = Payload.parse(input);
    const name = payload.hook_event_name;
    const event = name === 'PostToolUse' && payload.tool_name === 'ExitPlanMode' ? planOf(payload) : eventOf(payload, dialect);
    // Context on a Stop holds it too, and unlike a block is not shown as a hook's problem.
    return event && {
      event, carries: goesOn(event), stamp: stampOf(payload), reply: (reply) => nested(name, { ...reply, context: reply.hold ?? reply.context }),
    };
  },
};
