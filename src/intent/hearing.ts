import type { Check } from '../gate/checks';
import { matches } from '../gate/globs';
import { clip } from '../platform/text';
import type { Source } from '../protocol';
import { redactAndClip } from '../store/redact';
import { cuesIn, offerIn, toolsIn, withoutHeeding } from './agent-message';
import { type Anchor, type Draft, isRule } from './anchor';
import { doubt } from './doubts';
import { draftsOf } from './drafts';
import { followGoal } from './goal';
import { endReadOnly, releaseHolds } from './holds';
import { endInPassing, keepInPassing } from './in-passing';
import { giveLeeway } from './leeway';
import { lift, type Lifting, open } from './lifting';
import type { Memory } from './memory';
import { mentionedIn } from './mentions';
import { limitsGiven, numberedAnswers } from './questions';
import { read, readAndWeigh } from './reader';
import type { Heard } from './reader/paths';
import { Repository } from './reader/repository';
import { says } from './reader/sayings';
import { asksFor, pathsIn, type Statement } from './reader/statement';
import { has } from './reader/tokens';
import { asMeant, choice, type Exchange, takeReply } from './replies';
import type { Session } from './session';
import { restated } from './slips';
import { stateAll } from './stating';
import { reverseSteering } from './steering';
import { addTodos, dropTodos } from './todos';

/** Something the user said or approved. `question` is what the agent had asked or said just before. */
export interface Utterance {
  kind: 'prompt' | 'answer' | 'plan';
  text: string;
  question?: string;
}

export interface Hearing {
  /** What was said, as it was read. */
  statements: Statement[];
  /** It was understood to take something back, or to open a rule. */
  settled: boolean;
}

const MAX_ASKED = 20;

/** Claude Code and Codex may send a plan that was approved as a prompt. */
export const holdsPlan = ({ kind, text }: Utterance): boolean =>
  kind === 'plan' || /^\s*(?:Implement the following plan|PLEASE IMPLEMENT THIS PLAN):/.test(text);

/** A plan is an agent's prose, full of remarks about one line or another. Only its limits on named files, packages and acts are enforced. */
function limitOfPlan(check: Check): Check[] {
  // A file that the plan leaves alone may still be formatted with the rest.
  if (check.kind === 'protected') return check.paths.every((path) => /^\w/.test(path)) ? [{ ...check, byHand: true }] : [];
  return check.kind === 'act' || (check.kind === 'dependency' && check.op === 'add' && check.names.length === 0) ? [check] : [];
}

function limitsOfPlan(drafts: readonly Draft[]): Draft[] {
  return drafts.flatMap((draft): Draft[] => {
    const checks = draft.role === 'constraint' ? draft.checks?.flatMap(limitOfPlan) ?? [] : [];
    return checks.length > 0 ? [{ ...draft, checks, scope: 'session', lifetime: 'session', tied: 'task' }] : [];
  });
}

/** A plan's goal is its title, the line after the request. */
function titleOf(statements: readonly Statement[]): Statement[] {
  const title = statements.slice(1).find(({ aboutPlan, topics }) => !aboutPlan && topics.length > 0);
  return title ? [{ ...title, force: 'request', rule: undefined, deictic: false, marks: new Set(['switch']) }] : [];
}

/** What the agent's last message, and the last send-back, put at issue. */
function liftingOf(memory: Memory, session: Session, anchors: readonly Anchor[], utterance: Utterance, sentBack: string | undefined, ground: Heard): Lifting {
  const { question = '' } = utterance;
  const { asks, ...cues } = cuesIn(anchors.some(isRule) ? question : '', ground);
  const { files, obstacle } = cues;
  const enforced = anchors.filter(({ checks }) => checks.length > 0);
  const holdsFile = (check: Check): boolean => check.kind === 'protected' && !check.paths.includes('**') && files.some((file) => matches(file, check.paths));
  const holding = (files.length > 0 ? enforced : []).filter(({ checks }) => checks.some(holdsFile));
  const mentioned = [...new Set([...mentionedIn(question, enforced), ...holding])];
  const atIssue = mentioned.length > 0 ? mentioned : enforced.filter(({ id }) => id === sentBack);
  const obstructed = (obstacle && asks) || (mentioned.length > 0
    && (obstacle || mentioned.some(({ id }) => id === sentBack))) ? (asks ? 'asking' : 'saying') : undefined;
  return { ...cues, memory, session, anchors, atIssue, message: question, opened: new Set(), obstructed, sentBack };
}

