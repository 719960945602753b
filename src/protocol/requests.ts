import * as z from 'zod';
import { type AgentAnswers, AgentRequests } from './agent-tools';
import { Change } from './anchors';
import { type DryRunAnswers, DryRunRequests } from './dry-runs';
import { type EvaluatorAnswers, EvaluatorRequests } from './evaluator';
import { type FindingsAnswers, FindingsRequests } from './findings';
import { type FormingAnswers, FormingRequests } from './forming';
import { type HistoryAnswers, HistoryRequests } from './history';
import { type ModelAnswers, ModelRequests } from './models';
import { type PortableAnswers, PortableRequests } from './portable';
import { type ProfileAnswers, ProfileRequests } from './profile';
import { type ReactionsAnswers, ReactionsRequests } from './reactions';
import type { AgentView, Report, Snapshot } from './snapshot';
import { type TasteAnswers, TasteRequests } from './taste';
import { Where } from './where';

export const Identity = z.object({ pid: z.number(), host: z.enum(['window', 'headless']), version: z.string() });
export type Identity = z.infer<typeof Identity>;

export const Requests = {
  ...DryRunRequests,
  ...AgentRequests,
  ...ModelRequests,
  ...ReactionsRequests,
  ...TasteRequests,
  ...HistoryRequests,
  ...PortableRequests,
  ...ProfileRequests,
  ...FormingRequests,
  ...FindingsRequests,
  ...EvaluatorRequests,
  status: z.object({}),
  /** `successor` asks the monitor to give way, which it does only to a window or a newer version. */
  stop: z.object({ successor: Identity.optional() }),
  /** Settings or an agent's hooks changed on disk. */
  refresh: z.object({}),
  snapshot: Where,
  report: Where,
  change: Where.extend({ change: Change }),
  /** Ends the session of doctor's round trip, and writes the store. */
  examine: z.object({}),
};
export type Request<Name extends keyof typeof Requests> = z.infer<(typeof Requests)[Name]>;

export interface Answers extends DryRunAnswers, AgentAnswers, ModelAnswers, ReactionsAnswers, TasteAnswers, HistoryAnswers, PortableAnswers,
  ProfileAnswers, FormingAnswers, FindingsAnswers, EvaluatorAnswers {
  status: { monitor: Identity; problems: string[]; agents: AgentView[] };
  stop: { stopping: boolean };
  refresh: null;
  snapshot: Snapshot;
  report: Report;
  /** A sentence that says what was done. */
  change: { done: string };
  /** `unsaved` is why the store could not be written. */
  examine: Answers['status'] & { unsaved?: string };
}
