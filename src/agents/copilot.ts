// Copilot's command line and VS Code's chat read the same hook file, and one reply suits both.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { Agent, AgentEvent, Reply } from './agent';
import { blocking, commonOf, type Dialect, eventOf, exitIn, goesOn, nested, Payload, stampOf, textIn } from './dialect';
import { folderBy, hooksOff, TIMEOUT_SECONDS, withHooks } from './installing';
import { JsonFile } from './settings-file';
import { copilotHeldWith, copilotSaid } from './transcripts';

/** In this case, both send the fields of Claude Code. */
const EVENTS = [
  'SessionStart', 'UserPromptSubmit', 'PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'SubagentStart', 'PreCompact', 'Stop', 'SessionEnd',
];
const EXIT = /\n?<[^<>\n]{0,200}exit code (\d+)>\s{0,2}$/;

const Fields = z.record(z.string(), z.unknown());
const Outcome = z.object({ result_type: z.string().default('success'), text_result_for_llm: z.string().default('') });
const Question = z.object({ question: z.string() });
const Task = z.object({ prompt: z.string() });

const outcomeOf = ({ tool_result, tool_response }: Payload): z.infer<typeof Outcome> =>
  Outcome.safeParse(tool_result).data ?? Outcome.parse(typeof tool_response === 'string' ? { text_result_for_llm: tool_response } : {});

const dialect: Dialect = {
  steps: true,
  asking: {
    tool: 'AskUserQuestion',
    answers(payload) {
      const answer = /^User (?:selected|responded): (.+)/s.exec(outcomeOf(payload).text_result_for_llm)?.[1];
      return answer ? [{ question: Question.safeParse(payload.tool_input).data?.question ?? '', answer }] : [];
    },
  },
  result(payload, isShell) {
    const { result_type: type, text_result_for_llm: text } = outcomeOf(payload);
    return { failed: type !== 'success', ...(isShell && { output: text.replace(EXIT, ''), exit: exitIn(text, EXIT) }) };
  },
};

function read(payload: Payload): AgentEvent | undefined {
  // VS Code hands a subagent its task as a prompt, with nothing to tell it by.
  if (payload.hook_event_name === 'PreToolUse' && payload.tool_name === 'runSubagent') {
    return { ...commonOf(payload), kind: 'subagent-start', task: Task.parse(payload.tool_input).prompt };
  }
  return eventOf(payload, dialect);
}

/** The command line reads context and a hold at the top, and VS Code reads them nested. Each passes over the other's. */
function answer(hookEventName: string, reply: Reply): unknown {
  const { hold, context, sendBack } = reply;
  if (hold) return nested(hookEventName, reply, { ...blocking(hold), hookSpecificOutput: { hookEventName, ...blocking(hold) } });
  return nested(hookEventName, reply, context && !sendBack ? { additionalContext: context } : undefined);
}

function switchedOff(): string | undefined {
  const files = ['settings.json', 'config.json'].map((name) => path.join(copilot.folder(), name));
  const file = files.find((each) => new JsonFile(each).get('disableAllHooks') === true);
  return file && hooksOff('Copilot CLI', 'disableAllHooks', file);
}

const hooks = withHooks({
  name: 'copilot',
  title: 'Copilot',
  folder: () => folderBy('COPILOT_HOME', '.copilot'),
  file: path.join('hooks', 'codedouble.json'),
  events: EVENTS,
  gate: 'PreToolUse',
  entry: (command) => ({ type: 'command', command, timeoutSec: TIMEOUT_SECONDS }),
  versioned: true,
  allows: [],
  switchedOff,
});

export const copilot: Agent = {
  ...hooks,
  // Those that both read without being asked to.
  reads: ['.github/copilot-instructions.md', '.github/instructions', 'AGENTS.md'],
  compaction: 'announced',
  holds: { cap: 8, echoed: true },
  trust: () => ({ trusted: true }),

  recognizes: ({ timestamp, hook_event_name: name = 'SubagentStart', transcript_path: transcript }) =>
    timestamp !== undefined && EVENTS.includes(textIn(name)) && !/[/\\]\.gemini[/\\]/.test(textIn(transcript)),

  /** The file is ours, unless the user has added to it or made it a link. */
  uninstall(home) {
    const removed = hooks.uninstall(home);
    const file = copilot.settingsFile();
    if (removed && fs.lstatSync(file).isFile() && /^\s*\{\s*("version": 1\s*)?\}\s*$/.test(new JsonFile(file).text)) fs.rmSync(file);
    return removed;
  },

  parse(input) {
    const given = Fields.parse(input);
    // A chat in a window with no folder has no project.
    if (given.cwd === undefined && 'timestamp' in given) return undefined;
    const payload = Payload.parse({
      ...given,
      hook_event_name: given.hook_event_name ?? given.hookEventName ?? ('agentName' in given ? 'SubagentStart' : ''),
      session_id: given.parent_agent_id ?? given.session_id ?? given.sessionId ?? given.transcript_path ?? given.cwd,
      timestamp: JSON.stringify(given.timestamp),
    });
    const event = read(payload);
    const carries = event !== undefined && goesOn(event) && !('task' in event);
    const [transcript, at] = [payload.transcript_path ?? '', Date.parse(textIn(given.timestamp))];
    return event && {
      event,
      carries,
      stamp: stampOf(payload),
      lastMessage: () => copilotSaid(transcript, at),
      sequel: { heldWith: (prompt) => copilotHeldWith(transcript, at, prompt) },
      reply: (reply) => answer(payload.hook_event_name, reply),
    };
  },
};
