import * as z from 'zod';
import { Exception } from '../gate/verdict';

/** An exception that holds in one session only. */
const SessionException = Exception.extend({
  anchor: z.string(),
  /** It closes when the goal changes. */
  task: z.boolean().optional(),
  /** It closes at the next prompt. */
  turn: z.boolean().optional(),
  /** An approved commit has been made. More may follow until the next change or prompt, as one request often takes several. */
  spent: z.boolean().optional(),
});
export type SessionException = z.infer<typeof SessionException>;

export const Session = z.object({
  /** The agent's name and its own id. */
  id: z.string(),
  agent: z.string(),
  project: z.string(),
  worktree: z.string(),
  startedAt: z.number(),
  lastAt: z.number(),
  ended: z.boolean().optional(),
  paused: z.boolean().optional(),
  resumedAt: z.number().optional(),
  turn: z.number(),
  /** A digest of the last prompt, to know it when it is delivered again. */
  lastPrompt: z.string().optional(),
  /** The end of the agent's last message, which "yes" and "it" refer to. */
  agentMessage: z.string().optional(),
  /** A digest of what the last whole brief covered. */
  told: z.string().optional(),
  /** Set while the agent may have lost the brief without our hearing: the tool calls left until it is told again. */
  retellIn: z.number().optional(),
  /** Texts that will come back as prompts, though the user did not type them. */
  echoes: z.array(z.object({ length: z.number(), digest: z.string() })).optional(),
  /** How often this turn's end has been held. */
  holds: z.number().optional(),
  /** The latest subagents' ids, which some agents give in place of the session's. */
  subagents: z.array(z.string()).optional(),
  exceptions: z.array(SessionException),
  /** The anchors that send nothing back for now, as the user may just have asked for what they forbid. */
  leeway: z.array(z.string()).optional(),
  /** The anchors whose one use the agent has had in this turn. */
  used: z.array(z.string()).optional(),
  /** The anchors whose subject the agent has brought up, while the user only asks about it. */
  raised: z.array(z.string()).optional(),
  /** Files that the agent made. */
  created: z.array(z.string()),
  /** Anchors that the agent has had a note about. */
  noted: z.array(z.string()),
  /** What the agent is to be told at its next hook. */
  notes: z.array(z.string()),
});
export type Session = z.infer<typeof Session>;

/** A session, or a worktree that has had none. */
export type Standpoint = Pick<Session, 'project' | 'worktree'> & Partial<Session>;
