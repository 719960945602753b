import type { Check } from '../gate/checks';
import type { Lifetime, Scope, Source } from '../protocol';
import type { Draft } from './anchor';
import { type Hole, holesIn } from './openings';
import type { Practice } from './reader/practices';
import { asksForWork, isForATime, isLasting, isProse, isReadOnly, isTalk, pathsIn, type Statement } from './reader/statement';
import { anyHas } from './reader/tokens';

const MAX_STEERING = 20;

/** How another statement of the same text narrows a rule: "write the plan to PLAN.md, no code changes". */
function narrowing(checks: readonly Check[], other: Statement, follows: boolean, adjacent: boolean): Hole[] {
  const { wants, force, verbs, marks } = other;
  if (!wants || marks.has('later')) return [];
  const holes = holesIn(checks, wants);
  // "Reproduce it with a test, but don't fix it"
  const writesTest = ['request', 'restrict'].includes(force) && !isTalk(verbs) && !verbs.includes('run') && anyHas(other.tokens, 'group:tests');
  if (writesTest && !verbs.includes('implement') && checks.every((check) => check.kind === 'read-only' && check.codeOnly)) return [{ paths: [':tests'] }];
  if (force === 'permit') {
    // "No any. Tests are fine though."
    const places = [...wants.within, ...pathsIn(wants.checks)];
    const aboutCode = checks.every(({ kind }) => kind === 'construct' || kind === 'symbol');
    if (holes.length === 0 && follows && adjacent && aboutCode && places.length > 0 && (wants.vague || verbs.length === 0)) return [{ paths: places }];
    return holes.filter(({ paths, names }) => paths ?? names ?? (follows && verbs.every((verb) => verb === 'use' || verb === 'choose')));
  }
  // A request never undoes a rule that came with it, and opens only what it plainly names.
  if (!verbs.some((verb) => ['change', 'write', 'create', 'delete', 'install', 'rename', 'use', 'upgrade'].includes(verb))) return [];
  return holes.filter(({ check = 0, paths, names }) => {
    const opened = checks[check];
    if (opened?.kind === 'read-only') return paths?.every(isProse);
    if (opened?.kind === 'protected') return paths && !opened.byHand && !paths.some((path) => path.startsWith(':')) && !opened.paths.includes(':tests');
    return opened?.kind === 'only-paths' ? false : names && (opened?.kind === 'kept' || verbs.includes('install') || verbs.includes('use') || wants.named);
  });
}

function reach({ marks, signs, rule }: Statement): { scope: Scope; lifetime: Lifetime } {
  if (isReadOnly(rule?.checks)) return { scope: 'session', lifetime: isForATime(marks) ? 'hold' : 'turn' };
  if (marks.has('global')) return { scope: 'global', lifetime: 'always' };
  if ((marks.has('always') || marks.has('project')) && !marks.has('task') && !marks.has('session')) return { scope: 'project', lifetime: 'always' };
  return { scope: 'session', lifetime: marks.has('yet') || marks.has('until') || signs.has('until') ? 'hold' : 'session' };
}

/** It is about the work in hand, and no lesson for the next. */
function isPassing({ marks, cue, force, deictic, topics, sentence, tokens }: Statement, checks: readonly Check[], next: Statement | undefined): boolean {
  const kinds = checks.map(({ kind }) => kind);
  // "Don't run the tests, I'm running them right now"
  const forNow = next?.force === 'remark' && next.sentence === sentence && next.marks.has('yet') && kinds.includes('act');
  if (forNow || marks.has('task') || marks.has('once') || cue === 'without') return true;
  // "Don't add a library for the dates"
  if (anyHas(tokens, 'prep:for') && checks.some((check) => check.kind === 'dependency' && check.names.length === 0)) return true;
  if (force === 'contrast' && (kinds.includes('protected') || kinds.includes('symbol'))) return true;
  return checks.length === 0 ? deictic || topics.length === 0 || (force === 'ban' && topics.length === 1 && anyHas(tokens, 'pronoun')) : kinds.includes('only-paths') && force === 'ban' && topics.length <= 1;
}

function tieOf({ marks }: Statement, endsWithTask: boolean): Draft['tied'] {
  return marks.has('project') ? 'project' : marks.has('session') ? 'session' : endsWithTask ? 'task' : undefined;
}

/** A wish that comes with a piece of work lasts as long as that does, unless it says otherwise. */
function practiceDraft({ role, passing }: Practice, statement: Statement, source: Source): Draft {
  const { quote, sentence, marks, topics } = statement;
  const lasting = reach(statement);
  const ends = ((passing || asksForWork(statement)) && !marks.has('routine')) || isPassing(statement, [], undefined);
  const tied = tieOf(statement, ends && lasting.scope === 'session');
  return { role, quote, sentence, source, topics, tied, checks: [], statement: statement.statement, ...lasting };
}

/** So that a long specification cannot fill the brief, only so many of its anchors steer: outright rules before wishes in passing. */
function surplusOf(statements: readonly Statement[]): Set<Statement> {
  const rank = ({ rule, marks, force }: Statement): number =>
    (isLasting(marks) ? 0 : force === 'ban' ? 1 : rule ? 2 : 3);
  const steering = statements.filter(({ rule, practice, doubtful }) => !doubtful && (rule ? rule.checks.length === 0 : practice));
  return new Set(steering.sort((a, b) => rank(a) - rank(b)).slice(MAX_STEERING));
}

/** The anchors that a text states. */
export function draftsOf(statements: readonly Statement[], source: Source): Draft[] {
  const surplus = surplusOf(statements);
  const others = statements.map((statement, at) => ({ statement, at })).filter(({ statement }) => statement.wants).slice(0, 200);
  return statements.flatMap((statement, at): Draft[] => {
    const { rule, practice, quote, sentence, marks, topics, force, wants } = statement;
    if (surplus.has(statement) || statement.doubtful) return [];
    if (!rule) return practice ? [practiceDraft(practice, statement, source)] : [];
    const { role, checks, within, alternative } = rule;
    const narrowings = others.filter((other) => other.at !== at && !other.statement.rule?.checks.length).flatMap((other) =>
      narrowing(checks, other.statement, other.at > at, other.at === at + 1).map((hole) => ({ ...hole, quote: other.statement.quote })));
    const lasting = reach(statement);
    return [{
      role, quote, sentence, source, checks, within, alternative, topics, ...lasting,
      statement: statement.statement,
      approval: marks.has('approval') || marks.has('until') || statement.signs.has('until') || undefined,
      awaits: (statement.signs.has('until') && !marks.has('until') && !marks.has('approval')) || undefined,
      exceptions: [...rule.exceptions.map((hole) => ({ ...hole, quote })), ...narrowings],
      tied: tieOf(statement, isPassing(statement, checks, statements[at + 1]) && lasting.scope === 'session'),
      wants: role === 'decision' || force === 'restrict' ? wants?.checks : undefined,
    }];
  });
}
