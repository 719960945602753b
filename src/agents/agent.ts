import type { Action } from '../gate/action';
import type { Home } from '../platform/home';

/** How a tool call ended. */
export interface Result {
  failed: boolean;
  interrupted: boolean;
  output: string;
  /** A command's exit code, where the agent tells it. */
  exit?: number;
}

/** One hook call, in no agent's dialect. `session` may be the id of a subagent whose start has been seen. */
export type AgentEvent = { session: string; cwd: string; subagent?: string } & (
  | { kind: 'session-start'; reason: string }
  | { kind: 'prompt'; text: string; id?: string }
  /** The user answered the agent's questions, or approved its plan, through a tool. */
  | { kind: 'answers'; answers: { question: string; answer: string }[] }
  | { kind: 'plan'; text: string }
  /** `call` pairs the two. `within` is an earlier call that this one carries out. */
  | { kind: 'before-tool'; tool: string; call: string; action: Action; within?: string }
  | ({ kind: 'after-tool'; tool: string; call: string; action: Action } & Result)
  /** A tool that changes nothing has run, which is a chance to tell the agent something. */
  | { kind: 'step' }
  /** The agent is about to ask its model. What it is told now lasts for that request alone. */
  | { kind: 'request' }
  /** `task` is given where it may come back as a prompt that nothing tells from the user's. */
  | { kind: 'subagent-start'; task?: string }
  | { kind: 'compaction' }
  /** What the agent said, from one whose stop does not bring it. */
  | { kind: 'message'; message: string }
  /** `continued`: the turn had been held before. */
  | { kind: 'stop'; message: string; continued: boolean }
  | { kind: 'session-end' }
);

/** There is no way to say "allow", which would skip the agent's own permission prompt. */
export interface Reply {
  sendBack?: string;
  /** For the agent; it blocks nothing. */
  context?: string;
  /** For the user's eyes. */
  notice?: string;
  /** The prompt was a command to us, and the agent has no need of it. */
  answered?: boolean;
  /** On a stop: holds the end of the turn, and the agent goes on with this text. */
  hold?: string;
}

/** What a stop can tell of the prompts around it, where a hook's reason for holding a turn comes back as one. */
export interface Sequel {
  /** Whether the next prompt is such a reason. */
  heldWith?: (prompt: string) => Promise<boolean>;
  /** The user's prompt that began the turn. */
  began?: string;
  /** How often hooks have sent the agent on. */
  followUps?: number;
}

/** An event as it arrived, and the way back. */
export interface Delivery {
  event: AgentEvent;
  /** Whether `Reply.context` reaches the agent from here. `maybe`: the agent does not wait for it. */
  carries: boolean | 'maybe';
  /** An id or a time that the agent gives to no other event of the same content. */
  stamp?: string;
  /** Fetches the message of a stop that came without one. */
  lastMessage?: () => Promise<string>;
  sequel?: Sequel;
  reply: (reply: Reply) => unknown;
}

/** `trusted` is `undefined` where it cannot be told. `fix` says exactly what the user has to do. */
interface Trust {
  trusted: boolean | undefined;
  fix?: string;
}

export interface Agent {
  name: string;
  title: string;
  /** Globs of the rules files that it reads by itself. */
  reads: string[];
  /**
   * How we learn that it has lost the brief: a session start follows (`signalled`), we hear only that it soon will (`announced`),
   * we hear nothing (`silent`), or it never does, as the brief goes with each request (`harmless`).
   */
  compaction: 'signalled' | 'announced' | 'silent' | 'harmless';
  /** `cap` is how many holds in a row it obeys. `echoed`: the text of a hold comes back as a prompt. */
  holds: { cap: number; echoed: boolean };
  /** Its user-level folder. */
  folder(): string;
  /** The user-level file that holds our hooks. */
  settingsFile(): string;
  found(): boolean;
  installed(home: Home): boolean;
  /** What in its own settings keeps it from running hooks that are installed. */
  obstacle(home: Home): string | undefined;
  /** Whether the user has let it run our hooks in `folder`, by default the current one. Only they can. */
  trust(home: Home, folder?: string): Trust;
  install(home: Home): void;
  /** Returns whether there was anything to remove. */
  uninstall(home: Home): boolean;
  /** Whether a payload bears its marks. Agents run each other's hooks, so the entry that was called proves nothing. */
  recognizes(payload: Record<string, unknown>): boolean;
  /** `undefined` for an event that is not ours to handle. Throws on one that cannot be read. */
  parse(payload: unknown): Delivery | undefined;
}
