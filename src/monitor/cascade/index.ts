// The cascade, for anchors with no check: trivial changes pass, a local model filters, and the judge sees what is flagged or brushes an anchor.
import { covers, type Exception } from '../../gate/verdict';
import { type Anchor, isJudged, mayBlock } from '../../intent/anchor';
import type { Session } from '../../intent/session';
import type { ModelRole } from '../../models/model';
import { lateText, noteText, type Violation } from '../events/wording';
import type { Monitor } from '../monitor';
import { leaveNotes, markNoted } from '../notes';
import { recordSendBack } from '../send-backs';
import { current, isLive } from '../sessions';
import { Brush } from './brush';
import type { Attempt, Change } from './change';
import { isInFullView } from './doubts';
import { type Case, casesOf } from './gates';
import { Passes } from './passes';
import { DEADLINE_MS, inBackground, within } from './patience';

/** A trace that has held up this many changes in vain is a common word in this work. */
const WORN_AFTER = 4;

interface Weighing {
  monitor: Monitor;
  session: Session;
  attempt: Attempt;
  change: Change;
  shadow: boolean;
}

type Verdict = Violation | undefined;

interface Judgement {
  violations: Violation[];
  excused: Exception[];
}

const isFirm = ({ monitor, session }: Weighing, anchor: Anchor): boolean => mayBlock(anchor) && isInFullView(monitor, current(monitor, session), anchor);

/** Whether a model's verdict on it would be a send-back, as things stand now. */
const wouldBlock = (weighing: Weighing, anchor: Anchor, role: ModelRole): boolean => weighing.monitor.models.trusted(role) && isFirm(weighing, anchor);

/** Counts each touch, and returns whether one is still worth holding the agent up for. All are, once the anchor has been broken. */
function wear({ monitor, session }: Weighing, { id }: Anchor, touches: readonly string[]): boolean {
  const { wear: counts } = monitor.activity(session);
  const keys = touches.map((touch) => `${id} ${touch}`);
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  const wasBroken = session.noted.some((mark) => mark.startsWith(id)) || monitor.sendBacks.of(session.id).some(({ anchor }) => anchor === id);
  return keys.some((key) => wasBroken || (counts.get(key) ?? 0) <= WORN_AFTER);
}

/** Those that the change brushes, those that only a local model looks at, and those that can yield a note at most. */
function sort(weighing: Weighing, role: ModelRole): { brushed: Anchor[]; plain: Anchor[]; soft: Anchor[] } {
  const { monitor, session, change } = weighing;
  const { turns, served } = monitor.activity(session);
  const brush = new Brush(change);
  // A goal is at stake once for each file, when a real piece of work goes into it.
  const atStake = (anchor: Anchor): boolean =>
    anchor.role !== 'goal' || (brush.isSubstantial && change.paths.some((path) => !served.has(`${anchor.id} ${path}`)));
  // What shows no trace is a plain pass, and a local model keeps those on the machine.
  const unscreened = !monitor.models.has('local') && change.paths.length > 0;
  const touchesOf = (anchor: Anchor): string[] => (anchor.role === 'goal'
    ? (unscreened && brush.isStranger([anchor.sentence, ...turns.map(({ text }) => text)]) ? change.paths : [])
    : [...brush.touches(anchor), ...(unscreened && anchor.broad ? change.paths : [])]);
  // There is one note for each anchor, so none is asked about in vain.
  const anchors = monitor.memory.inForce(session, [])
    .filter((anchor) => isJudged(anchor) && atStake(anchor) && (!session.noted.includes(anchor.id) || wouldBlock(weighing, anchor, role)));
  const firm = anchors.filter((anchor) => isFirm(weighing, anchor));
  const touched = new Map(anchors.map((anchor) => [anchor, touchesOf(anchor)] as const).filter(([, touches]) => touches.length > 0));
  const brushed = firm.filter((anchor) => wear(weighing, anchor, touched.get(anchor) ?? []));
  return {
    brushed,
    plain: change.programs ? [] : firm.filter((anchor) => !touched.has(anchor)),
    soft: [...touched.keys()].filter((anchor) => (firm.includes(anchor) ? !brushed.includes(anchor) : !anchor.broad)),
  };
}

