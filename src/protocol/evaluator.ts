import * as z from 'zod';
import { Where } from './where';

export * from './evaluator-limits';

/** What is evaluated: a URL, a command line or a file. Only the user names it. */
export const Target = z.object({ kind: z.enum(['page', 'api', 'command', 'text']), value: z.string().min(1).max(4000) });
export type Target = z.infer<typeof Target>;

export const Criterion = z.enum(['completeness', 'interaction', 'edge-cases', 'design', 'craft']);
export type Criterion = z.infer<typeof Criterion>;

/** A weight or a mark for each criterion. */
export const Rubric = z.record(Criterion, z.number().min(0).max(100));
export type Rubric = z.infer<typeof Rubric>;

export const Spec = z.object({
  version: z.number(),
  /** The file that it was read from, and what that says besides its requirements. */
  file: z.string().optional(),
  background: z.string().optional(),
  requirements: z.array(z.object({ text: z.string(), constraint: z.boolean().optional() })),
});
export type Spec = z.infer<typeof Spec>;

const RequirementResult = z.object({
  requirement: z.string(),
  result: z.enum(['pass', 'fail', 'unverified']),
  /** What was done, and words that were then observed. */
  evidence: z.object({ did: z.string(), saw: z.string() }).optional(),
  note: z.string(),
});
export type RequirementResult = z.infer<typeof RequirementResult>;

export const Round = z.object({
  at: z.number(),
  score: z.number(),
  /** Whether the judge had passed its calibration. */
  trusted: z.boolean(),
  marks: Rubric,
  results: z.array(RequirementResult),
  advice: z.array(z.string()),
  /** Relative to the folder of screenshots. */
  screenshots: z.array(z.object({ file: z.string(), did: z.string() })),
});
export type Round = z.infer<typeof Round>;

const Ending = z.enum(['passed', 'rounds', 'cap', 'prompt', 'stopped', 'untrusted', 'unheard', 'failed']);
export type Ending = z.infer<typeof Ending>;

export const Evaluation = z.object({
  id: z.string(),
  worktree: z.string(),
  session: z.string().optional(),
  at: z.number(),
  target: Target,
  /** Where a command runs, and for how long at most. */
  folder: z.string(),
  seconds: z.number(),
  spec: Spec,
  rubric: Rubric,
  rounds: z.array(Round),
  /** `turn` is the last that the loop may hold, and `told` the number of rounds whose feedback the agent has had. */
  loop: z.object({ turn: z.number(), told: z.number(), ended: Ending.optional() }).optional(),
  calibration: z.array(z.object({ worth: z.number(), score: z.number() })).optional(),
  problem: z.string().optional(),
});
export type Evaluation = z.infer<typeof Evaluation>;

/** `doing` is set while it is at work. */
export type EvaluatorView = Evaluation & { doing?: string };

/** What is left out stays as it was in the worktree's last evaluation, except for `spec` beside a new target, and `loop`. */
export const EvaluationOrder = z.object({
  target: Target.optional(),
  spec: z.string().optional(),
  weights: z.partialRecord(Criterion, z.number().min(0).max(100)).optional(),
  seconds: z.number().min(1).max(300).optional(),
  loop: z.boolean().optional(),
  recalibrate: z.boolean().optional(),
});
export type EvaluationOrder = z.infer<typeof EvaluationOrder>;

export const EvaluatorRequests = {
  evaluatorStep: Where.extend({
    step: z.discriminatedUnion('op', [EvaluationOrder.extend({ op: z.literal('start') }), z.object({ op: z.enum(['stop', 'erase']) })]),
  }),
  /** With `wait`, it is answered when the work is over, or after some seconds. */
  evaluation: Where.extend({ wait: z.boolean().optional() }),
  /** The one request that is meant for an agent. It always waits. */
  feedback: Where,
};

export interface EvaluatorAnswers {
  evaluatorStep: { done: string };
  evaluation: EvaluatorView | null;
  feedback: { running: boolean; text: string };
}
