import * as z from 'zod';

export const ModelRole = z.enum(['local', 'judge']);
export type ModelRole = z.infer<typeof ModelRole>;

export const ModelUse = z.enum(['on', 'observe', 'off']);
export type ModelUse = z.infer<typeof ModelUse>;

export const Spending = z.object({ role: ModelRole, purpose: z.string(), calls: z.number(), tokens: z.number(), budgeted: z.number() });
export type Spending = z.infer<typeof Spending>;

/** It never holds a key. */
export interface ModelsView {
  use: ModelUse;
  /** Tokens a day. `budgeted` are those that count against it. */
  budget: number;
  models: { role: ModelRole; name: string; onThisMachine: boolean; budgeted: boolean; calibration?: 'passed' | 'failed' }[];
  today: Pick<Spending, 'calls' | 'tokens' | 'budgeted'>;
  /** Today's, by role and purpose. */
  spending: Spending[];
}

/** A question as it is sent. `data` is redacted JSON. `schema` is the answer's, for a provider that can enforce it; the instructions hold it too. */
export const Prompt = z.object({ instructions: z.string(), data: z.string(), schema: z.record(z.string(), z.unknown()) });
export type Prompt = z.infer<typeof Prompt>;

/** A question for one of the editor's models, which only a window can ask. */
export type Relayed = Prompt & { id: string; vendor: string; model: string };

/** `absent`: this window has no such model. */
export const RelayedReply = z.union([
  z.object({ text: z.string() }),
  z.object({ failed: z.enum(['absent', 'refused', 'too-long', 'other']), cause: z.string().optional() }),
]);
export type RelayedReply = z.infer<typeof RelayedReply>;

export const ModelRequests = {
  /** Asks a role's model one question that holds nothing of the user's. */
  testModel: z.object({ role: ModelRole }),
  /** A question of the calibration suite. The answer is the model's text. */
  calibrate: z.object({ role: ModelRole, prompt: Prompt }),
  /** A window's answer. */
  relayed: z.object({ id: z.string(), reply: RelayedReply }),
};

export interface ModelAnswers {
  testModel: { works: boolean; said: string };
  calibrate: string;
  relayed: null;
}
