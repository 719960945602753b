// Reads what developers typed to coding agents, from public repositories that publish their conversations.
// Labels are keyed by a prompt's id, so a change to how prompts are read needs new labels.
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { type Format, type Message, NOT_TYPED, type Parser, PARSERS } from '../../src/intent/forming/logs';

export interface Prompt {
  /** The first 12 hex digits of the text's SHA-256. */
  id: string;
  /** Tune on `develop`; only measure on `report`. */
  half: 'develop' | 'report';
  text: string;
  /** The end of the agent's previous message, or '' when there is none. */
  agentMessage: string;
}

const MAX_PROMPT_LENGTH = 4000;
const AGENT_MESSAGE_LENGTH = 1500;
const CHECKPOINT_BRANCH = 'entire/checkpoints/v1';
const AIDER_HISTORY = '.aider.input.history';

export function readPrompts(repository: string): Prompt[] {
  const prompts = new Map<string, Prompt>();
  for (const conversation of readConversations(repository)) {
    let agentMessage = '';
    for (const { speaker, text } of conversation.filter((message) => message.text)) {
      if (speaker === 'agent') {
        agentMessage = text.slice(-AGENT_MESSAGE_LENGTH);
      } else if (text.length <= MAX_PROMPT_LENGTH && !NOT_TYPED.test(text)) {
        const id = createHash('sha256').update(text).digest('hex').slice(0, 12);
        const half = parseInt(id.slice(-1), 16) % 2 === 0 ? 'develop' : 'report';
        if (!prompts.has(id)) prompts.set(id, { id, half, text, agentMessage });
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
  yield typedToAider(gitDir).map((text) => ({ speaker: 'user', text }));
}

/** Aider keeps a history of what was typed, without the agent's side. */
function typedToAider(gitDir: string): string[] {
  // Most who commit that history delete it later.
  const revision = git(gitDir, ['log', '-1', '--format=%H', '--diff-filter=AM', 'HEAD', '--', AIDER_HISTORY]).trim();
  const history = revision ? git(gitDir, ['cat-file', '--batch'], `${revision}:${AIDER_HISTORY}\n`).replaceAll('\r', '') : '';
  return history.split(/^# \d{4}-.*$/m).slice(1)
    .map((entry) => entry.replace(/^\+/gm, '').trim().replace(/^\/(ask|code|architect)\s+/, '')).filter((text) => !/^[/!]/.test(text));
}

/** Yields the matching files in git's order, leaving out those that a partial copy lacks. */
function* readFiles(gitDir: string, revision: string, pattern: RegExp): Generator<string> {
  const names = git(gitDir, ['ls-tree', '-r', '-z', '--name-only', revision]).split('\0');
  for (const name of names.filter((name) => pattern.test(name))) {
    // A batch answers with a header line and the content, or with the header alone for a missing file.
    const answer = git(gitDir, ['cat-file', '--batch'], `${revision}:${name}\n`);
    const content = answer.slice(answer.indexOf('\n') + 1);
    if (content) yield content;
  }
}

function git(gitDir: string, args: string[], input = ''): string {
  return execFileSync('git', ['-C', gitDir, ...args], { input, encoding: 'utf8', maxBuffer: 1 << 30, stdio: 'pipe' });
}
