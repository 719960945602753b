import * as z from 'zod';
import { Where } from './where';

export const HistoryRequests = {
  /** All that history teaches, in place of what it taught before; or some more of the user's answers. */
  keepLessons: Where.extend({ origin: z.enum(['history', 'bootstrap']), precedents: z.array(z.unknown()).max(1000) }),
  bootstrapped: Where,
};

export interface HistoryAnswers {
  keepLessons: { precedents: number; added: number; removed: number };
  /** The outcome of each answer, by its precedent's id. */
  bootstrapped: Record<string, string>;
}
