import type { Source } from '../protocol';
import { type Anchor, isActive } from './anchor';
import type { Memory } from './memory';
import { shared } from './mentions';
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

const isForNow = ({ marks }: Statement): boolean => !marks.has('always') && !marks.has('later');
const isPlainWork = (task: Statement): boolean => asksForWork(task) && !task.deictic && !task.rule;
const describesProblem = ({ force, topics, answer, hearsay }: Statement): boolean =>
  (force === 'remark' || force === 'question') && topics.length > 1 && !answer && !hearsay;

const isTask = (statement: Statement): boolean =>
  statement.force === 'request' && !statement.rule?.checks.length && isForNow(statement) && statement.topics.length > 0 && !isHousekeeping(statement);

/** The statement that sets or changes the goal, if one does. */
function goalIn(statements: readonly Statement[], topics: readonly string[] | undefined): Statement | undefined {
  const tasks = statements.filter(isTask);
  if (!topics || statements.some(({ marks }) => marks.has('switch'))) {
    const work = tasks.find(isPlainWork);
    // "The login page is blank. Fix it."
    return work ?? statements.find(describesProblem) ?? tasks[0];
  }
  if (statements[0]?.answer) return undefined;
  return tasks.find((task) => isPlainWork(task) && !task.marks.has('also') && !isUpkeep(task) && shared(task.topics, topics) === 0);
}

/** The goal follows a change of task, and what was tied to the old task ends with it. Returns the statement that set it. */
export function followGoal(memory: Memory, session: Session, statements: readonly Statement[], source: Source): Statement | undefined {
  const own = memory.ofSession(session.id).filter(isActive);
  const old = own.find(({ role }) => role === 'goal');
  const found = goalIn(statements, old?.topics);
  const switches = statements.some(({ marks }) => marks.has('switch'));
  if (found && !old?.pinned) {
    if (old) memory.update(old, { status: 'superseded' });
    const { extended: quote, sentence, topics } = found;
    memory.add({ role: 'goal', quote, sentence, topics, source, session: session.id, project: session.project, supersedes: old?.id });
  }
  if (!old || !(found ?? switches)) return found;
  const endsWithTask = (anchor: Anchor): boolean => anchor.tied === 'task' || (switches && anchor.checks.some(({ kind }) => kind === 'only-paths'));
  for (const anchor of own) if (!anchor.pinned && endsWithTask(anchor)) retire(memory, anchor);
  if (session.exceptions.some(({ task }) => task)) {
    memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: exceptions.filter(({ task }) => !task) }));
  }
  return found;
}
