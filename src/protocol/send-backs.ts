import * as z from 'zod';

export const Outcome = z.enum(['endorsed', 'fought', 'allowed-once', 'wrong']);
export type Outcome = z.infer<typeof Outcome>;

export interface Precision {
  sendBacks: number;
  /** The agent redid the work and the user let the send-back stand. */
  endorsed: number;
  fought: number;
  allowedOnce: number;
  wrong: number;
  /** Recorded in shadow mode, and not part of the other counts. */
  shadowed: number;
}

export interface SendBackView {
  id: string;
  at: number;
  anchor: string;
  quote: string;
  /** What the agent tried: `Write src/api.ts`, or the command. */
  tried: string;
  /** Why it was rejected, as a clause that follows "This": `imports axios`. */
  problem: string;
  redo: string;
  path?: string;
  line?: number;
  /** Unified hunks without a file header; empty for a command. */
  diff: string;
  shadow: boolean;
  outcome?: Outcome;
}