/** The user may have spoken while the models were thinking. */
function standing({ monitor, session }: Weighing, verdicts: readonly Verdict[]): Judgement {
  const judgement: Judgement = { violations: [], excused: [] };
  for (const { rule: { id }, findings } of verdicts.filter((verdict) => verdict !== undefined).filter(() => isLive(monitor, session))) {
    const rule = monitor.memory.inForce(current(monitor, session), []).find((anchor) => anchor.id === id && isJudged(anchor));
    const exception = rule?.exceptions.find((each) => findings.every((finding) => covers(each, finding)));
    if (exception) judgement.excused.push(exception);
    else if (rule) judgement.violations.push({ rule, findings });
  }
  return judgement;
}

/** A verdict that cannot block, or came too late to. The agent hears of the first kind once, and of the second once for each file. */
function afterwards(weighing: Weighing, verdict: Verdict, role: ModelRole): void {
  const { monitor, session, attempt, shadow } = weighing;
  const [violation] = standing(weighing, [verdict]).violations;
  if (!violation) return;
  const { rule, findings: [finding] } = violation;
  const isLate = wouldBlock(weighing, rule, role);
  const mark = isLate ? `${rule.id} ${finding?.path ?? ''}` : rule.id;
  if (shadow || monitor.models.use !== 'on') {
    if (isLate) recordSendBack(monitor, session, attempt, [violation], true);
  } else if (!current(monitor, session).noted.includes(mark)) {
    leaveNotes(monitor.memory, session.id, (isLate ? lateText : noteText)(violation, session.id));
    markNoted(monitor.memory, session.id, mark);
  }
  monitor.commit();
}

/** A model that is late time and again is not waited for, until it is in time once more. */
function timed({ models }: Monitor, role: ModelRole, works: Promise<Verdict>[]): void {
  if (works.length === 0) return;
  const clock = (done: { value: Verdict }[]): void => models.clock(role, done.length === works.length || done.some(({ value }) => value));
  void within(performance.now() + DEADLINE_MS, works).then(clock, () => undefined);
}

/** What the agent must be stopped for, of all that is known by `deadline`. Whatever comes later is a note. */
export async function cascade(weighing: Weighing, deadline: number): Promise<Judgement> {
  const { monitor, session, change, shadow } = weighing;
  const { models } = monitor;
  const role = models.ready('judge') ? 'judge' : 'local';
  if (!models.ready(role)) return { violations: [], excused: [] };
  const passes = new Passes(monitor, session);
  const { brushed, plain, soft } = sort(weighing, role);
  const casesFor = (anchors: readonly Anchor[]): Case[] => casesOf(anchors, monitor.activity(session).turns, change);
  const filtered = async (matter: Case): Promise<Verdict> => {
    const flagged = await passes.filter(matter);
    return flagged && passes.agree(role, { ...matter, anchors: [flagged.rule] });
  };
  const direct = casesFor(brushed).map((matter) => passes.agree(role, matter));
  const screened = models.ready('local') ? casesFor(plain).map(filtered) : [];
  const hard = [...direct, ...screened];
  const awaited = [...(models.lags(role) ? [] : direct), ...(models.lags('local') ? [] : screened)];
  if (role === 'judge') timed(monitor, role, direct);
  timed(monitor, 'local', role === 'local' ? hard : screened);

  const waits = hard.length > 0 && !shadow && models.use === 'on' && models.trusted(role);
  if (waits && awaited.length > 0) await within(deadline, awaited);
  // A verdict from the cache is there at once, however slow its model.
  const timely = waits ? await within(0, hard) : [];
  const { violations, excused } = standing(weighing, timely.map(({ value }) => value));
  const blocking = violations.filter(({ rule }) => models.use === 'on' && wouldBlock(weighing, rule, role));
  if (blocking.length > 0) return { violations: blocking, excused };

  const late = [...hard.filter((work) => !timely.some((done) => done.work === work)), ...casesFor(soft).map((matter) => passes.agree(role, matter))];
  for (const work of late) void inBackground(monitor, work.then((verdict) => afterwards(weighing, verdict, role)));
  const goal = [...brushed, ...plain, ...soft].find((anchor) => anchor.role === 'goal');
  void Promise.all(hard).then((verdicts) => {
    if (!goal || verdicts.some((verdict) => verdict?.rule === goal)) return;
    for (const path of change.paths) monitor.activity(session).served.add(`${goal.id} ${path}`);
  }, () => undefined);
  return { violations: [], excused };
}
