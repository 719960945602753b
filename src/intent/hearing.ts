import { clip } from '../platform/text';
import type { Source } from '../protocol';
import { redact } from '../store/redact';
import { type Anchor, type Draft, isRule } from './anchor';
import { draftsOf } from './drafts';
import { followGoal } from './goal';
import { endReadOnly, releaseHolds } from './holds';
import { lift, type Lifting } from './lifting';
import type { Memory } from './memory';
import { read, type Statement } from './reader';
import type { Ground } from './reader/paths';
import { Repository } from './reader/repository';
import { offerIn, optionPicked, refusal } from './replies';
import type { Session } from './session';
import { stateAll } from './stating';
import { addTodos } from './todos';

/** Something the user said or approved. `question` is what the agent had asked or said just before. */
export interface Utterance {
  kind: 'prompt' | 'answer' | 'plan';
  text: string;
  question?: string;
}

/** A plan is an agent's prose, full of remarks about one line or another. Only its limits on files, packages and acts are rules. */
const limitsOfPlan = (drafts: Draft[]): Draft[] => drafts
  .map((draft): Draft => ({ ...draft, scope: 'session', lifetime: 'session', tied: 'task', checks: draft.checks?.filter(({ kind }) => ['protected', 'dependency', 'act'].includes(kind)) }))
  .filter(({ checks, role }) => checks?.length && role === 'constraint' && !checks.some((check) => check.kind === 'protected' && check.paths.some((path) => path === '**' || path.startsWith(':'))));

/** The anchors whose own words the agent's message repeats. */
function mentionedIn(message: string | undefined, anchors: readonly Anchor[]): Anchor[] {
  const text = message?.toLowerCase() ?? '';
  return text ? anchors.filter((anchor) => isRule(anchor) && anchor.checks.length > 0 && anchor.topics.some((topic) => topic.length > 2 && text.includes(topic))) : [];
}

/** A choice among the agent's options is a decision, and permits what the option names. */
function choice(lifting: Lifting, option: string, draft: Pick<Draft, 'quote' | 'statement' | 'source'>, ground: Ground): Draft {
  const statements = read(option, ground, true).concat(read(`you can use ${option}`, ground));
  for (const statement of statements.filter(({ rule }) => !rule)) lift(lifting, { ...statement, force: 'permit', quote: draft.quote, wants: statement.wants && { ...statement.wants, vague: false } }, true);
  return { ...draft, role: 'decision', topics: [...new Set(statements.flatMap(({ topics }) => topics))] };
}

/** Turns what the user said into changes to the anchors. `sentBack` names the anchors that sent something back in the last turn. */
export function hear(memory: Memory, session: Session, utterance: Utterance, sentBack: readonly string[] = []): void {
  const ground = { repository: new Repository(session.worktree) };
  const statements = read(utterance.text, ground);
  const [first] = statements;
  // Claude Code sends a plan that was approved with a fresh context as a prompt.
  const isPlan = utterance.kind === 'plan' || /^\s*Implement the following plan:/.test(utterance.text);
  const source: Source = { kind: isPlan ? 'plan' : utterance.kind, at: Date.now(), turn: session.turn };
  const anchors = memory.inForce(session, statements.flatMap(({ wants }) => wants?.within ?? []).concat(pathsAsked(statements)));
  const mentioned = mentionedIn(utterance.question, anchors);
  const lifting: Lifting = { memory, session, anchors, atIssue: mentioned.length > 0 ? mentioned : anchors.filter(({ id }) => sentBack.includes(id)) };
  const replies = first?.answer !== undefined || statements.some(({ force }) => force === 'go');
  const offer = replies ? offerIn(utterance.question, ground) : [];

  const goal = utterance.kind === 'prompt' ? followGoal(memory, session, isPlan ? titleOf(statements) : statements, source) : undefined;
  if (isPlan) endReadOnly(lifting);
  else releaseHolds(lifting, statements, offer);

  const drafts = isPlan ? limitsOfPlan(draftsOf(statements, source)) : draftsOf(statements, source);
  const assent = first?.answer === 'yes' ? first : first?.answer ? undefined : statements.find(({ force }) => force === 'go');
  // "Yes, but only zod" names what it approves, and is read by itself.
  for (const offered of assent ? offer : []) lift(lifting, { ...offered, force: 'permit', quote: assent?.sentence ?? '', marks: new Set([...(assent?.marks ?? []), ...statements.flatMap(({ marks }) => (marks.has('once') ? ['once' as const] : []))]) }, true);
  if (first?.answer === 'no' && drafts.length === 0) drafts.push(...refusal(first, offer, source));
  const option = first?.answer === 'pick' ? optionPicked(first, utterance.question) : undefined;
  if (first && option) drafts.push(choice(lifting, option, { quote: first.quote, statement: `${first.quote}: ${option}`, source }, ground));
  if (utterance.kind === 'answer' && drafts.length === 0) {
    const quote = clip(redact(utterance.text), 300);
    drafts.push(choice(lifting, first?.answer ? '' : quote, { quote, statement: `${clip(utterance.question ?? '', 200)} ${quote}`, source }, ground));
  }

  const once = statements.some(({ marks }) => marks.has('once'));
  const lifted = statements.flatMap((statement) => lift(lifting, once ? { ...statement, marks: new Set([...statement.marks, 'once']) } : statement));
  stateAll(memory, session, drafts, lifted);
  if (!isPlan) addTodos(memory, session, statements, goal, source);
  const asked = pathsAsked(statements);
  if (String(asked) !== String(session.asked ?? [])) memory.updateSession(session.id, () => ({ asked }));
}

const pathsAsked = (statements: readonly Statement[]): string[] =>
  statements.flatMap(({ wants }) => wants?.checks ?? []).flatMap((want) => (want.kind === 'protected' ? want.paths : [])).filter((path) => !/^[*:]+\w*$/.test(path)).slice(0, 20);

/** A plan's goal is its title, the line after the request. */
const titleOf = (statements: readonly Statement[]): Statement[] => statements.slice(1).filter(({ aboutPlan, topics }) => !aboutPlan && topics.length > 0).slice(0, 1)
  .map((title) => ({ ...title, force: 'request', rule: undefined, deictic: false, marks: new Set(['switch']) }));
