import * as z from 'zod';
import type { AnchorView } from './anchors';
import type { ClaimsReport, ReviewView } from './claims';
import type { EvaluatorView } from './evaluator';
import type { FormingView } from './forming';
import type { ModelsView, Relayed } from './models';
import type { ProfileReport, ProfileView } from './profile';
import type { Precision, SendBackView } from './send-backs';
import type { Proof, TasteView } from './taste';
import { Where } from './where';

export const Mode = z.enum(['enforce', 'shadow', 'off']);
export type Mode = z.infer<typeof Mode>;

export interface SessionView {
  id: string;
  agent: string;
  /** Its goal, for a picker. */
  title: string;
  startedAt: number;
  lastAt: number;
  ended: boolean;
}

export interface AgentView {
  name: string;
  title: string;
  /** Our hooks are in its settings. */
  installed: boolean;
  /** It counts as connected only once it has sent an event. */
  lastEventAt?: number;
}

/** All that a window shows. */
export interface Snapshot {
  mode: Mode;
  /** What switched this folder off, if anything did. */
  offBy?: 'user' | 'file';
  /** Recent faults, each a sentence. Empty when healthy. */
  problems: string[];
  /** Why some of this worktree's rules files cannot be read. */
  unread?: string[];
  agents: AgentView[];
  /** Until there is a session: what the user must do before agents run our hooks here, each a sentence. */
  trustSteps: string[];
  worktree: string;
  /** This project's recent sessions, latest first. */
  sessions: SessionView[];
  session?: string;
  /** Those in force here, the session's cleared todos, and what agents have proposed. */
  anchors: AnchorView[];
  /** Project and global distills and rules-file anchors, stale ones too. */
  memory: AnchorView[];
  /** The session's, newest first. */
  sendBacks: SendBackView[];
  /** Over the project. */
  precision: Precision;
  /** What `undo` would take back. */
  undo?: string;
  /** Absent when no model is set. */
  models?: ModelsView;
  /** Absent until it has first been worked out. */
  taste?: TasteView;
  profile?: ProfileView;
  forming?: FormingView;
  review?: ReviewView;
  evaluator?: EvaluatorView;
}

export interface Report extends Precision {
  anchors: ({ id: string; quote: string } & Precision)[];
  /** How many of each kind. */
  reactions: Record<string, number>;
  proof: Proof;
  profile: ProfileReport;
  claims: ClaimsReport;
  /** Over all projects. Absent when no model is set. */
  models?: ModelsView;
}

/** A window that can ask the editor's models gives its id. */
export const Watch = Where.extend({ window: z.string().optional() });
export type Watch = z.infer<typeof Watch>;

/** The lines of a `watch` stream. `leaving` is the last: the monitor was told to stop, or another will take over. */
export type Update = { snapshot: Snapshot } | { question: Relayed } | { withdrawn: string } | { leaving: 'stopped' | 'handover' } | { failed: string };
