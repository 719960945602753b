import path from 'node:path';
import * as z from 'zod';
import { inside, realPath } from '../platform/files';
import type { Agent, Delivery, Result } from './agent';
import { answersTo, blocking, commonOf, type Dialect, eventOf, goesOn, Json, nested, Payload, stampOf, textIn } from './dialect';
import { isHookCommand } from './hook-command';
import { folderBy, hooksOff, TIMEOUT_SECONDS, withHooks } from './installing';
import { JsonFile } from './settings-file';
import { geminiHeld } from './transcripts';

const EVENTS: Record<string, string> = {
  SessionStart: 'SessionStart', BeforeAgent: 'UserPromptSubmit', BeforeTool: 'PreToolUse', AfterTool: 'PostToolUse', PreCompress: 'PreCompact',
  AfterAgent: 'Stop', SessionEnd: 'SessionEnd',
};
const ACTING_TOOLS = '^(?!(read_file|read_many_files|list_directory|glob|grep_search|web_fetch|google_web_search)$).*';
/** With the trigger "auto", PreCompress fires before every request, compaction or not. */
const MATCHERS: Record<string, string> = { BeforeTool: ACTING_TOOLS, AfterTool: ACTING_TOOLS, PreCompress: 'manual' };

const Response = z.object({ llmContent: z.string().catch(''), error: z.unknown().optional() }).catch({ llmContent: '' });
const Answers = z.object({ llmContent: Json.pipe(z.object({ answers: z.record(z.string(), z.string()) })) });
const Task = z.looseObject({ prompt: z.string() });

/** The lines that it puts after a command's output. An exit code of 0 is left out. */
const TRAILER = /(?:\nExit Code: (\d+))?(\nSignal: \w+)?(?:\nBackground PIDs: [\d, ]+)?(?:\nProcess Group PGID: \d+)?$/;

function shellResult(content: string): Partial<Result> {
  const text = content.replace(/^<untrusted_context>\n/, '').replace(/\n<\/untrusted_context>$/, '');
  if (!text.startsWith('Output: ')) return { output: text, interrupted: /^Command was (automatically )?cancelled/.test(text) };
  const [trailer = '', code = 0, signal] = TRAILER.exec(text.slice(-1000)) ?? [];
  return { output: text.slice('Output: '.length, text.length - trailer.length), ...(signal ? { failed: true } : { exit: Number(code) }) };
}

const dialect: Dialect = {
  steps: true,
  asking: {
    tool: 'ask_user', answers: (payload) => answersTo(payload, (index) => Answers.safeParse(payload.tool_response).data?.llmContent.answers[index]),
  },
  result({ tool_response }, isShell) {
    const { llmContent, error } = Response.parse(tool_response);
    const result = isShell ? shellResult(llmContent) : {};
    return error ? { ...result, failed: true, exit: result.exit || undefined } : result;
  },
};

/** It puts hooks' context before the prompt and the text of mentioned files after it, and prompts itself as "System". */
function typedIn(prompt: string): string {
  const [text = ''] = prompt.replace(/^(\s*<hook_context>[^<]*<\/hook_context>)+\s*/, '').split(/\n?--- Content from referenced files ---/, 1);
  return text.startsWith('System: ') ? '' : text;
}

/** No event starts a subagent, so its brief goes at the end of its task. */
function delegation(payload: Payload): Delivery {
  const task = Task.parse(payload.tool_input);
  // The new input replaces the old, though it is documented as merged.
  const briefed = (brief: string): object => ({ ...task, prompt: `${task.prompt}\n\n${brief}` });
  return {
    event: { ...commonOf(payload), kind: 'subagent-start' },
    carries: true,
    stamp: stampOf(payload),
    reply: ({ context }) => (context ? { hookSpecificOutput: { hookEventName: 'BeforeTool', tool_input: briefed(context) } } : undefined),
  };
}

/** The longest rule that holds the folder decides. */
function isListedAsTrusted(folder: string): boolean {
  const file = process.env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || path.join(gemini.folder(), 'trustedFolders.json');
  const [nearest] = Object.entries(new JsonFile(file).get() ?? {})
    .filter(([rule, level]) => inside(realPath(level === 'TRUST_PARENT' ? path.dirname(rule) : rule), realPath(folder)) !== undefined)
    .sort(([a], [b]) => b.length - a.length);
  return nearest?.[1] === 'TRUST_FOLDER' || nearest?.[1] === 'TRUST_PARENT';
}

function switchedOff(): string | undefined {
  const settings = new JsonFile(gemini.settingsFile());
  if (settings.get('hooksConfig', 'enabled') === false) return hooksOff(gemini.title, 'hooksConfig.enabled', settings.file);
  const disabled = z.array(z.string()).catch([]).parse(settings.get('hooksConfig', 'disabled'));
  const off = disabled.some((name) => name === 'CodeDouble' || isHookCommand(name));
  return off ? 'Gemini CLI has our hooks disabled, so nothing is checked. Type "/hooks enable CodeDouble" in it.' : undefined;
}

export const gemini: Agent = {
  ...withHooks({
    name: 'gemini',
    title: 'Gemini CLI',
    folder: () => path.join(folderBy('GEMINI_CLI_HOME'), '.gemini'),
    file: 'settings.json',
    events: Object.keys(EVENTS),
    gate: 'BeforeTool',
    entry: (command, event) =>
      ({ matcher: MATCHERS[event], hooks: [{ name: 'CodeDouble', type: 'command', command, timeout: TIMEOUT_SECONDS * 1000 }] }),
    allows: ['comment'],
    switchedOff,
  }),
  reads: ['**/GEMINI.md'],
  compaction: 'silent',
  holds: { cap: Infinity, echoed: true },
  recognizes: (payload) => 'timestamp' in payload && Object.hasOwn(EVENTS, textIn(payload.hook_event_name)) && payload.source !== 'new',

  trust(_, folder = process.cwd()) {
    const everywhere = process.env.GEMINI_CLI_TRUST_WORKSPACE === 'true'
      || new JsonFile(gemini.settingsFile()).get('security', 'folderTrust', 'enabled') === false;
    const fix = 'Gemini CLI runs hooks only in folders that you trust. Start it in each project and choose "Trust folder", or later type /permissions.';
    return everywhere || isListedAsTrusted(folder) ? { trusted: true } : { trusted: false, fix };
  },

  parse(input) {
    const given = Payload.parse(input);
    const name = given.hook_event_name;
    if (name === 'BeforeTool' && given.tool_name === 'invoke_agent') return delegation(given);
    const prompt = typedIn(given.prompt);
    if ((name === 'PreCompress' && given.trigger === 'auto') || (name === 'BeforeAgent' && !prompt)) return undefined;
    const message = given.prompt_response === '[no response text]' ? '' : given.prompt_response;
    const event = eventOf(Payload.parse({ ...given, hook_event_name: EVENTS[name] ?? '', prompt, last_assistant_message: message }), dialect);
    return event && {
      event,
      // Context at the start costs a resumed session its first prompt.
      carries: goesOn(event) && event.kind !== 'session-start' && event.kind !== 'before-tool',
      stamp: stampOf(given),
      sequel: { began: prompt || undefined, heldWith: () => geminiHeld(given.transcript_path ?? '', Date.parse(given.timestamp ?? '')) },
      reply: ({ sendBack, ...reply }) => nested(name, reply, sendBack ? { decision: 'deny', reason: sendBack } : blocking(reply.hold)),
    };
  },
};
