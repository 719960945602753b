import * as z from 'zod';
import { Where } from './where';

/** What became of the defects that an agent reported in one turn. */
export const SecondCheck = z.object({
  id: z.string(),
  project: z.string(),
  session: z.string(),
  at: z.number(),
  /** The agent's verdict. One is `unchecked` when its material could not be had, or no model answered. */
  findings: z.array(z.object({ claim: z.string(), status: z.enum(['confirmed', 'unconfirmed', 'unchecked']) })),
  /** The independent pass's verdict, and the role of the model that gave it. */
  second: z.object({ role: z.string(), defects: z.array(z.object({ file: z.string(), line: z.string(), problem: z.string() })) }).optional(),
  /** Why some are unchecked. */
  why: z.string().optional(),
  /** A note was left for the agent. */
  noted: z.boolean(),
});
export type SecondCheck = z.infer<typeof SecondCheck>;

export const FindingsRequests = { findings: Where };

export interface FindingsAnswers {
  /** Latest first. */
  findings: SecondCheck[];
}
