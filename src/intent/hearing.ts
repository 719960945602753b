import { clip } from '../platform/text';
import type { Source } from '../protocol';
import { redactAndClip } from '../store/redact';
import { type Anchor, type Draft, isRule } from './anchor';
import { draftsOf } from './drafts';
import { followGoal } from './goal';
import { endReadOnly, noticeEndings, releaseHolds } from './holds';
import { lift, type Lifting } from './lifting';
import type { Memory } from './memory';
import { read } from './reader';
import { Repository } from './reader/repository';
import { pathsIn, type Statement } from './reader/statement';
import { choice, offerIn, takeReply, toolsIn } from './replies';
import type { Session } from './session';
import { stateAll } from './stating';
import { addTodos } from './todos';

/** Something the user said or approved. `question` is what the agent had asked or said just before. */
export interface Utterance {
  kind: 'prompt' | 'answer' | 'plan';
  text: string;
  question?: string;
}

const MAX_ASKED = 20;

/** A plan is an agent's prose, full of remarks about one line or another. Only its limits on named files, packages and acts are enforced. */
function limitsOfPlan(drafts: readonly Draft[]): Draft[] {
  return drafts.filter(({ role, checks = [] }) => role === 'constraint' && checks.length > 0).map((draft) => ({
    ...draft, scope: 'session', lifetime: 'session', tied: 'task',
    checks: draft.checks?.filter((check) => (check.kind === 'dependency' && check.op === 'add') || check.kind === 'act' || (check.kind === 'protected' && check.paths.every((path) => /^\w/.test(path)))),
  }));
}

/** A plan's goal is its title, the line after the request. */
function titleOf(statements: readonly Statement[]): Statement[] {
  const title = statements.slice(1).find(({ aboutPlan, topics }) => !aboutPlan && topics.length > 0);
  return title ? [{ ...title, force: 'request', rule: undefined, deictic: false, marks: new Set(['switch']) }] : [];
}

/** What "it" may mean: the anchors whose own words the agent's message repeats, or else the last that sent something back. */
function atIssue(anchors: readonly Anchor[], message: string | undefined, sentBack: string | undefined): Anchor[] {
  const text = message?.toLowerCase();
  const mentioned = anchors.filter((anchor) => text && isRule(anchor) && anchor.checks.length > 0 && anchor.topics.some((topic) => topic.length > 2 && text.includes(topic)));
  return mentioned.length > 0 ? mentioned : anchors.filter(({ id }) => id === sentBack);
}

/** "Just this once" may stand in a sentence of its own. */
function withOnceSpread(statements: Statement[]): Statement[] {
  return statements.some(({ marks }) => marks.has('once')) ? statements.map((each) => ({ ...each, marks: new Set([...each.marks, 'once']) })) : statements;
}

/** Turns what the user said into changes to the anchors. `sentBack` is the anchor that last sent something back, if that was in the last turn. */
export function hear(memory: Memory, session: Session, { kind, text, question }: Utterance, sentBack?: string): void {
  const ground = { repository: new Repository(session.worktree), proposed: toolsIn(question) };
  const statements = read(text, ground);
  // Claude Code sends a plan that was approved with a fresh context as a prompt.
  const isPlan = kind === 'plan' || /^\s*Implement the following plan:/.test(text);
  const source: Source = { kind: isPlan ? 'plan' : kind, at: Date.now(), turn: session.turn };
  const asked = statements.flatMap(({ wants }) => pathsIn(wants?.checks)).filter((path) => !path.startsWith(':')).slice(0, MAX_ASKED);
  const anchors = memory.inForce(session, asked);
  const lifting: Lifting = { memory, session, anchors, atIssue: atIssue(anchors, question, sentBack) };
  const offer = statements.some(({ answer }) => answer) ? offerIn(question, ground) : [];

  const goal = kind === 'prompt' ? followGoal(memory, session, isPlan ? titleOf(statements) : statements, source) : undefined;
  if (isPlan) endReadOnly(lifting);
  else releaseHolds(lifting, statements, offer);
  noticeEndings(lifting, statements);

  const drafts = isPlan ? limitsOfPlan(draftsOf(statements, source)) : [...draftsOf(statements, source), ...takeReply(lifting, statements, offer, { message: question, source, ground })];
  if (kind === 'answer' && drafts.length === 0) {
    const quote = redactAndClip(text, 300);
    drafts.push(choice(lifting, statements[0]?.answer ? '' : quote, { quote, statement: `${clip(question ?? '', 200)} ${quote}`, source }, ground));
  }
  const lifted = withOnceSpread(statements).flatMap((statement) => lift(lifting, statement));
  stateAll(memory, session, drafts, lifted);
  if (!isPlan) addTodos(memory, session, statements, goal, source);
}
