// Every message between the clients, the monitor and the webview.
import * as z from 'zod';
import type { ClaimsReport, ReviewView } from './protocol/claims';
import { type EvaluatorAnswers, EvaluatorRequests, type EvaluatorView } from './protocol/evaluator';
import { type FindingsAnswers, FindingsRequests } from './protocol/findings';
import { type FormingAnswers, FormingRequests, type FormingView, type Standing } from './protocol/forming';
import { type HistoryAnswers, HistoryRequests } from './protocol/history';
import { type PortableAnswers, PortableRequests } from './protocol/portable';
import { type ProfileAnswers, type ProfileReport, ProfileRequests, type ProfileView } from './protocol/profile';
import { type ReactionsAnswers, ReactionsRequests } from './protocol/reactions';
import { type Proof, type TasteAnswers, TasteRequests, TasteStep, type TasteView } from './protocol/taste';
import { Where } from './protocol/where';

export * from './protocol/claims';
export * from './protocol/evaluator';
export * from './protocol/findings';
export * from './protocol/forming';
export * from './protocol/history';
export * from './protocol/portable';
export * from './protocol/profile';
export * from './protocol/reactions';
export * from './protocol/taste';
export * from './protocol/where';

export const Mode = z.enum(['enforce', 'shadow', 'off']);
export type Mode = z.infer<typeof Mode>;

/** Intent that is still forming. None of it is a rule. */
export const FormingRole = z.enum(['success', 'failure', 'tradeoff', 'unknown', 'feedback', 'disagreement']);
export type FormingRole = z.infer<typeof FormingRole>;

export const Role = z.enum(['goal', 'constraint', 'preference', 'decision', 'avoid', 'todo', ...FormingRole.options]);
export type Role = z.infer<typeof Role>;

/** What stays open until it is answered. An agent may raise one too. */
export const Concern = Role.extract(['unknown', 'disagreement']);

export const Status = z.enum(['stated', 'confirmed', 'inferred', 'evidence', 'borrowed', 'disputed', 'stale', 'superseded', 'done']);
export type Status = z.infer<typeof Status>;

export const Scope = z.enum(['session', 'project', 'global']);
export type Scope = z.infer<typeof Scope>;

/** `hold` lasts until the user says to go on: "not yet". */
export const Lifetime = z.enum(['turn', 'hold', 'session', 'always']);
export type Lifetime = z.infer<typeof Lifetime>;

export const Source = z.object({
  kind: z.enum(['prompt', 'answer', 'plan', 'editor', 'rules-file', 'observed', 'built-in', 'agent', 'imported']),
  at: z.number(),
  /** The title of the agent that proposed it, or of the program whose log held it. */
  agent: z.string().optional(),
  /** The log that it was imported from. */
  log: z.string().optional(),
  turn: z.number().optional(),
  /** A rules file, relative to the worktree. */
  file: z.string().optional(),
  line: z.number().optional(),
});
export type Source = z.infer<typeof Source>;

export interface AnchorView {
  id: string;
  role: Role;
  statement: string;
  quote: string;
  status: Status;
  standing: Standing;
  lastConfirmed: number;
  scope: Scope;
  lifetime: Lifetime;
  source: Source;
  /** It can send an action back; otherwise it only steers. */
  enforced: boolean;
  /** A model's verdict on it can send an action back. */
  judged: boolean;
  /** Why one that has checks does not block: "overruled twice", "disputed". */
  whySteering?: string;
  pinned: boolean;
  /** The user's words for each exception. */
  exceptions: string[];
  /** What cleared a todo. */
  evidence?: string;
  /** The statements it replaced, newest first. */
  history: string[];
  precision: Precision;
}

export const Outcome = z.enum(['endorsed', 'fought', 'allowed-once', 'wrong']);
export type Outcome = z.infer<typeof Outcome>;

export interface Precision {
  sendBacks: number;
  /** The agent redid the work and the user let the send-back stand. */
  endorsed: number;
  fought: number;
  allowedOnce: number;
  wrong: number;
  /** Recorded in shadow mode, and not part of the other counts. */
  shadowed: number;
}

export interface SendBackView {
  id: string;
  at: number;
  anchor: string;
  quote: string;
  /** What the agent tried: `Write src/api.ts`, or the command. */
  tried: string;
  /** Why it was rejected, as a clause that follows "This": `imports axios`. */
  problem: string;
  redo: string;
  path?: string;
  line?: number;
  /** Unified hunks without a file header; empty for a command. */
  diff: string;
  shadow: boolean;
  outcome?: Outcome;
}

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

