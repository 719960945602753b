import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Check } from '../../gate/checks';
import { PLAN_FILE } from './names';
import { says, sayingsIn } from './sayings';
import { asksFor, asksForProse, asksForWork, isForATime, isProse, isReadOnly, isTalk, pathsIn, type Statement } from './statement';
import { anyHas, has, isA, type Token } from './tokens';

/** How many clauses apart two may stand, and still bear on each other. */
const MAX_BACK = 12;

/** "Tried it, no changes" reports that a fix did nothing, and "no changes -> cancel" names a case. */
function reportsNoChange(statement: Statement, at: number, all: readonly Statement[]): boolean {
  const { cue, marks, topics, sentence, quote, tokens } = statement;
  if (cue !== 'no' || (has(tokens[0], 'verb:create') && !tokens[0]?.inflected) || [...marks].some((mark) => mark !== 'exact') || topics.length > 0) return false;
  const before = all[at - 1];
  const endsReport = before?.sentence === sentence && before.force === 'remark' && before.topics.length > 0 && !before.marks.has('just') && !before.commandLike;
  return endsReport || /^\s*(->|=>|→)/.test(sentence.slice(sentence.indexOf(quote) + quote.length))
    || ((all.length > 1 || marks.has('exact')) && all.every((other) => other === statement || other.force === 'remark'));
}

/** "Don't apply it, plan only" is about one command, and "don't edit scenes, just tell me what to click" about some files. */
function glossesAnother({ force, sentence }: Statement, all: readonly Statement[]): boolean {
  const rules = all.filter((other) => other.sentence === sentence && other.rule);
  const beside = rules.flatMap((other) => other.rule?.checks ?? []);
  const bansTalk = rules.some((other) => other.force === 'ban' && isTalk(other.verbs));
  if (force === 'request') return bansTalk || beside.some(({ kind }) => kind !== 'read-only');
  return force === 'hold' && beside.some(({ kind }) => kind === 'act' || kind === 'command');
}

/** "Just tell me the command and run it" and "rewrite step 2 and just outline the setup" ask for more than talk. */
function alsoActs(statement: Statement, neighbours: readonly (Statement | undefined)[]): boolean {
  const acts = (other: Statement | undefined): boolean =>
    other?.sentence === statement.sentence && other.force === 'request' && !isTalk(other.verbs) && !other.marks.has('toMe') && !asksForProse(other);
  return statement.force === 'request' && statement.marks.has('just') && neighbours.some(acts);
}

function talksFirst({ force, marks }: Statement, all: readonly Statement[]): boolean {
  if (force === 'request') return !marks.has('just');
  return isForATime(marks) || all.some((other) => other.force === 'request' && other.verbs.includes('tell'));
}

/** A hold beside a request for work means something narrower than it says: "add the stub, don't implement it". */
function withoutClashingHold(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { rule, force, verbs, deictic } = statement;
  if (!rule || !isReadOnly(rule.checks)) return statement;
  if (reportsNoChange(statement, at, all)) return { ...statement, rule: undefined };
  const work = all.filter((other) => other !== statement && other.verbs.length > 0 && asksForWork(other) && !asksForProse(other));
  const aboutNewCode = deictic && verbs.includes('implement') && work.some((other) => other.verbs.includes('create') || other.verbs.includes('write'));
  const clashes = work.length > 0 && (aboutNewCode || !talksFirst(statement, all));
  if (!clashes && !glossesAnother(statement, all) && !alsoActs(statement, [all[at - 1], all[at + 1]])) return statement;
  return { ...statement, rule: force === 'request' ? undefined : { ...rule, checks: rule.checks.filter(({ kind }) => kind !== 'read-only') } };
}

/** "Only write PLAN.md" holds the work back, as "don't change anything yet" does. */
function asHold(statement: Statement): Statement {
  const { rule, marks } = statement;
  const [check] = rule?.checks ?? [];
  if (!rule || check?.kind !== 'only-paths' || !check.paths.every((each) => PLAN_FILE.test(each) && isProse(each))) return statement;
  return { ...statement, marks: new Set([...marks, 'yet']), rule: { ...rule, checks: [{ kind: 'read-only' }], exceptions: [{ paths: check.paths }] } };
}

