import * as z from 'zod';
import { digest } from '../platform/text';
import { Reaction } from './reaction';

/** What makes two situations alike. */
export const Signature = z.object({
  request: z.enum(['feature', 'fix', 'refactor', 'test', 'docs', 'style', 'upkeep', 'other']),
  error: z.string().optional(),
  files: z.array(z.string()),
  symbols: z.array(z.string()),
  /** From a fixed vocabulary, or a package's name: `construct:ternary`, `dependency:axios`, `act:push`. */
  conventions: z.array(z.string()),
});
export type Signature = z.infer<typeof Signature>;

/** One decision, and how it turned out. */
export const Precedent = z.object({
  /** Derived from where it came from, so that reflecting, mining or importing again adds nothing. */
  id: z.string(),
  origin: z.enum(['session', 'history', 'bootstrap', 'borrowed']),
  /** Empty for one that is borrowed. */
  project: z.string(),
  /** Precedents of different tasks are independent evidence. */
  task: z.string(),
  at: z.number(),
  /** The commit's author, or the lender's name. Absent for the user's own. */
  by: z.string().optional(),
  signature: Signature,
  /** The plausible readings, and the one taken. */
  readings: z.array(z.string()),
  taken: z.string(),
  resolvedBy: z.enum(['agent', 'user', 'precedent', 'borrowed', 'judge']),
  reversibility: z.enum(['reversible', 'costly']),
  outcome: z.enum(['good', 'bad', 'unknown']),
  /** How much the outcome says, from 0 to 1, before it decays with age. */
  weight: z.number(),
  /** What the user did instead. */
  fix: z.object({ from: z.string(), to: z.string() }).optional(),
  /** `irreducible`: the user could not have said it before seeing the work, so it is not held against the agent. */
  intervention: z.enum(['preventable', 'irreducible']).optional(),
  /** The user saw the work, and we had passed it with confidence. */
  reviewed: z.boolean().optional(),
  confident: z.boolean().optional(),
  /** The start of the request, its turn, and what the agent asked, where the user answered. */
  request: z.string().optional(),
  turn: z.number().optional(),
  question: z.string().optional(),
  /** What the user said in rejecting it. */
  words: z.string().optional(),
  /** What labelled it. Absent where only the session's outcome did. */
  reaction: Reaction.shape.kind.optional(),
  /** The conventions that the user took out, where that is known. The others stayed. */
  blamed: z.array(z.string()).optional(),
});
export type Precedent = z.infer<typeof Precedent>;

const IN_PROJECT = /@[\da-f]{8}$/;

/** What commits teach is one lesson in every clone. Its key is the same in all of them, and each keeps it under an id of its own. */
export const keyOf = (id: string): string => id.replace(IN_PROJECT, '');
export const idIn = (project: string, key: string): string => `${keyOf(key)}@${digest(project).slice(0, 8)}`;

const HALF_LIFE_MS = 90 * 24 * 3600_000;

/** Its weight after decay. */
export const weightAt = ({ weight, at }: Precedent, now: number): number => weight * 0.5 ** (Math.max(0, now - at) / HALF_LIFE_MS);

/** Rejected, in a way that is held against the agent. */
export const isRejected = ({ outcome, intervention }: Precedent): boolean => outcome === 'bad' && intervention !== 'irreducible';

/** The user spoke to this very decision, which silence and a session's outcome do not. */
export const isExplicit = ({ outcome, weight, origin, reaction }: Precedent): boolean =>
  outcome !== 'unknown' && weight > 0 && (origin !== 'session' || (reaction ? reaction !== 'silent' : weight >= 0.5));

export const isOwn = ({ origin, by }: Precedent): boolean => origin !== 'borrowed' && by === undefined;
