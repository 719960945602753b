import * as z from 'zod';
import { Where } from './where';

export interface PrecedentView {
  id: string;
  at: number;
  origin: string;
  by?: string;
  /** The request, or the agent's question. */
  about?: string;
  taken: string;
  /** The user's reaction, or else `good`, `bad` or `unknown`. */
  result: string;
  irreducible: boolean;
  conventions: string[];
  fix?: { from: string; to: string };
}

export interface HabitView {
  /** Such as `construct:print` or `dependency:axios`. */
  convention: string;
  id: string;
  statement: string;
  scope: 'project' | 'global';
  /** Once confirmed it has a check, and so sends changes back. */
  checked: boolean;
  /** Tasks in which it was rejected, and in which it stayed. */
  rejected: number;
  kept: number;
  evidence: PrecedentView[];
}

/** A decision that was hard to take back, and passed. */
export const Flag = z.object({ id: z.string(), project: z.string(), at: z.number(), what: z.string(), cost: z.string(), assumed: z.string() });
export type Flag = z.infer<typeof Flag>;

/** Of the decisions that passed with confidence. */
interface Rate {
  reviewed: number;
  overridden: number;
}

export interface Proof extends Rate {
  weeks: ({ start: number } & Rate)[];
  /** Turns in which the user stepped in. */
  preventable: number;
  irreducible: number;
  /** Situations that came up in several tasks, and those of them that always ended alike. */
  recurring: number;
  consistent: number;
}

export interface TasteView {
  proposals: HabitView[];
  flagged: Flag[];
  /** Those with an outcome first, and then the latest. `total` counts all. */
  precedents: PrecedentView[];
  total: number;
  proof: Proof;
}

/** `confirm` and `dismiss` take a habit, `clear` a flag, and `erase` a precedent. */
export const TasteStep = z.object({ op: z.enum(['confirm', 'dismiss', 'clear', 'erase']), id: z.string() });
export type TasteStep = z.infer<typeof TasteStep>;

export const TasteRequests = {
  taste: Where.extend({ all: z.boolean().optional() }),
  settleTaste: Where.extend({ step: TasteStep }),
  /** Every session in the log, of every project. */
  reflect: Where,
};

export interface TasteAnswers {
  taste: TasteView;
  settleTaste: { done: string };
  reflect: { sessions: number; precedents: number; changed: number };
}
