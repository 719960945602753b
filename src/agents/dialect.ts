// Claude Code's hook payload, which the others follow or are put into, and the events that it stands for.
import path from 'node:path';
import * as z from 'zod';
import { jsonIn } from '../platform/payload';
import { digest } from '../platform/text';
import { actionOf, folderOf } from './actions';
import type { AgentEvent, Reply, Result } from './agent';
import { limit, Name } from './limits';

const optional = Name.optional().catch(undefined);
const required = z.string().min(1).pipe(Name);

export const Payload = z.looseObject({
  hook_event_name: z.string(),
  session_id: required,
  cwd: required,
  agent_id: optional,
  timestamp: optional,
  transcript_path: optional,
  source: Name.default('startup'),
  prompt: z.string().default(''),
  prompt_id: optional,
  tool_name: Name.default(''),
  tool_input: z.unknown().optional(),
  tool_use_id: optional,
  parent_tool_use_id: optional,
  tool_response: z.unknown().optional(),
  error: z.string().catch(''),
  is_interrupt: z.boolean().catch(false),
  stop_hook_active: z.boolean().catch(false),
  last_assistant_message: z.string().nullish(),
});
export type Payload = z.infer<typeof Payload>;

type Answers = Extract<AgentEvent, { kind: 'answers' }>['answers'];

/** Where one agent departs from the rest. */
export interface Dialect {
  /** What a tool that ran to its end gave. `failed` also follows from `exit`. */
  result(payload: Payload, isShell: boolean): Partial<Result>;
  /** Its tool for asking the user, and what they answered. */
  asking?: { tool: string; answers(payload: Payload): Answers };
  /** The brief may be owed between prompts, so every tool that ends is a chance to give it. */
  steps?: boolean;
  /** Its shell is Bash even on Windows. */
  bash?: boolean;
}

/** The word of a background task, another hook, another agent or an MCP server's channel, which the agent hands to itself as a prompt. */
const NOT_TYPED = /^\s*<((\w+[-_]notification|hook_prompt|(teammate|agent|cross-session)-message)[ >]|channel source=)/;

export const commonOf = ({ session_id, cwd, agent_id }: Payload): { session: string; cwd: string; subagent?: string } =>
  ({ session: session_id, cwd, subagent: agent_id });

/** A Stop names its prompt too, but may honestly come twice with the same words. */
export const stampOf = ({ hook_event_name: name, tool_use_id, timestamp, prompt_id }: Payload): string | undefined =>
  tool_use_id || timestamp || (name === 'UserPromptSubmit' ? prompt_id : undefined);

/** A field of a payload that has not been read yet. */
export const textIn = (field: unknown): string => (typeof field === 'string' ? field : '');

export const exitIn = (text: string, pattern: RegExp): number | undefined => z.coerce.number().safeParse(pattern.exec(text)?.[1]).data;

/** A string that holds JSON, as the results of several agents' tools do. */
export const Json = z.string().transform(jsonIn);

/** Pairs the questions in a tool's input with their answers. */
export function answersTo({ tool_input }: Payload, answer: (index: number, id: string) => string | undefined): Answers {
  const Asked = z.object({ questions: z.array(z.object({ question: z.string(), id: z.string().default('') })) });
  const questions = Asked.safeParse(tool_input).data?.questions ?? [];
  limit('answers at once', questions.length);
  return questions.map(({ question, id }, index) => ({ question, answer: answer(index, id) ?? '' })).filter((each) => each.answer);
}

function toolEvent(payload: Payload, dialect: Dialect): AgentEvent | undefined {
  const { hook_event_name: name, tool_name: tool, tool_input: input, error } = payload;
  const common = commonOf(payload);
  if (name === 'PostToolUse' && tool === dialect.asking?.tool) return { ...common, kind: 'answers', answers: dialect.asking.answers(payload) };
  const action = actionOf(tool, input);
  if (!action) return name === 'PostToolUse' && dialect.steps ? { ...common, kind: 'step' } : undefined;
  const isShell = action.kind === 'shell';
  if (isShell && !dialect.bash && process.platform === 'win32') action.powershell = true;
  const folder = isShell && folderOf(input);
  // With no id, a call is known by what it does.
  const use = {
    ...common, ...(folder && { cwd: path.resolve(common.cwd, folder) }), tool, action, call: payload.tool_use_id || digest(JSON.stringify(action)),
  };
  if (name === 'PreToolUse') return { ...use, kind: 'before-tool', within: payload.parent_tool_use_id };
  const { failed = false, interrupted = false, output = '', exit }: Partial<Result> = name === 'PostToolUse'
    ? dialect.result(payload, isShell)
    : { failed: true, interrupted: payload.is_interrupt, output: error, exit: isShell ? exitIn(error, /^Exit code (\d+)/) : undefined };
  return { ...use, kind: 'after-tool', failed: failed || interrupted || Boolean(exit), interrupted, output, exit };
}

export function eventOf(payload: Payload, dialect: Dialect): AgentEvent | undefined {
  const common = commonOf(payload);
  switch (payload.hook_event_name) {
    case 'SessionStart': return { ...common, kind: 'session-start', reason: payload.source };
    case 'UserPromptSubmit':
      return common.subagent || NOT_TYPED.test(payload.prompt)
        ? undefined
        : { ...common, kind: 'prompt', text: payload.prompt, id: payload.prompt_id };
    case 'PreToolUse': case 'PostToolUse': case 'PostToolUseFailure': return toolEvent(payload, dialect);
    case 'SubagentStart': return { ...common, kind: 'subagent-start' };
    case 'PreCompact': return { ...common, kind: 'compaction' };
    case 'Stop':
      return common.subagent
        ? undefined
        : { ...common, kind: 'stop', message: payload.last_assistant_message ?? '', continued: payload.stop_hook_active };
    case 'SessionEnd': return { ...common, kind: 'session-end' };
    default: return undefined;
  }
}

/** Whether an event is one after which the agent goes on, and so can be told something. */
export const goesOn = ({ kind }: AgentEvent): boolean => !['compaction', 'message', 'stop', 'session-end'].includes(kind);

/** Claude Code's reply, and `more` beside it. Codex throws away one with a key that it does not know. */
export function nested(hookEventName: string, { sendBack, context, notice }: Reply, more?: object): object | undefined {
  const output = sendBack ? { permissionDecision: 'deny', permissionDecisionReason: sendBack } : context && { additionalContext: context };
  return output || notice || more
    ? { systemMessage: notice, hookSpecificOutput: output ? { hookEventName, ...output } : undefined, ...more }
    : undefined;
}

export const blocking = (reason: string | undefined): object | undefined => (reason ? { decision: 'block', reason } : undefined);
