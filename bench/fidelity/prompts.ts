// Samples what developers typed to coding agents, from public repositories that publish their conversations.
// labels.json is keyed by this sample's ids, so a change to how prompts are read or drawn needs new labels.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { type Format, type Message, NOT_TYPED, type Parser, PARSERS } from '../../src/intent/forming/logs';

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

const SAMPLE_SIZE = 600;
const MAX_FILES_PER_REPOSITORY = 200;
const MAX_PROMPT_LENGTH = 4000;
const AGENT_MESSAGE_LENGTH = 1500;
const CHECKPOINT_BRANCH = 'entire/checkpoints/v1';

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

export function readPrompts(repository: string): Prompt[] {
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

/** A repository's conversations, each as its format and its lines. */
export function* readLogs(gitDir: string): Generator<{ format: Format; lines: string[] }> {
  const [format, files]: [Format, Iterable<string>] = git(gitDir, ['branch', '--list', CHECKPOINT_BRANCH])
    ? ['Claude Code', readFiles(gitDir, CHECKPOINT_BRANCH, /\/full\.jsonl$/)]
    : ['SpecStory', readFiles(gitDir, 'HEAD', /^\.specstory\/history\/.*\.md$/)];
  for (const file of files) yield { format, lines: file.split(/\r?\n/) };
}

/** Nothing, for a line that was cut short. */
export function messagesAt(parser: Parser, line: string): Message[] {
  try {
    return [parser.line(line) ?? []].flat();
  } catch {
    return [];
  }
}

function* readConversations(gitDir: string): Generator<Message[]> {
  for (const { format, lines } of readLogs(gitDir)) {
    const parser = PARSERS[format]();
    yield [...lines.flatMap((line) => messagesAt(parser, line)), ...[parser.end?.() ?? []].flat()];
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

function byId(a: Prompt, b: Prompt): number {
  return Number(a.id > b.id) - Number(a.id < b.id);
}

function git(gitDir: string, args: string[], input = ''): string {
  return execFileSync('git', ['-C', gitDir, ...args], { input, encoding: 'utf8', maxBuffer: 1 << 30, stdio: 'pipe' });
}
