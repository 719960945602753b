import type { Source } from '../protocol';
import { type Anchor, isActive } from './anchor';
import { callOff, isWaiver } from './calling-off';
import type { Memory } from './memory';
import { shared, stemsOf } from './mentions';
import type { Saying } from './reader/language';
import { says, sayingsIn } from './reader/sayings';
import { asksForWork, type Statement } from './reader/statement';
import { anyHas, has } from './reader/tokens';
import type { Session } from './session';
import { retire } from './stating';

/** "Commit it", "run the tests" and "open a PR" are steps of a task, not new ones. */
function isHousekeeping({ wants, verbs, topics }: Statement): boolean {
  const kinds = wants?.checks.map(({ kind }) => kind) ?? [];
  if (verbs.includes('create')) return topics.length === 1 && kinds.includes('act');
  return verbs.every((verb) => verb === 'run') && (kinds.includes('act') || kinds.includes('command'));
}

/** The whole of a topic is a saying of this kind. */
const isA = (topic: string, kind: Saying): boolean => sayingsIn(topic, kind).join(' ') === topic;

/** So is mending what the work itself left behind, and testing it: "fix the lint errors", "add a test for the expired case". */
function isUpkeep({ verbs, topics, tokens }: Statement): boolean {
  const addsTest = (verbs[0] === 'create' || verbs[0] === 'write') && anyHas(tokens.slice(0, 4), 'group:tests')
    && (topics.length === 1 || anyHas(tokens, 'definite', 'pronoun'));
  return addsTest || (verbs.every((verb) => verb === 'implement' || verb === 'task') && topics.every((topic) => says(topic, 'upkeep') || isA(topic, 'leftover')));
}

const RETOUCHES: Statement['verbs'] = ['change', 'rename', 'move', 'delete', 'replace', 'weaken', 'upgrade', 'use', 'choose', 'skip', 'behave'];
/** A request of more words than these, details aside, is a task of its own. */
const MAX_RETOUCHED = 2;

/** "Make the button blue", "rename foo to bar", or a change to something that the agent has just shown. */
function isFollowUp({ verbs, topics, quote }: Statement, shown: string): boolean {
  const others = topics.filter((topic) => !isA(topic, 'detail'));
  const retouches = says(quote, 'retouch') || (verbs.length > 0 && verbs.every((verb) => RETOUCHES.includes(verb)));
  if (retouches && shared(topics, stemsOf(shown)) > 0) return true;
  return others.length <= MAX_RETOUCHED && (retouches || others.length < topics.length);
}

const isForNow = ({ marks }: Statement): boolean => !marks.has('always') && !marks.has('later');
const isPlainWork = (task: Statement): boolean => asksForWork(task) && !task.deictic && !task.rule;
const describesProblem = ({ force, topics, answer, hearsay, rule, practice, signs }: Statement): boolean =>
  (force === 'remark' || force === 'question') && topics.length > 1 && !answer && !hearsay && !rule && !practice && !signs.has('rule');

/** "Write a script that backs it up" says what it is about, though it leans on "it". */
const standsByItself = (task: Statement): boolean => asksForWork(task) && !task.rule && task.topics.length > 1;

const isOtherWork = ({ imperative, practice, topics, hearsay }: Statement): boolean => imperative && !practice && !hearsay && topics.length > 1;

/** A problem is told by its whole sentence, unless that holds a rule too. */
function toldWhole(problem: Statement, statements: readonly Statement[]): Statement {
  const clauses = statements.filter(({ sentence }) => sentence === problem.sentence);
  return clauses.some(({ rule, practice }) => rule ?? practice) ? problem : { ...problem, extended: problem.sentence.replace(/[.。]$/, '') };
}

const isTask = (statement: Statement): boolean =>
  statement.force === 'request' && !statement.rule?.checks.length && !statement.onlyWish && isForNow(statement)
  && statement.topics.length > 0 && statement.answer !== 'pick' && !isHousekeeping(statement);

const closesWithOccasion = (tokens: Statement['tokens']): boolean => tokens.some((token) => has(token, 'prep:if', 'prep:until') && token !== tokens[0]);