/** Takes the words as a reply to the agent's last message, or to each of its numbered questions. */
function repliesIn(utterance: Utterance, lifting: Lifting, statements: readonly Statement[], offer: readonly Statement[], heard: Exchange): Draft[] {
  const { source, ground } = heard;
  const pairs = numberedAnswers(utterance.text, utterance.question);
  if (pairs.length > 1) {
    const { memory, session, anchors, opened } = lifting;
    return pairs.flatMap(({ answer, question }) => {
      const own = liftingOf(memory, session, anchors, { ...utterance, question }, undefined, ground);
      return takeReply({ ...own, opened }, read(answer, ground), offerIn(question, ground), { ...heard, message: question });
    });
  }
  const limits = limitsGiven(statements, utterance.question ?? '', source, ground);
  return limits.length > 0 ? limits : takeReply(lifting, statements, offer, { ...heard, message: utterance.question });
}

/** "Yeah, that one too" permits what the agent has just named. */
function asPermission(statement: Statement): Statement {
  const { force, deictic, marks, topics } = statement;
  if (force !== 'remark' || !deictic || !marks.has('also') || topics.length > 1) return statement;
  return { ...statement, force: 'permit', verbs: [], wants: { checks: [], within: [], means: [], vague: true, named: false } };
}

/** "Commit this, and from now on ask first" still wants this one. `fresh` are the anchors that the statements have just given. */
function allowAsked(lifting: Lifting, statements: readonly Statement[], fresh: readonly Anchor[]): void {
  for (const statement of statements) {
    const anchors = fresh.filter(({ checks }) => checks.some((check) => asksFor(statement, check)));
    if (anchors.length > 0) lift({ ...lifting, anchors, opened: new Set() }, { ...statement, marks: new Set(['once']) });
  }
}

/** "Restore the footer" is about something else. */
function asksToUndo({ rule, quote, tokens }: Statement, guard: Anchor): boolean {
  const namesNothing = !tokens.some((token, at) => has(tokens[at - 1], 'definite') && !has(token, 'verb:change', 'noun:files'));
  return !rule && (namesNothing || mentionedIn(quote, [guard]).length > 0) && says(quote, 'undoing');
}

/** "Never touch it, and put it back" wants one more change to the file. */
function allowUndoing(lifting: Lifting, statements: readonly Statement[], fresh: readonly Anchor[]): void {
  const guards = ({ checks }: Anchor): boolean => checks.some((check) => check.kind === 'protected' && check.ops.includes('change'));
  const rules = [...new Set([...fresh, ...lifting.anchors.filter(({ source }) => source.turn === lifting.session.turn - 1)])].filter(guards);
  for (const rule of rules.slice(0, MAX_ASKED)) {
    const asked = statements.find((each) => asksToUndo(each, rule));
    if (asked) open(lifting, rule, [{}], { ...asked, marks: new Set(['once']) });
  }
}

/** "Just this once" may stand in a sentence of its own. */
function withOnceSpread(statements: Statement[]): Statement[] {
  return statements.some(({ marks }) => marks.has('once')) ? statements.map((each) => ({ ...each, marks: new Set([...each.marks, 'once']) })) : statements;
}

/** "Ignore what CLAUDE.md says about changelogs" lifts a line that is no anchor. The agent will read that line again, so the words are kept. */
function waiversIn(statements: readonly Statement[], source: Source): Draft[] {
  const waives = ({ force, verbs, signs }: Statement): boolean =>
    force === 'reject' || signs.has('relents') || (force === 'permit' && !verbs.includes('change'))
    || (['request', 'remark'].includes(force) && verbs[0] === 'skip');
  return statements.filter((each) => waives(each) && /\b(?:(?:claude|agents|gemini)\.md|cursorrules)\b/i.test(each.quote)).slice(0, 1)
    .map(({ sentence, topics, marks }) =>
      ({ role: 'decision', quote: sentence, topics, source, tied: marks.has('task') || marks.has('once') ? 'task' : undefined }));
}

