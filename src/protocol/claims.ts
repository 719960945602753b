import * as z from 'zod';

/** Somebody's words, and what was seen that does not bear them out. */
export const HoldReason = z.object({ by: z.enum(['agent', 'user']), words: z.string(), fact: z.string() });
export type HoldReason = z.infer<typeof HoldReason>;

export interface HoldView {
  at: number;
  shadow: boolean;
  reasons: HoldReason[];
}

/** Of one session, newest first. */
export interface ReviewView {
  holds: HoldView[];
  /** Findings that a second check did not confirm. `noted`: the agent is told. */
  unconfirmed: { at: number; claim: string; noted: boolean }[];
}

/** Every value is a count, or a duration in milliseconds. */
export interface ClaimsReport {
  /** Ends of turns that were held, and that would have been in shadow mode. */
  holds: number;
  shadowHolds: number;
  /** The holds that had each reason. One may have several. */
  reasons: { claim: number; due: number; judge: number };
  /** Failures that were still red at the end of a turn. */
  failures: { red: number; overdue: number; green: number; medianToGreenMs: number; longestToGreenMs: number };
}