/** "Never push. No exceptions." insists on a rule. "No exceptions, return an error" is one. */
function withoutEmphasis(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const [before, after] = [all[at - 1], all[at + 1]];
  if (statement.cue !== 'no' || statement.topics.length !== 1 || sayingsIn(statement.quote, 'noExceptions').join(' ') !== statement.quote) return statement;
  const isListed = before?.sentence === statement.sentence && before.cue === 'no' && before.rule?.checks.some(({ kind }) => kind === 'construct');
  const goesOn = after?.sentence === statement.sentence && !(before?.rule ?? before?.practice ?? before?.answer);
  return isListed || goesOn ? statement : { ...statement, rule: undefined, practice: undefined };
}

/** "No tests yet, add some" and "we can't update react, fix that" tell what is wrong. */
function withoutComplaint(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { cue, sentence } = statement;
  if (cue !== 'no' && cue !== 'weCannot') return statement;
  const mends = (other: Statement): boolean => other.sentence === sentence && asksForWork(other) && other.topics.length === 0
    && (cue === 'no' ? other.verbs.includes('create') && !other.deictic : other.verbs.includes('implement') && other.deictic);
  return all.slice(at + 1, at + 3).some(mends) ? { ...statement, rule: undefined } : statement;
}

/** A program does these as often as an agent does. */
const isAlsoPrograms = (check: Check): boolean => (check.kind === 'act' && ['write-database', 'reset-database', 'kill', 'restart'].includes(check.act))
  || (check.kind === 'protected' && check.paths.includes('**') && !check.ops.includes('create'));

/** Beside "return an error" and "do not redirect", "do not write to the database" says what the code is to do. */
function withinSpecification(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { rule, listed, sentence } = statement;
  if (!rule?.checks.some(isAlsoPrograms)) return statement;
  const specifies = (other: Statement | undefined): boolean =>
    other?.verbs[0] === 'behave' && other.force !== 'remark' && (other.sentence === sentence || (listed && other.listed));
  return specifies(all[at - 1]) || specifies(all[at + 1]) ? { ...statement, rule: { ...rule, checks: [] } } : statement;
}

/** "Scratch that, use a class instead" takes back what it replaces, and not the last rule. */
function withoutReplaced(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const next = all[at + 1];
  const isReplaced = statement.cue === 'retract' && statement.wants?.vague && next?.force === 'request'
    && (next.marks.has('instead') || all[at + 2]?.force === 'contrast' || says(next.quote, 'retouch'));
  return isReplaced ? { ...statement, force: 'remark', wants: undefined } : statement;
}

/** In "commit and open a PR, but don't commit secrets and such", the ban is narrower than we can tell. One with a time is for later. */
function withoutRequested(statement: Statement, _at: number, all: readonly Statement[]): Statement {
  const { rule, marks } = statement;
  if (!rule?.checks.length || isForATime(marks) || marks.has('always') || marks.has('also') || marks.has('later')) return statement;
  // "Add dayjs (don't install)" wants the package, and bans one step.
  const isAdded = (check: Check, { force, wants }: Statement): boolean =>
    statement.topics.length === 0 && check.kind === 'dependency' && force === 'request' && (wants?.checks ?? []).some((want) => isDeepStrictEqual(want, check));
  return { ...statement, rule: { ...rule, checks: rule.checks.filter((check) => !all.some((other) => asksFor(other, check) || isAdded(check, other))) } };
}

/** "Don't edit migrations/, add a new migration" is about the files that are there. */
function withoutCreation(statement: Statement, _at: number, all: readonly Statement[]): Statement {
  const { rule, topics } = statement;
  if (!rule?.checks.some((check) => check.kind === 'protected' && check.ops.includes('create') && check.ops.length > 1)) return statement;
  const names = topics.map((topic) => path.posix.basename(topic).replace(/s$/, ''));
  const isOne = (token: Token, at: number, tokens: readonly Token[]): boolean => names.includes(token.text.toLowerCase())
    && (!tokens[at + 1] || isA(tokens[at + 1], 'prep', 'mark'));
  const adds = all.some((other) => asksForWork(other) && other.verbs.includes('create') && other.tokens.some(isOne));
  const narrowed = (check: Check): Check => (check.kind === 'protected' ? { ...check, ops: check.ops.filter((op) => op !== 'create') } : check);
  return adds ? { ...statement, rule: { ...rule, checks: rule.checks.map(narrowed) } } : statement;
}

