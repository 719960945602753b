import type { Check } from '../gate/checks';
import type { Effect, FileEffect } from '../gate/effect';
import { excerptOf } from '../gate/effects/changes';
import { matches } from '../gate/globs';
import { plainName } from '../gate/verdict';
import type { Source } from '../protocol';
import { type Anchor, isActive } from './anchor';
import type { Memory } from './memory';
import { shared } from './mentions';
import { asksForWork, type Statement } from './reader/statement';
import type { Session } from './session';

const MAX_PER_PROMPT = 20;

/** "Don't forget to …", "also …", "later …", and the items of a list of tasks. */
function isTodo(statement: Statement, first: boolean): boolean {
  const { force, marks, listed, rule, verbs, topics, wants, deictic } = statement;
  if (rule?.checks.length || marks.has('always') || (topics.length === 0 && !wants?.checks.length)) return false;
  if (force === 'remind' || (force === 'require' && wants?.checks.length)) return true;
  if (force !== 'request' || rule || (verbs.length > 0 && verbs.every((verb) => ['inspect', 'tell', 'behave'].includes(verb)))) return false;
  // Beyond those, only a further request whose end we could see.
  return (listed && statement.opens) || (!deictic && (marks.has('also') || marks.has('later'))) || (!first && asksForWork(statement) && !deictic && (wants?.checks.some(({ kind }) => kind === 'protected') ?? false));
}

export function addTodos(memory: Memory, session: Session, statements: readonly Statement[], goal: Statement | undefined, source: Source): void {
  const firstRequest = statements.find(({ force }) => force === 'request');
  const todos = statements.filter((each) => (each !== goal || each.listed) && isTodo(each, each === firstRequest)).slice(0, MAX_PER_PROMPT);
  const open = todos.length > 0 ? memory.ofSession(session.id).filter((anchor) => anchor.role === 'todo' && isActive(anchor)) : [];
  for (const { quote, sentence, topics, wants } of todos) {
    const same = open.find((todo) => todo.quote === quote || (topics.length > 0 && shared(topics, todo.topics) === Math.max(topics.length, todo.topics.length)));
    if (same) memory.update(same, { lastConfirmed: source.at });
    else memory.add({ role: 'todo', quote, sentence, topics, wants: wants?.checks, source, session: session.id, project: session.project });
  }
}

const VERBS = { create: 'Created', change: 'Changed', delete: 'Deleted' };
const describe = ({ op, path }: FileEffect): string => `${VERBS[op]} ${path}`;

function witness(want: Check, effect: Effect): string | undefined {
  if (effect.kind === 'file') return want.kind === 'protected' && !want.paths.includes('**') && !effect.scratch && matches(effect.path, want.paths) && (effect.op === 'delete') === want.ops.every((op) => op === 'delete' || op === 'move') ? describe(effect) : undefined;
  if (effect.kind === 'dependency') {
    const fits = want.kind === 'dependency' && (want.op === 'remove') === (effect.op === 'remove') && want.names.some((name) => plainName(name) === plainName(effect.name));
    return fits ? `${effect.op === 'remove' ? 'Removed' : 'Installed'} ${effect.name}` : undefined;
  }
  const ran = want.kind === 'act' ? effect.acts.includes(want.act) : want.kind === 'command' && want.words.length > 1 && want.words.every((word) => [effect.program, ...effect.args].includes(word));
  return ran && !effect.idle ? `Ran ${excerptOf(effect)}` : undefined;
}

/** The words of a path and of the lines that a change adds, with `camelCase` taken apart as well. */
function wordsAdded({ path, before = '', after = '' }: FileEffect): string[] {
  const old = new Set(before.split('\n'));
  const text = [path, ...after.split('\n').filter((line) => !old.has(line) && !/^\s*(\/\/|#|\/?\*).*\b(TODO|FIXME)\b/.test(line))].join('\n').slice(0, 50_000);
  return [...(text.match(/[\w$]+/g) ?? []), ...(text.match(/[A-Z]?[a-z]+|\d+/g) ?? [])].map((word) => word.toLowerCase());
}

function evidenceFor({ wants = [], topics }: Anchor, effects: readonly Effect[]): string | undefined {
  const places = wants.filter((want) => want.kind === 'act' || (want.kind === 'protected' && !want.paths.includes('**')));
  const words = topics.flatMap((topic) => topic.match(/[\w$]+/g) ?? []);
  for (const effect of effects) {
    const shown = (places.length > 0 ? places : wants).map((want) => witness(want, effect)).find(Boolean);
    if (effect.kind !== 'file') {
      if (shown) return shown;
      continue;
    }
    // "Add tests for parse" is not done by any test, and a todo that names no file needs all its words in the change.
    const subject = topics.filter((topic) => !/^(tests?|docs?|specs?|migrations?)$/.test(topic)).flatMap((topic) => topic.match(/[\w$]+/g) ?? []);
    const general = places.some((want) => want.kind === 'protected' && want.paths.some((path) => path.startsWith(':')));
    if (shown && (!general || subject.length === 0 || shared(subject, wordsAdded(effect)) > 0)) return shown;
    if (places.length === 0 && words.length > 1 && !effect.scratch && !/\.(md|txt)$/.test(effect.path) && shared(words, wordsAdded(effect)) >= new Set(words).size) return describe(effect);
  }
  return undefined;
}

/** Clears the todos that a completed action shows to be done. The agent's word clears none. */
export function clearTodos(memory: Memory, session: Session, effects: readonly Effect[]): void {
  for (const todo of memory.ofSession(session.id)) {
    const evidence = todo.role === 'todo' && isActive(todo) ? evidenceFor(todo, effects) : undefined;
    if (evidence) memory.update(todo, { status: 'done', evidence });
  }
}
