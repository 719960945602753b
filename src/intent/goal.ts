import type { Source } from '../protocol';
import { type Anchor, isActive } from './anchor';
import { callOff, isWaiver } from './calling-off';
import type { Memory } from './memory';
import { shared, stemsOf } from './mentions';
import { asksForWork, type Statement } from './reader/statement';
import type { Session } from './session';
import { retire } from './stating';

/** "Commit it" and "run the tests" are steps of a task, not new ones. */
const isHousekeeping = ({ wants, verbs }: Statement): boolean =>
  verbs.every((verb) => verb === 'run') && (wants?.checks.some(({ kind }) => kind === 'act' || kind === 'command') ?? false);

const UPKEEP = new RegExp([
  /\b(lint\w*|eslint|clippy|tsc|ci|typos?|warnings?|(type|typescript|build|compiler?) (errors?|failures?)|merge conflicts?)\b/,
  /^(tests?|build|errors?|failures?|types|imports|formatting|conflicts?|review|comments|feedback)$/,
].map(({ source }) => source).join('|'));

/** So is mending what the work itself left behind: "fix the lint errors". */
const isUpkeep = ({ verbs, topics }: Statement): boolean =>
  verbs.every((verb) => verb === 'implement' || verb === 'task') && topics.every((topic) => UPKEEP.test(topic));

const DETAIL = new RegExp(`^(${[
  'button|label|icon|logo|title|heading|text|wording|tooltip|placeholder|spinner|link|font|colou?r|background|border|corner|shadow|padding|margin',
  'spacing|gap|width|height|size|alignment|hover|animation|comment|docstring|variable|constant|import|whitespace|indentation|newline|log|line|check',
  'botón|texto|título|farbe|schrift|titel|钮|色',
].join('|')})s?$`);
const RETOUCHES: Statement['verbs'] = ['change', 'rename', 'move', 'delete', 'replace', 'weaken', 'upgrade', 'use', 'choose', 'skip', 'behave'];
const MAKES_IT_SO = /\b(make (the|it|them|that|this|those)|haz (el|la|los|las)|mach (den|die|das))\b/i;
/** A request of more words than these, details aside, is a task of its own. */
const MAX_RETOUCHED = 2;

/** "Make the button blue", "rename foo to bar", or a change to something that the agent has just shown. */
function isFollowUp({ verbs, topics, quote }: Statement, shown: readonly string[]): boolean {
  const others = topics.filter((topic) => !DETAIL.test(topic));
  const retouches = MAKES_IT_SO.test(quote) || (verbs.length > 0 && verbs.every((verb) => RETOUCHES.includes(verb)));
  if (retouches && shared(topics, shown) > 0) return true;
  return others.length <= MAX_RETOUCHED && (retouches || others.length < topics.length);
}

/** Two tasks are not one for both being about a page. */
const GENERAL = /^(page|screen|view|component|endpoint|route|api|feature|function|file|module|service|script|support|bug|issue|app|new)s?$/;

const isForNow = ({ marks }: Statement): boolean => !marks.has('always') && !marks.has('later');
const isPlainWork = (task: Statement): boolean => asksForWork(task) && !task.deictic && !task.rule;
const describesProblem = ({ force, topics, answer, hearsay }: Statement): boolean =>
  (force === 'remark' || force === 'question') && topics.length > 1 && !answer && !hearsay;

const isTask = (statement: Statement): boolean =>
  statement.force === 'request' && !statement.rule?.checks.length && !statement.onlyWish && isForNow(statement)
  && statement.topics.length > 0 && !isHousekeeping(statement);

/** The statement that sets or changes the goal, if one does. */
function goalIn(statements: readonly Statement[], topics: readonly string[] | undefined, shown: readonly string[]): Statement | undefined {
  const tasks = statements.filter(isTask);
  if (!topics || statements.some(({ marks }) => marks.has('switch'))) {
    const work = tasks.find(isPlainWork);
    // "The login page is blank. Fix it."
    return work ?? statements.find((each) => describesProblem(each) && !isWaiver(each)) ?? tasks.find(({ rule }) => !rule);
  }
  if (statements[0]?.answer) return undefined;
  const isUnrelated = (task: Statement): boolean => {
    const particular = task.topics.filter((topic) => !GENERAL.test(topic));
    // "Add a filter to the page" means the page in hand.
    const isOwn = !/\b(to|on|in|of|for|from) (the|that|this) \w+$/i.test(task.quote);
    return particular.length > 0 && shared(isOwn ? particular : task.topics, topics) === 0;
  };
  return tasks.find((task) => isPlainWork(task) && !task.marks.has('also') && !isUpkeep(task) && !isFollowUp(task, shown) && isUnrelated(task));
}

/** The goal follows a change of task, and what was tied to the old task ends with it. Returns the statement that set it. */
export function followGoal(memory: Memory, session: Session, statements: readonly Statement[], source: Source, agentMessage = ''): Statement | undefined {
  const own = memory.ofSession(session.id).filter(isActive);
  const old = own.find(({ role }) => role === 'goal');
  const found = goalIn(statements, old?.topics, stemsOf(agentMessage));
  const switches = statements.some(({ marks }) => marks.has('switch'));
  if (found && !old?.pinned) {
    if (old) memory.update(old, { status: 'superseded' });
    const { extended: quote, sentence, topics } = found;
    memory.add({ role: 'goal', quote, sentence, topics, source, session: session.id, project: session.project, supersedes: old?.id });
  }
  // "Never mind the cart"
  const isCalledOff = old && !found && !old.pinned && statements.some((each) => shared(old.topics, each.topics) >= old.topics.length && callOff(each, old, false));
  if (isCalledOff) memory.update(old, { status: 'superseded' });
  if (!old || !(found ?? switches)) return found;
  const endsWithTask = (anchor: Anchor): boolean => anchor.tied === 'task' || (switches && anchor.checks.some(({ kind }) => kind === 'only-paths'));
  for (const anchor of own) if (!anchor.pinned && endsWithTask(anchor)) retire(memory, anchor);
  if (session.exceptions.some(({ task }) => task)) {
    memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: exceptions.filter(({ task }) => !task) }));
  }
  return found;
}
