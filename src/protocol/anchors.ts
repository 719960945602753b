import * as z from 'zod';
import type { Precision } from './send-backs';

/** Intent that is still forming. None of it is a rule. */
export const FormingRole = z.enum(['success', 'failure', 'tradeoff', 'unknown', 'feedback', 'disagreement']);
export type FormingRole = z.infer<typeof FormingRole>;

export const Role = z.enum(['goal', 'constraint', 'preference', 'decision', 'avoid', 'todo', ...FormingRole.options]);
export type Role = z.infer<typeof Role>;

/** What stays open until it is answered. An agent may raise one too. */
export const Concern = Role.extract(['unknown', 'disagreement']);

export const Status = z.enum(['stated', 'confirmed', 'inferred', 'evidence', 'borrowed', 'disputed', 'stale', 'superseded', 'done']);
export type Status = z.infer<typeof Status>;

/** How an anchor is known. An `unknown` has no answer yet, and what is `disputed` has two. */
export type Standing = 'stated' | 'inferred' | 'observed' | 'unknown' | 'disputed';

export const Scope = z.enum(['session', 'project', 'global']);
export type Scope = z.infer<typeof Scope>;

/** `hold` lasts until the user says to go on: "not yet". */
export const Lifetime = z.enum(['turn', 'hold', 'session', 'always']);
export type Lifetime = z.infer<typeof Lifetime>;

export const Source = z.object({
  kind: z.enum(['prompt', 'answer', 'plan', 'editor', 'rules-file', 'observed', 'built-in', 'agent', 'imported']),
  at: z.number(),
  /** The title of the agent that proposed it, or of the program whose log held it. */
  agent: z.string().optional(),
  /** The log that it was imported from. */
  log: z.string().optional(),
  turn: z.number().optional(),
  /** A rules file, relative to the worktree. */
  file: z.string().optional(),
  line: z.number().optional(),
});
export type Source = z.infer<typeof Source>;

export interface AnchorView {
  id: string;
  role: Role;
  statement: string;
  quote: string;
  status: Status;
  standing: Standing;
  lastConfirmed: number;
  scope: Scope;
  lifetime: Lifetime;
  source: Source;
  /** It can send an action back; otherwise it only steers. */
  enforced: boolean;
  /** A model's verdict on it can send an action back. */
  judged: boolean;
  /** Why one that has checks does not block: "overruled twice", "disputed". */
  whySteering?: string;
  /** Why no anchor sends anything back just now, as a clause: "the mode is shadow". */
  inactive?: string;
  /** It may be no rule at all, and is only kept for the agent. */
  inPassing: boolean;
  pinned: boolean;
  /** The user's words for each exception. */
  exceptions: string[];
  /** What cleared a todo. */
  evidence?: string;
  /** The statements it replaced, newest first. */
  history: string[];
  precision: Precision;
}

const text = z.string().trim().min(1, 'The text is empty.').max(2000, 'An anchor holds at most 2,000 characters.');

/** What the user does to anchors and send-backs. */
export const Change = z.discriminatedUnion('op', [
  z.object({ op: z.literal('add'), text, scope: Scope }),
  z.object({ op: z.literal('edit'), id: z.string(), text }),
  z.object({ op: z.enum(['remove', 'pin', 'unpin', 'promote', 'demote', 'confirm', 'allow-once', 'wrong-rule']), id: z.string() }),
  z.object({ op: z.literal('undo') }),
]);
export type Change = z.infer<typeof Change>;
