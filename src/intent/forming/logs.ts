// The formats in which conversations are saved, each read a line at a time.
import * as z from 'zod';

export interface Message {
  speaker: 'user' | 'agent';
  text: string;
  /** Where and when it was said, if the log tells. */
  cwd?: string;
  at?: number;
}

/** One file's reader. */
export interface Parser {
  /** The message that this line completes, if any. Throws if the line is not of the format. */
  line(line: string): Message | undefined;
  end?(): Message | undefined;
}

/** What an agent's program puts into the user's turn. */
export const NOT_TYPED = /^(<command-|<local-command|<bash-|<task-notification|<teammate-message|\[Request interrupted|This session is being continued from)/;

const Blocks = z.array(z.object({ type: z.string(), text: z.string().optional() }));
const timeOf = (text?: string): number | undefined => Date.parse(text ?? '') || undefined;
const textOf = (blocks: z.infer<typeof Blocks>): string =>
  blocks.filter(({ type }) => type.toLowerCase() === 'text').map(({ text }) => text).join('\n').trim();

const ClaudeEntry = z.object({
  type: z.enum(['user', 'assistant']),
  cwd: z.string().optional(),
  timestamp: z.string().optional(),
  isMeta: z.literal(false).nullish(),
  isSidechain: z.literal(false).nullish(),
  isCompactSummary: z.literal(false).nullish(),
  message: z.object({ content: z.union([z.string(), Blocks]) }),
});

const claude = (): Parser => ({
  line(line) {
    const entry = line.trim() ? ClaudeEntry.safeParse(JSON.parse(line)).data : undefined;
    if (!entry) return undefined;
    const { type, cwd, timestamp, message: { content } } = entry;
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    if (blocks.some((block) => block.type === 'tool_result')) return undefined;
    return { speaker: type === 'user' ? 'user' : 'agent', text: textOf(blocks), cwd, at: timeOf(timestamp) };
  },
});

/** Its `response_item`s are left alone: there, AGENTS.md and the environment come in the user's name too. */
const CodexEntry = z.object({
  type: z.enum(['session_meta', 'turn_context', 'event_msg']),
  timestamp: z.string().optional(),
  payload: z.object({
    type: z.string().optional(),
    cwd: z.string().optional(),
    source: z.unknown().optional(),
    message: z.string().optional(),
    item: z.object({ type: z.string(), content: Blocks.optional() }).optional(),
  }),
});
/** Newer versions complete an item, and older ones have an event for each. */
const CODEX_SPEAKERS = new Map<string | undefined, Message['speaker']>([
  ['UserMessage', 'user'], ['AgentMessage', 'agent'], ['user_message', 'user'], ['agent_message', 'agent'],
]);
/** Its editor extension puts the open files before this. */
const CODEX_REQUEST = /^## My request(?: for Codex)?:/m;

function codex(): Parser {
  let cwd: string | undefined;
  let delegated = false;
  return {
    line(line) {
      const entry = line.trim() ? CodexEntry.safeParse(JSON.parse(line)).data : undefined;
      if (!entry) return undefined;
      const { type, item, message, source } = entry.payload;
      if (entry.type !== 'event_msg') cwd = entry.payload.cwd ?? cwd;
      // A subagent's prompts are another agent's words.
      delegated ||= entry.type === 'session_meta' && source instanceof Object && 'subagent' in source;
      const speaker = delegated ? undefined : CODEX_SPEAKERS.get(type === 'item_completed' ? item?.type : type);
      const text = message ?? textOf(item?.content ?? []);
      return speaker && { speaker, text: text.split(CODEX_REQUEST).at(-1)?.trim() ?? '', cwd, at: timeOf(entry.timestamp) };
    },
  };
}

const SPECSTORY_SPEAKER = /^_\*\*(User|Agent|Assistant)\b.*\*\*_$/;
const SPECSTORY_TIME = /\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?Z/;
/** Past this, the rest of one message is left out. */
const MAX_MESSAGE = 4_000_000;

/** An agent's thoughts and tool calls, and the rules between them. */
function withoutMarkup(body: string): string {
  const opening = /<(think|tool-use|details)\b|^---$/gm;
  const unclosed = new Set<string>();
  let [kept, from] = ['', 0];
  for (let found = opening.exec(body); found; found = opening.exec(body)) {
    const [whole, name] = found;
    const close = name && !unclosed.has(name) ? body.indexOf(`</${name}>`, found.index) : -1;
    if (name && close < 0) unclosed.add(name);
    else [kept, from] = [kept + body.slice(from, found.index), (opening.lastIndex = name ? close + name.length + 3 : found.index + whole.length)];
  }
  return kept + body.slice(from);
}

function specStory(): Parser {
  let speaker: Message['speaker'] | undefined;
  let at: number | undefined;
  let body = '';
  const end = (): Message | undefined => {
    const text = body.trimEnd().replace(/\n---$/, '');
    return speaker && { speaker, at, text: (speaker === 'user' ? text : withoutMarkup(text)).trim() };
  };
  return {
    end,
    line(line) {
      const next = SPECSTORY_SPEAKER.exec(line)?.[1];
      // A subagent's task is an agent's words. Newer versions mark only the reply to it.
      const isDelegated = next !== undefined && line.includes('sidechain');
      const message = next && !(isDelegated && speaker === 'user') ? end() : undefined;
      if (next || !speaker) at = timeOf(SPECSTORY_TIME.exec(line)?.[0].replace(' ', 'T')) ?? at;
      if (next) [speaker, body] = [next === 'User' && !isDelegated ? 'user' : 'agent', ''];
      else if (speaker && body.length < MAX_MESSAGE) body += `\n${line}`;
      return message;
    },
  };
}

export const PARSERS = { 'Claude Code': claude, 'Codex': codex, 'SpecStory': specStory };
export type Format = keyof typeof PARSERS;
