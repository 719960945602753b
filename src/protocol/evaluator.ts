import * as z from 'zod';
import { Where } from './where';

export type EvaluatorView = Record<never, never>;

export const EvaluatorRequests = {
  evaluatorStep: Where.extend({ step: z.never() }),
};

export interface EvaluatorAnswers {
  evaluatorStep: { done: string };
}
