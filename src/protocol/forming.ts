import * as z from 'zod';
import { Where } from './where';

export type FormingView = Record<never, never>;

export const FormingRequests = {
  formingStep: Where.extend({ step: z.never() }),
};

export interface FormingAnswers {
  formingStep: { done: string };
}
