import os from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import type { Action } from '../gate/action';
import { statOf } from '../platform/files';
import type { Agent, AgentEvent, Reply } from './agent';
import { hookCommand } from './hook-command';
import { HookSettings } from './hook-settings';
import { mcpAction } from './mcp-tools';

const EVENTS = ['SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'SubagentStart', 'PreCompact', 'Stop', 'SessionEnd'];
/** Reading and searching change nothing, so they do not wait for us. Wider than today's tools, as the entry cannot change. */
const ACTING_TOOLS = '^(?!(Read|Glob|Grep|LS|WebFetch|WebSearch|ToolSearch)$).*';
const TIMEOUT_SECONDS = 10;

const Payload = z.object({
  hook_event_name: z.string(),
  session_id: z.string().min(1),
  cwd: z.string().min(1),
  agent_id: z.string().optional().catch(undefined),
  source: z.string().default('startup'),
  prompt: z.string().default(''),
  prompt_id: z.string().optional().catch(undefined),
  tool_name: z.string().default(''),
  tool_input: z.unknown().optional(),
  tool_use_id: z.string().default(''),
  tool_response: z.unknown().optional(),
  error: z.string().catch(''),
  is_interrupt: z.boolean().catch(false),
  stop_hook_active: z.boolean().catch(false),
  last_assistant_message: z.string().nullish(),
});
type Payload = z.infer<typeof Payload>;

const Edit = z.object({ old_string: z.string(), new_string: z.string(), replace_all: z.boolean().optional() })
  .transform((edit) => ({ old: edit.old_string, new: edit.new_string, all: edit.replace_all }));
const File = z.object({ file_path: z.string() });
const Shell = z.object({ command: z.string() });
const Notebook = z.object({
  notebook_path: z.string(),
  cell_id: z.string().optional(),
  cell_type: z.enum(['code', 'markdown']).optional(),
  new_source: z.string().default(''),
  edit_mode: z.enum(['replace', 'insert', 'delete']).default('replace'),
});
const Content = z.object({ content: z.string() });
const Edits = z.object({ edits: z.array(Edit) });
const Output = z.object({ stdout: z.string().default(''), stderr: z.string().default(''), interrupted: z.boolean().default(false) });
const Answers = z.object({ answers: z.record(z.string(), z.string()) });
const Plan = z.object({ plan: z.string() });
const ByAgent = z.object({ isAgent: z.literal(true) });

function actionOf({ tool_name: tool, tool_input: input }: Payload): Action | undefined {
  switch (tool) {
    case 'Write': return { kind: 'write', path: File.parse(input).file_path, ...Content.parse(input) };
    case 'Edit': return { kind: 'edit', path: File.parse(input).file_path, edits: [Edit.parse(input)] };
    case 'MultiEdit': return { kind: 'edit', path: File.parse(input).file_path, ...Edits.parse(input) };
    case 'Bash': return { kind: 'shell', ...Shell.parse(input) };
    case 'PowerShell': return { kind: 'shell', ...Shell.parse(input), powershell: true };
    case 'Monitor': return Shell.safeParse(input).success ? { kind: 'shell', ...Shell.parse(input) } : undefined;
    case 'NotebookEdit': {
      const { notebook_path, cell_id, cell_type, new_source, edit_mode } = Notebook.parse(input);
      return { kind: 'notebook', path: notebook_path, cell: cell_id, cellType: cell_type, source: new_source, mode: edit_mode };
    }
    default: return tool.startsWith('mcp__') ? mcpAction(tool.slice(tool.lastIndexOf('__') + 2), input) : undefined;
  }
}

function eventOf(payload: Payload): AgentEvent | undefined {
  const { hook_event_name: name, tool_name: tool, tool_response: response } = payload;
  const common = { session: payload.session_id, cwd: payload.cwd, subagent: payload.agent_id };
  if (name === 'PostToolUse' && tool === 'AskUserQuestion') {
    const answers = Object.entries(Answers.safeParse(response).data?.answers ?? {}).map(([question, answer]) => ({ question, answer }));
    return { ...common, kind: 'answers', answers };
  }
  if (name === 'PostToolUse' && tool === 'ExitPlanMode') {
    // A subagent leaves plan mode without the user's approval.
    if (payload.agent_id || ByAgent.safeParse(response).success) return undefined;
    return { ...common, kind: 'plan', text: (Plan.safeParse(response).data ?? Plan.safeParse(payload.tool_input).data)?.plan ?? '' };
  }
  const action = actionOf(payload);
  const use = action && { ...common, tool, call: payload.tool_use_id, action };
  switch (name) {
    case 'SessionStart': return { ...common, kind: 'session-start', reason: payload.source };
    case 'UserPromptSubmit':
      // Neither a subagent's task nor a background subagent's result is the user's word.
      if (payload.agent_id || /^\s*<task-notification>/.test(payload.prompt)) return undefined;
      return { ...common, kind: 'prompt', text: payload.prompt, id: payload.prompt_id };
    case 'PreToolUse': return use && { ...use, kind: 'before-tool' };
    case 'PostToolUse': {
      const { stdout, stderr, interrupted } = Output.safeParse(response).data ?? Output.parse({});
      return use && { ...use, kind: 'after-tool', failed: interrupted, interrupted, output: [stdout, stderr].filter(Boolean).join('\n') };
    }
    case 'PostToolUseFailure': return use && { ...use, kind: 'after-tool', failed: true, interrupted: payload.is_interrupt, output: payload.error };
    case 'SubagentStart': return { ...common, kind: 'subagent-start' };
    case 'PreCompact': return { ...common, kind: 'compaction' };
    case 'Stop': return { ...common, kind: 'stop', message: payload.last_assistant_message ?? '', continued: payload.stop_hook_active };
    case 'SessionEnd': return { ...common, kind: 'session-end' };
    default: return undefined;
  }
}

function answer(hookEventName: string, { sendBack, context, notice }: Reply): unknown {
  const output = sendBack ? { permissionDecision: 'deny', permissionDecisionReason: sendBack } : context && { additionalContext: context };
  return output || notice ? { systemMessage: notice, hookSpecificOutput: output ? { hookEventName, ...output } : undefined } : undefined;
}

const folder = (): string => process.env.CLAUDE_CONFIG_DIR || path.join(os.homedir(), '.claude');
const settingsFile = (): string => path.join(folder(), 'settings.json');

export const claude: Agent = {
  name: 'claude',
  title: 'Claude Code',
  reads: ['**/CLAUDE.md', '**/CLAUDE.local.md', '**/.claude/rules'],
  compaction: 'signalled',
  holds: { cap: 8, echoed: false },
  folder,
  settingsFile,
  trust: () => ({ trusted: true }),
  recognizes: (payload) => 'prompt_id' in payload,
  found: () => [folder(), ...(process.env.PATH ?? '').split(path.delimiter).map((each) => path.join(each, 'claude'))].some((file) => statOf(file)),
  installed: (home) => new HookSettings(settingsFile(), home).has('PreToolUse'),

  obstacle(home) {
    const disabled = new HookSettings(settingsFile(), home).isOn('disableAllHooks');
    return disabled ? `Claude Code runs no hooks, so nothing is checked. Remove "disableAllHooks" from ${settingsFile()}.` : undefined;
  },

  install(home) {
    const settings = new HookSettings(settingsFile(), home);
    for (const event of EVENTS.filter((each) => !settings.has(each))) {
      const hooks = [{ type: 'command', command: hookCommand(home, 'claude', event), timeout: TIMEOUT_SECONDS }];
      settings.add(event, event.includes('Tool') ? { matcher: ACTING_TOOLS, hooks } : { hooks });
    }
    settings.save();
  },

  uninstall(home) {
    const settings = new HookSettings(settingsFile(), home);
    settings.removeOurs();
    return settings.save();
  },

  parse(input) {
    const payload = Payload.parse(input);
    const event = eventOf(payload);
    return event && { event, carries: true, reply: (reply) => answer(payload.hook_event_name, reply) };
  },
};
