import * as z from 'zod';
import { Where } from './where';

export const ProfileContext = z.enum(['code', 'explanations', 'reports', 'writing']);
export type ProfileContext = z.infer<typeof ProfileContext>;

export const EvidenceKind = z.enum(['request', 'correction', 'approval']);
export type EvidenceKind = z.infer<typeof EvidenceKind>;

export type Dimension = 'length' | 'structure' | 'depth' | 'order' | 'autonomy' | 'tests' | 'citations';
export type Stage = 'candidate' | 'emerging' | 'established';

export const SavedWords = z.string().trim().min(1, 'The text is empty.').max(500, 'A profile item holds at most 500 characters.');

export interface ProfileItem {
  id: string;
  statement: string;
  stage: Stage;
  /** Absent for saved words that fit none. */
  dimension?: Dimension;
  /** Absent where it holds in all. */
  context?: ProfileContext;
  pinned: boolean;
  /** When the user saved these words. */
  savedAt?: number;
  /** The saved or pinned item that it contradicts. */
  yieldsTo?: string;
  /** Agents are told of it now. */
  told: boolean;
  /** Newest first. `session` is a digest. */
  evidence: { session: string; kind: EvidenceKind; context?: ProfileContext; at: number }[];
}

export interface ProfileView {
  applied: boolean;
  paused: boolean;
  items: ProfileItem[];
  report: ProfileReport;
}

export const ProfileStep = z.discriminatedUnion('op', [
  z.object({ op: z.literal('apply'), on: z.boolean() }),
  z.object({ op: z.enum(['pause', 'resume']) }),
  z.object({ op: z.literal('remember'), text: z.string() }),
  z.object({ op: z.literal('correct'), id: z.string(), text: z.string() }),
  z.object({ op: z.enum(['pin', 'unpin', 'forget', 'purge']), id: z.string() }),
]);
export type ProfileStep = z.infer<typeof ProfileStep>;

export const ProfileRequests = {
  profile: Where,
  profileStep: Where.extend({ step: ProfileStep }),
};

export interface ProfileAnswers {
  profile: ProfileView;
  profileStep: { done: string };
}

/** A project's turns, and those in which the user had to repeat a wish: while agents were told nothing, and while the profile was applied. */
export type ProfileReport = Record<'before' | 'after', { turns: number; repeated: number }>;