/** "Don't let users submit it twice" and "use Stripe to add subscriptions" have the form of a rule, and say what to build. */
function specifies({ force, rule, practice, topics, tokens, verbs, marks, hearsay }: Statement): boolean {
  if (hearsay || practice || topics.length < 2 || marks.has('always')) return false;
  const builds = tokens.some((token, at) => has(token, 'prep:to') && has(tokens[at + 1], 'verb:implement', 'verb:create'));
  if (rule) return force === 'request' && builds;
  // Here "when" and "after" are about the running product.
  return force === 'require' || force === 'keep' || (force === 'ban' && verbs[0] === 'behave') || (force === 'request' && verbs[0] !== 'run' && closesWithOccasion(tokens));
}

/** What a prompt is about, where no other task is in hand. */
function subjectOf(statements: readonly Statement[]): Statement | undefined {
  const tasks = statements.filter(isTask);
  const work = tasks.find(isPlainWork) ?? tasks.find(standsByItself) ?? statements.find(isOtherWork);
  const problem = statements.find((each) => describesProblem(each) && !isWaiver(each) && !says(each.quote, 'closing'));
  // "The login page is blank. Fix it.", "the image is huge, can we slim it down"
  const leansOnIt = !work || (work.deictic && !work.verbs.length && work.sentence === problem?.sentence);
  return (leansOnIt && problem ? toldWhole(problem, statements) : work) ?? tasks.find(({ rule }) => !rule) ?? statements.find(specifies);
}

/** The statement that sets or changes the goal, if one does. */
function goalIn(statements: readonly Statement[], topics: readonly string[] | undefined, shown: string): Statement | undefined {
  if (!topics || statements.some(({ marks }) => marks.has('switch'))) return subjectOf(statements);
  const isUnrelated = (task: Statement): boolean => {
    const particular = task.topics.filter((topic) => !isA(topic, 'general'));
    // "Add a filter to the page" means the page in hand.
    const isOwn = !says(task.quote.split(' ').slice(-3, -1).join(' '), 'inHand');
    return particular.length > 0 && shared(isOwn ? particular : task.topics, topics) === 0;
  };
  const isNew = (task: Statement): boolean => !task.marks.has('also') && !isUpkeep(task) && !isFollowUp(task, shown) && isUnrelated(task);
  // After "that's merged", a problem or a question is the next task too.
  if (statements.slice(0, 2).some(({ quote }) => says(quote, 'closing'))) return [subjectOf(statements)].find((task) => task && isNew(task));
  return statements[0]?.answer ? undefined : statements.find((task) => isTask(task) && isPlainWork(task) && isNew(task));
}

/** What is likely a wish keeps its marks, and names no task. */
const asCandidate = (statement: Statement): Statement => (statement.noGoal ? { ...statement, topics: [] } : statement);

/** The goal follows a change of task, and what was tied to the old task ends with it. Returns the statement that set it. */
export function followGoal(memory: Memory, session: Session, statements: readonly Statement[], source: Source, agentMessage = ''): Statement | undefined {
  const own = memory.ofSession(session.id).filter(isActive);
  const old = own.find(({ role }) => role === 'goal');
  const switches = statements.some(({ marks }) => marks.has('switch'));
  const found = goalIn(switches ? statements : statements.map(asCandidate), old?.topics, agentMessage);
  if (found && !old?.pinned) {
    if (old) memory.update(old, { status: 'superseded' });
    const { extended: quote, sentence, topics } = found;
    memory.add({ role: 'goal', quote, sentence, topics, source, session: session.id, project: session.project, supersedes: old?.id });
  }
  // "Never mind the cart"
  const isCalledOff = old && !found && !old.pinned
    && statements.some((each) => shared(old.topics, each.topics) >= old.topics.length && callOff(each, old, false));
  if (isCalledOff) memory.update(old, { status: 'superseded' });
  if (!switches && !(old && found)) return found;
  const endsWithTask = (anchor: Anchor): boolean => anchor.tied === 'task' || (switches && anchor.checks.some(({ kind }) => kind === 'only-paths'));
  for (const anchor of own) if (!anchor.pinned && endsWithTask(anchor)) retire(memory, anchor);
  if (session.exceptions.some(({ task }) => task)) {
    memory.updateSession(session.id, ({ exceptions }) => ({ exceptions: exceptions.filter(({ task }) => !task) }));
  }
  return found;
}