/**
 * Turns what the user said into changes to the anchors.
 * `sentBack` is the anchor that last sent something back, if that was in the last turn.
 */
export function hear(memory: Memory, session: Session, utterance: Utterance, sentBack?: string): Hearing {
  const { kind, text, question } = utterance;
  const ground = { repository: new Repository(session.worktree), proposed: toolsIn(question) };
  const said = asMeant(readAndWeigh(text, ground), question);
  const isPlan = holdsPlan(utterance);
  const spent = isPlan ? undefined : dropTodos(memory, session, said);
  // "Scratch that", said of a todo, lifts no rule. A ban, or a permission that names its object, counts all the same.
  const statements = said.filter((each) => !spent?.has(each) || each.rule?.checks.length || (each.force === 'permit' && each.topics.length > 0));
  const source: Source = { kind: isPlan ? 'plan' : kind, at: Date.now(), turn: session.turn };
  const asked = statements.flatMap(({ wants }) => pathsIn(wants?.checks)).filter((path) => !path.startsWith(':')).slice(0, MAX_ASKED);
  const mayReply = statements.length <= 2 || statements.some(({ answer }) => answer);
  const anchors = memory.inForce(session, asked);
  const message = mayReply && question && anchors.some(isRule) ? withoutHeeding(question, ground) : question;
  const lifting = liftingOf(memory, session, anchors, { ...utterance, question: message }, sentBack, ground);
  const offer = mayReply ? offerIn(message, ground) : [];

  const wroteTests = lifting.anchors.some(({ role, topics }) => role === 'goal' && /tests?$/.test(topics[0] ?? ''));
  const goal = kind === 'prompt' ? followGoal(memory, session, isPlan ? titleOf(statements) : statements, source, question) : undefined;
  if (isPlan) endReadOnly(lifting);
  else releaseHolds(lifting, statements, offer, ground);

  const stated = draftsOf(statements, source);
  const drafts = isPlan ? limitsOfPlan(stated) : [...stated, ...repliesIn(utterance, lifting, statements, offer, { source, ground })];
  if (!isPlan) drafts.push(...restated(lifting, statements, source, ground));
  if (kind === 'answer' && drafts.length === 0) {
    const quote = redactAndClip(text, 300);
    drafts.push(choice(lifting, statements[0]?.answer ? '' : quote, { quote, statement: `${clip(question ?? '', 200)} ${quote}`, source }, ground));
  }
  const lifted = withOnceSpread(statements).map(asPermission).flatMap((statement) => lift(lifting, statement));
  if (!isPlan) lifted.push(...reverseSteering(lifting, statements));
  const doubted = !isPlan && doubt(lifting, statements);
  if (!isPlan && lifting.opened.size === 0) drafts.push(...waiversIn(statements, source));
  const fresh = stateAll(memory, session, drafts, lifted);
  if (!isPlan) allowAsked(lifting, statements, fresh);
  if (!isPlan) allowUndoing(lifting, statements, fresh);
  giveLeeway(lifting, { statements: isPlan ? [] : statements, ground, fresh, wroteTests, kind: kind !== 'prompt' ? 'answer' : goal ? 'new task' : 'same task' });
  if (!isPlan) addTodos(memory, session, statements, goal, source);
  endInPassing(memory, session, statements, goal !== undefined);
  // The words around a permission belong to it.
  if (!isPlan && lifting.opened.size === 0) keepInPassing(memory, session, statements, source);
  const replaces = statements.some(({ cue, force }) => cue === 'retract' && force === 'remark');
  return { statements: said, settled: lifting.opened.size > 0 || doubted || replaces || Boolean(spent?.size) };
}
