import * as z from 'zod';
import type { AnchorView } from './anchors';
import { Where } from './where';

export type ReviewReason = 'conflict' | 'disputed' | 'stale' | 'imported';

export interface ReviewItem {
  anchor: AnchorView;
  why: ReviewReason;
  /** What it conflicts with. Keeping one drops the other. */
  rival?: AnchorView;
}

export interface FormingView {
  /** The first of those that wait. */
  review: ReviewItem[];
  waiting: number;
}

export const FormingStep = z.discriminatedUnion('op', [
  z.object({ op: z.enum(['keep', 'drop']), id: z.string() }),
  z.object({ op: z.literal('answer'), id: z.string(), text: z.string().trim().min(1, 'The answer is empty.').max(300, 'An answer holds at most 300 characters.') }),
]);
export type FormingStep = z.infer<typeof FormingStep>;

/** A rule in an old conversation. `key` is equal for two that say the same. */
export const PastRule = z.object({
  key: z.string(),
  statement: z.string().max(2000),
  /** The format of its log, and the file. */
  from: z.string(),
  log: z.string(),
  at: z.number(),
  turn: z.number(),
});
export type PastRule = z.infer<typeof PastRule>;

export const MAX_IMPORTED = 200;

export const FormingRequests = {
  formingStep: Where.extend({ step: FormingStep }),
  review: Where,
  handoff: Where,
  /** Which of these are new here, by their keys. */
  previewImport: Where.extend({ findings: z.array(PastRule) }),
  keepImported: Where.extend({ findings: z.array(PastRule).max(MAX_IMPORTED) }),
};

export interface FormingAnswers {
  formingStep: { done: string };
  review: ReviewItem[];
  handoff: string;
  previewImport: string[];
  keepImported: { added: number };
}