/** All that a window shows. */
export interface Snapshot {
  mode: Mode;
  /** What switched this folder off, if anything did. */
  offBy?: 'user' | 'file';
  /** Recent faults, each a sentence. Empty when healthy. */
  problems: string[];
  agents: AgentView[];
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

export const Identity = z.object({ pid: z.number(), host: z.enum(['window', 'headless']), version: z.string() });
export type Identity = z.infer<typeof Identity>;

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

export interface Objection {
  path?: string;
  line?: number;
  quote: string;
  problem: string;
  anchor: string;
  source: Source;
}

/** A window that can ask the editor's models gives its id. */
export const Watch = Where.extend({ window: z.string().optional() });
export type Watch = z.infer<typeof Watch>;

const text = z.string().trim().min(1, 'The text is empty.').max(2000, 'An anchor holds at most 2,000 characters.');

/** What the user does to anchors and send-backs. */
export const Change = z.discriminatedUnion('op', [
  z.object({ op: z.literal('add'), text, scope: Scope }),
  z.object({ op: z.literal('edit'), id: z.string(), text }),
  z.object({ op: z.enum(['remove', 'pin', 'unpin', 'promote', 'demote', 'confirm', 'allow-once', 'wrong-rule']), id: z.string() }),
  z.object({ op: z.literal('undo') }),
]);
export type Change = z.infer<typeof Change>;

/** One file of a diff. A side that does not exist is `null`; one that is not text is absent. */
export const FileChange = z.object({ path: z.string(), before: z.string().nullish(), after: z.string().nullish(), movedFrom: z.string().optional() });
export type FileChange = z.infer<typeof FileChange>;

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

/** Where an agent calls from. It cannot name its session. */
export const Caller = z.object({ folder: z.string(), agent: z.string().optional() });
export type Caller = z.infer<typeof Caller>;

export const Proposal = z.object({
  kind: z.enum(['anchor', ...Concern.options]),
  text: z.string().trim().min(10, 'Say it in a whole sentence.').max(300, 'A proposal holds at most 300 characters.'),
});
export type Proposal = z.infer<typeof Proposal>;

const PlannedAction = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('shell'), command: z.string() }),
  z.object({ kind: z.literal('write'), path: z.string(), content: z.string() }),
  z.object({ kind: z.literal('edit'), path: z.string(), edits: z.array(z.object({ old: z.string(), new: z.string() })) }),
]);

export const Requests = {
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
  /** What would happen to an action. Nothing is recorded. */
  explain: Where.extend({ action: PlannedAction }),
  /** The tools of the MCP server. Each answer is a text for the agent. */
  readIntent: Caller,
  checkAction: Caller.extend({ action: PlannedAction }),
  propose: Caller.extend(Proposal.shape),
  /** Ends the session of doctor's round trip, and writes the store. */
  examine: z.object({}),
  /** The gate over changes already made. */
  check: Where.extend({ files: z.array(FileChange) }),
  /** Asks a role's model one question that holds nothing of the user's. */
  testModel: z.object({ role: ModelRole }),
  /** A question of the calibration suite. The answer is the model's text. */
  calibrate: z.object({ role: ModelRole, prompt: Prompt }),
  /** A window's answer. */
  relayed: z.object({ id: z.string(), reply: RelayedReply }),
};
export type Request<Name extends keyof typeof Requests> = z.infer<(typeof Requests)[Name]>;

export interface Answers extends ReactionsAnswers, TasteAnswers, HistoryAnswers, PortableAnswers,
  ProfileAnswers, FormingAnswers, FindingsAnswers, EvaluatorAnswers {
  status: { monitor: Identity; problems: string[]; agents: AgentView[] };
  stop: { stopping: boolean };
  refresh: null;
  snapshot: Snapshot;
  report: Report;
  /** A sentence that says what was done. */
  change: { done: string };
  explain: {
    denied: boolean;
    effects: string[];
    objections: Objection[];
    /** All that the agent would be told, were the action denied. */
    sendBack?: string;
    /** Why an anchor that the action meets lets it pass, each a sentence. */
    excused: string[];
    /** Why nothing is denied here just now. */
    inactive?: string;
  };
  readIntent: string;
  checkAction: string;
  propose: string;
  /** `unsaved` is why the store could not be written. */
  examine: Answers['status'] & { unsaved?: string };
  check: { objections: Objection[] };
  testModel: { works: boolean; said: string };
  calibrate: string;
  relayed: null;
}

/** The lines of a `watch` stream. `leaving` is the last: the monitor was told to stop, or another will take over. */
export type Update = { snapshot: Snapshot } | { question: Relayed } | { withdrawn: string } | { leaving: 'stopped' | 'handover' } | { failed: string };

// ---- The panel: messages between a window and its webview ----

export const Page = z.enum(['session', 'memory', 'taste', 'profile']);
export type Page = z.infer<typeof Page>;

/** The only message to the webview. It is drawn from this alone. */
export interface PanelState {
  page: Page;
  snapshot?: Snapshot;
  /** Why the monitor cannot be reached. */
  down?: string;
  /** The name of the workspace folder shown; absent when none is open or the workspace is not trusted. */
  folder?: string;
  folders: number;
  trusted: boolean;
  /** What the user must do before agents run our hooks, each a sentence. */
  trustSteps?: string[];
  /** How the user's last step went. */
  notice?: { text: string; failed?: boolean; undoable?: boolean };
}

export const PanelMessage = z.discriminatedUnion('do', [
  z.object({
    do: z.enum([
      'ready', 'dismiss', 'add', 'pickSession', 'pickFolder', 'toggleMode', 'toggleFolder', 'models', 'doctor', 'learnHistory', 'bootstrap', 'handoff', 'importHistory',
    ]),
  }),
  z.object({ do: z.literal('taste'), step: TasteStep }),
  /** The monitor checks the step. */
  z.object({ do: z.literal('step'), of: z.enum(['profile', 'forming', 'evaluator']), step: z.unknown() }),
  z.object({ do: z.literal('show'), page: Page }),
  z.object({ do: z.literal('connect'), agent: z.string().optional() }),
  z.object({ do: z.literal('edit'), id: z.string() }),
  z.object({ do: z.literal('change'), change: Change }),
  /** A file of the worktree. */
  z.object({ do: z.literal('open'), file: z.string(), line: z.number().optional() }),
]);
export type PanelMessage = z.infer<typeof PanelMessage>;
