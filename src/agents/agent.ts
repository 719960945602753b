import type { Action } from '../gate/action';
import type { Home } from '../platform/home';

/** One hook call, in no agent's dialect. */
export type AgentEvent = { session: string; cwd: string; subagent?: string } & (
  | { kind: 'session-start'; reason: string }
  | { kind: 'prompt'; text: string; id?: string }
  /** The user answered the agent's questions, or approved its plan, through a tool. */
  | { kind: 'answers'; answers: { question: string; answer: string }[] }
  | { kind: 'plan'; text: string }
  | { kind: 'before-tool'; tool: string; call: string; action: Action }
  | { kind: 'after-tool'; tool: string; call: string; action: Action; failed: boolean; interrupted: boolean; output: string }
  | { kind: 'subagent-start' }
  | { kind: 'compaction' }
  | { kind: 'stop'; message: string }
  | { kind: 'session-end' }
);

/** There is no way to say "allow", which would skip the agent's own permission prompt. */
export interface Reply {
  sendBack?: string;
  /** For the agent; it blocks nothing. */
  context?: string;
  /** For the user's eyes. */
  notice?: string;
}

export interface Agent {
  name: string;
  title: string;
  /** Globs of the rules files that it reads by itself. */
  reads: string[];
  /** The user-level file that holds our hooks. */
  settingsFile(): string;
  found(): boolean;
  installed(home: Home): boolean;
  /** What in its own settings keeps it from running hooks that are installed. */
  obstacle(home: Home): string | undefined;
  install(home: Home): void;
  /** Returns whether there was anything to remove. */
  uninstall(home: Home): boolean;
  /** `undefined` for an event that is not ours to handle. Throws on one that cannot be read. */
  parse(payload: unknown): { event: AgentEvent; reply: (reply: Reply) => unknown } | undefined;
}
