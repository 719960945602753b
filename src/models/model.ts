import type * as z from 'zod';
import type { ModelRole, ModelUse } from '../protocol';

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

/** The models as the rest of the product sees them. */
export interface Asker {
  /** In `observe`, models are asked and their answers logged, and nothing comes of them. */
  readonly use: ModelUse;
  /** One is set up, whatever its state. */
  has(role: ModelRole): boolean;
  /** One is set up, switched on, within the budget and not backing off. It costs a hook next to nothing. */
  ready(role: ModelRole): boolean;
  /** Its word may block: a judge that has not failed `calibrate`, or a local model that has passed. */
  trusted(role: ModelRole): boolean;
  /** Never rejects. `undefined` after a fault, which the status then names. */
  ask<T>(role: ModelRole, question: Question<T>): Promise<T | undefined>;
}