/** "Never call fetch directly" and "no console.log anywhere else" leave open the wrapper whose file is named beside them. */
function withWrapper(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { rule, quote } = statement;
  if (!rule?.checks.some(({ kind }) => ['symbol', 'construct', 'dependency'].includes(kind)) || !says(quote, 'elsewhere')) return statement;
  const beside = all.slice(Math.max(0, at - 2), at + 3).flatMap(({ wants }) => [...pathsIn(wants?.checks), ...wants?.within ?? []]);
  const paths = [...new Set(beside)].filter((each) => !each.startsWith(':'));
  return paths.length > 0 ? { ...statement, rule: { ...rule, exceptions: [...rule.exceptions, { paths }] } } : statement;
}

/** After "write a system prompt for the bot", a ban is likely the bot's, unless it protects files. After "add this to a.md:", any is that file's. */
function withinInstructions(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { rule } = statement;
  if (!rule?.checks.length) return statement;
  const requests = all.slice(Math.max(0, at - MAX_BACK), at).filter(asksForWork);
  const inserts = requests.some(({ quote, sentence }) =>
    sentence.includes(`${quote}:`) && !/:\s*["“`]/.test(sentence) && says(quote, 'insertion'));
  const isForBot = ({ quote, tokens, wants }: Statement): boolean => says(quote, 'instructions') && !anyHas(tokens, 'that') && pathsIn(wants?.checks).length === 0;
  if (!inserts && !requests.some(isForBot)) return statement;
  return { ...statement, rule: { ...rule, checks: rule.checks.filter(({ kind }) => kind === 'protected' && !inserts) } };
}

/** In "fix a.ts without touching the tests, then update the tests", the ban is for the first step only. */
function withinOneStep(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { rule, cue, marks, sentence } = statement;
  if (!rule?.checks.length || (cue !== 'without' && !marks.has('task'))) return statement;
  const later = all.slice(at + 1, at + MAX_BACK).filter((other) => other.sentence !== sentence && asksForWork(other)).flatMap(({ wants }) => pathsIn(wants?.checks));
  return { ...statement, rule: { ...rule, checks: rule.checks.filter((check) => !pathsIn([check]).some((each) => later.includes(each))) } };
}

/** "Don't touch a, no wait, the other way round" */
function withoutReversed(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const following = statement.rule?.checks.length ? all.slice(at + 1, at + 3) : [];
  const end = following.findIndex(({ rule, topics, quote }) => rule ?? topics.some((topic) => !sayingsIn(quote, 'reversal').includes(topic)));
  return following.slice(0, end < 0 ? undefined : end).some(({ quote }) => says(quote, 'reversal')) ? { ...statement, rule: undefined } : statement;
}

/** With nothing asked for but an account, "don't touch anything else" holds all work back. */
function asHalt(statement: Statement, _at: number, all: readonly Statement[]): Statement {
  const { rule, force, verbs, tokens } = statement;
  if (force !== 'ban' || rule?.checks.length !== 0 || !verbs.includes('change') || !has(tokens.at(-1), 'adjective:other', 'padding')) return statement;
  const asksForAccount = (other: Statement): boolean => other.force === 'request' && other.verbs.includes('tell') && !other.marks.has('later');
  const halts = all.some(asksForAccount) && all.every((other) => other === statement || asksForAccount(other) || (other.topics.length === 0 && !other.deictic));
  return halts && anyHas(tokens, 'noun:anything', 'cue:stop') ? { ...statement, rule: { ...rule, checks: [{ kind: 'read-only' }] } } : statement;
}

/** In "don't push yet. Fix it, then you can push", no check can tell when the time has come. */
function untilSequel(statement: Statement, at: number, all: readonly Statement[]): Statement {
  const { rule, marks } = statement;
  if (!rule?.checks.length || !marks.has('yet')) return statement;
  const permitted = all.slice(at + 1, at + MAX_BACK).filter((other) => other.force === 'permit' && other.marks.has('also')).flatMap(({ wants }) => wants?.checks ?? []);
  const isPermitted = (check: Check): boolean => check.kind === 'act' && permitted.some((each) => each.kind === 'act' && each.act === check.act && !each.targets);
  return { ...statement, rule: { ...rule, checks: rule.checks.filter((check) => !isPermitted(check)) } };
}

const STEPS = [
  asHalt, withoutReversed, withoutReplaced, withoutClashingHold, withoutEmphasis, withoutComplaint, withinSpecification, withinInstructions,
  withoutRequested, withoutCreation, withWrapper, withinOneStep, untilSequel, asHold,
];

/** What some clauses mean shows only beside the others of their prompt. */
export const settle = (statements: readonly Statement[]): Statement[] =>
  statements.map((each, at) => STEPS.reduce((settled, step) => step(settled, at, statements), each));
