// People ask for what they once forbade in endless ways. Where their words may well do so, the rule gives a note for that turn, and no send-back.
import type { Act } from '../../gate/acts';
import { perObject } from '../../gate/memo';
import { type Anchor, isEnforced } from '../anchor';
import { Derived } from '../derived';
import type { Lifting } from '../lifting';
import type { Memory } from '../memory';
import type { Ground } from '../reader/paths';
import { isReadOnly, type Statement } from '../reader/statement';
import { approved, awaiting, grants, retried } from './approvals';
import { askedAbout, goneAlongWith, onlyAsks, raisedIn, stillRaised } from './assent';
import { evokes, fixes, installs, makesFile, runsIt } from './entailments';
import { isOwnWish, isReportToMend, opensQuestion } from './guises';
import { outlasted, wrappedUp } from './outlasting';
import { asksForSubject, bringsUp, namesIt } from './requests';
import { goesOn } from './subjects';

export interface Turn {
  statements: readonly Statement[];
  ground: Ground;
  /** The anchors that it has stated or repeated. */
  fresh: readonly Anchor[];
  /** The task before it was to write tests. */
  wroteTests: boolean;
  /** An answer is given within a turn. */
  kind: 'same task' | 'new task' | 'answer';
}

/** Finds the rules that one clause may ask to go against. */
export type Sign = (statement: Statement, rules: readonly Anchor[], turn: Turn) => Anchor[];

const FOR_ANY_RULE = [namesIt, asksForSubject, installs, makesFile, evokes];
/** A rule that was made to last does not give way to the fainter signs. */
const FOR_THE_SESSIONS = [...FOR_ANY_RULE, bringsUp, runsIt, fixes];
const REPEATED: readonly Act[] = ['test', 'test-all', 'test-e2e', 'lint', 'typecheck', 'build', 'format', 'start-server'];

/** Lasting rules are many and seldom change. While they are the same list, its index serves every prompt. */
const lists = perObject<Memory, Derived<Anchor[]>>(() => new Derived());

const askedFor = (turn: Turn, rules: readonly Anchor[], signs: readonly Sign[]): Anchor[] =>
  turn.statements.filter((each, at, all) => (isOwnWish(each) || isReportToMend(each, all)) && !opensQuestion(each, all[at + 1]))
    .flatMap((statement) => signs.flatMap((sign) => sign(statement, rules, turn)));

/** "Run the tests" opens one use, but takes as many runs as there are mends. */
function repeated({ statements }: Turn, rules: readonly Anchor[], { opened }: Lifting): Anchor[] {
  const takesSeveral = ({ id, checks }: Anchor): boolean => opened.has(id) && checks.every((check) => check.kind === 'act' && REPEATED.includes(check.act));
  return opened.size === 0 || statements.some(({ marks }) => marks.has('once')) ? [] : rules.filter(takesSeveral);
}

/** Leeway that was used lasts as long as the task does. */
function kept({ kind, statements }: Turn, rules: readonly Anchor[], { session: { leeway = [], noted } }: Lifting): Anchor[] {
  const isUsed = (rule: Anchor): boolean => kind === 'same task' && noted.includes(rule.id) && goesOn(rule);
  if (leeway.length === 0 || statements[0]?.answer === 'no') return [];
  return rules.filter((rule) => leeway.includes(rule.id) && (kind === 'answer' || isUsed(rule)));
}

/** A hold on all work has its own ways of ending. */
const mayYield = (anchor: Anchor): boolean => isEnforced(anchor) && !isReadOnly(anchor.checks);

const idsOf = (anchors: readonly Anchor[]): string[] | undefined => (anchors.length > 0 ? [...new Set(anchors.map(({ id }) => id))] : undefined);

/** Runs after the lifts that are understood. Those have said how far the anchors that they opened go, so no looser reading applies to them. */
export function giveLeeway(lifting: Lifting, turn: Turn): void {
  const { memory, session, anchors, opened } = lifting;
  const holdsFirm = turn.statements.some(({ signs }) => signs.has('reaffirms') || signs.has('insists'));
  const fresh = new Set(turn.fresh.map(({ id }) => id));
  const yielding = anchors.filter((anchor) => mayYield(anchor) && !fresh.has(anchor.id));
  const rules = holdsFirm ? [] : yielding;
  const sessions = rules.filter(({ scope }) => scope === 'session');
  const own = sessions.filter(({ id }) => !opened.has(id));
  const others = rules.filter(({ scope, id }) => scope !== 'session' && !opened.has(id));
  const lasting = lists(memory).of(session.project, others, () => others);
  const closed = [own, lasting].filter(({ length }) => length > 0);
  const leeway = idsOf([
    ...closed.flatMap((list) => [...goneAlongWith(turn, list, lifting), ...askedFor(turn, list, list === own ? FOR_THE_SESSIONS : FOR_ANY_RULE)]),
    ...outlasted(turn, own, lifting), ...wrappedUp(turn, sessions, lifting), ...kept(turn, rules, lifting), ...repeated(turn, rules, lifting),
    ...retried(turn, yielding, lifting), ...approved(turn, rules, lifting),
  ]);
  const raised = idsOf([
    ...(onlyAsks(turn) && !turn.statements.some(grants) ? closed : []).flatMap((list) => [...stillRaised(list, lifting), ...raisedIn(turn, list, lifting), ...askedAbout(turn, list)]),
    ...awaiting(turn, rules, lifting),
  ]);
  if (leeway ?? raised ?? session.leeway ?? session.raised ?? session.used) memory.updateSession(session.id, () => ({ leeway, raised, used: undefined }));
}
