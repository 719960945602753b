// Samples what developers typed to coding agents, from public repositories that publish their conversations.
// labels.json is keyed by this sample's ids, so a change to how prompts are read or drawn needs new labels.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';

export interface Prompt {
  /** The first 12 hex digits of the text's SHA-256. */
  id: string;
  /** Tune on `develop`; only measure on `report`. */
  half: 'develop' | 'report';
  /** The git directory, as given. */
  repository: string;
  text: string;
  /** The end of the agent's previous message, or '' when there is none. */
  agentMessage: string;
}

interface Message {
  speaker: 'user' | 'agent';
  text: string;
}

/** One line of a Claude Code transcript. */
interface Entry {
  type?: string;
  isMeta?: boolean;
  isSidechain?: boolean;
  isCompactSummary?: boolean;
  message?: { content?: string | { type: string; text?: string }[] };
}

const SAMPLE_SIZE = 600;
const MAX_FILES_PER_REPOSITORY = 200;
const MAX_PROMPT_LENGTH = 4000;
const AGENT_MESSAGE_LENGTH = 1500;
const CHECKPOINT_BRANCH = 'entire/checkpoints/v1';
const NOT_TYPED =
  /^(<command-|<local-command|<bash-|<task-notification|<teammate-message|\[Request interrupted|This session is being continued from)/;
const SPECSTORY_SPEAKER = /^_\*\*(User|Agent|Assistant)\b.*\*\*_$/m;
const SPECSTORY_MARKUP = /<(think|tool-use|details)\b[\s\S]*?<\/\1>|^---$/gm;

/** Draws in hash order from each repository in turn, so that a small one's unused share goes to the others. A later `draw` takes the next ones. */
export function samplePrompts(gitDirs: string[], draw = 1): Prompt[] {
  const size = SAMPLE_SIZE * draw;
  const queues = gitDirs.map((gitDir) => readPrompts(gitDir).sort(byId));
  const sample = new Map<string, Prompt>();
  while (sample.size < size && queues.some((queue) => queue.length > 0)) {
    const round = queues.flatMap((queue) => queue.splice(0, 1)).sort(byId);
    for (const prompt of round) {
      if (sample.size < size && !sample.has(prompt.id)) sample.set(prompt.id, prompt);
    }
  }
  return [...sample.values()].slice(size - SAMPLE_SIZE).sort(byId);
}

function readPrompts(repository: string): Prompt[] {
  const prompts = new Map<string, Prompt>();
  for (const conversation of readConversations(repository)) {
    let agentMessage = '';
    for (const { speaker, text } of conversation.filter((message) => message.text)) {
      if (speaker === 'agent') {
        agentMessage = text.slice(-AGENT_MESSAGE_LENGTH);
      } else if (text.length <= MAX_PROMPT_LENGTH && !NOT_TYPED.test(text)) {
        const id = createHash('sha256').update(text).digest('hex').slice(0, 12);
        // The leading digits decide who is drawn, so the last one decides the half.
        const half = parseInt(id.slice(-1), 16) % 2 === 0 ? 'develop' : 'report';
        if (!prompts.has(id)) prompts.set(id, { id, half, repository, text, agentMessage });
      }
    }
  }
  return [...prompts.values()];
}

function* readConversations(gitDir: string): Generator<Message[]> {
  if (git(gitDir, ['branch', '--list', CHECKPOINT_BRANCH])) {
    for (const file of readFiles(gitDir, CHECKPOINT_BRANCH, /\/full\.jsonl$/)) yield parseTranscript(file);
  } else {
    for (const file of readFiles(gitDir, 'HEAD', /^\.specstory\/history\/.*\.md$/)) yield parseSpecStory(file);
  }
}

/** Yields the first matching files in git's order, leaving out those that a partial copy lacks. */
function* readFiles(gitDir: string, revision: string, pattern: RegExp): Generator<string> {
  const names = git(gitDir, ['ls-tree', '-r', '-z', '--name-only', revision]).split('\0');
  for (const name of names.filter((name) => pattern.test(name)).slice(0, MAX_FILES_PER_REPOSITORY)) {
    // A batch answers with a header line and the content, or with the header alone for a missing file.
    const answer = git(gitDir, ['cat-file', '--batch'], `${revision}:${name}\n`);
    const content = answer.slice(answer.indexOf('\n') + 1);
    if (content) yield content;
  }
}

function parseTranscript(jsonLines: string): Message[] {
  return jsonLines.split('\n').flatMap((line): Message[] => {
    const { type, isMeta, isSidechain, isCompactSummary, message } = parseEntry(line);
    if (isMeta || isSidechain || isCompactSummary || (type !== 'user' && type !== 'assistant')) return [];
    const content = message?.content ?? '';
    const blocks = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
    if (blocks.some((block) => block.type === 'tool_result')) return [];
    const texts = blocks.filter((block) => block.type === 'text').map((block) => block.text);
    return [{ speaker: type === 'user' ? 'user' : 'agent', text: texts.join('\n').trim() }];
  });
}

function parseEntry(line: string): Entry {
  try {
    return (JSON.parse(line) as Entry | null) ?? {};
  } catch {
    return {}; // blank, or cut short
  }
}

function parseSpecStory(markdown: string): Message[] {
  const [, ...parts] = markdown.replaceAll('\r\n', '\n').split(SPECSTORY_SPEAKER);
  const messages: Message[] = [];
  for (let index = 0; index < parts.length; index += 2) {
    const body = (parts[index + 1] ?? '').replace(/\n---\s*$/, '');
    if (parts[index] === 'User') messages.push({ speaker: 'user', text: body.trim() });
    else messages.push({ speaker: 'agent', text: body.replace(SPECSTORY_MARKUP, '').trim() });
  }
  return messages;
}

function byId(a: Prompt, b: Prompt): number {
  return Number(a.id > b.id) - Number(a.id < b.id);
}

function git(gitDir: string, args: string[], input = ''): string {
  return execFileSync('git', ['-C', gitDir, ...args], { input, encoding: 'utf8', maxBuffer: 1 << 30, stdio: 'pipe' });
}
