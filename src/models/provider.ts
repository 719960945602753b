import type { Prompt } from '../protocol';

interface Tokens {
  input: number;
  output: number;
}

export interface Reply {
  text: string;
  /** Estimated where a provider does not count them. */
  tokens?: Tokens;
}

/** Makes one call, and gives it up when `signal` aborts. */
export type Provider = (prompt: Prompt, signal: AbortSignal) => Promise<Reply>;

/** Long enough to load a local model and let it think. Callers have deadlines of their own. */
export const PATIENCE_MS = 120_000;
export const MAX_REPLY_BYTES = 1_000_000;

/**
 * The message is a clause that follows the model's name: "refused the key (401)".
 * `question`: the next one may well succeed. `service`: it is likely to pass with time. `setup`: the user must mend it.
 */
export class Fault extends Error {
  constructor(readonly kind: 'question' | 'service' | 'setup', clause: string, readonly retryAfterMs?: number) {
    super(clause);
  }
}

export class TooLong extends Fault {
  constructor() {
    super('question', `sent a reply of more than ${MAX_REPLY_BYTES / 1e6} MB`);
  }
}
