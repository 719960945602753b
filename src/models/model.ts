import type * as z from 'zod';
import type { ModelRole } from '../protocol';

export type { ModelRole };

/** One request to a model. It holds no history and no tools. */
export interface Question<T> {
  /** What the panel counts the call under. */
  purpose: string;
  /** Our own words only. */
  instructions: string;
  /** Everything from the user, an agent or a file. It is redacted, and sent as JSON. */
  data: unknown;
  answer: z.ZodType<T>;
}
