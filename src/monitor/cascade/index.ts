// The cascade, for anchors with no check: trivial changes pass, a local model filters, and the judge sees what is flagged or brushes an anchor.
import { covers, type Exception } from '../../gate/verdict';
import { type Anchor, isJudged, mayBlock } from '../../intent/anchor';
import type { Session } from '../../intent/session';
import type { ModelRole } from '../../models/model';
import type { Monitor } from '../monitor';
import { recordSendBack } from '../send-backs';
import { lateText, noteText, type Violation } from '../wording';
import { Brush } from './brush';
import type { Attempt, Change } from './change';
import { type Case, gateOf } from './gates';
import { inBackground, within } from './patience';
import { Passes } from './passes';

const MAX_ANCHORS = 15;

export interface Weighing {
  monitor: Monitor;
  session: Session;
  attempt: Attempt;
  change: Change;
  shadow: boolean;
}

export interface Judgement {
  violations: Violation[];
  excused: Exception[];
}

function casesOf({ monitor, session, change }: Weighing, anchors: readonly Anchor[]): Case[] {
  const turns = monitor.activity(session).turns.slice();
  const newest = anchors.toSorted((a, b) => b.lastConfirmed - a.lastConfirmed);
  return (['quality', 'drift'] as const)
    .map((gate) => ({ gate, turns, change, anchors: newest.filter((anchor) => gateOf(anchor) === gate).slice(0, MAX_ANCHORS) }))
    .filter((matter) => matter.anchors.length > 0);
}

/** Those that the change brushes, and those that only a local model looks at. */
function sort({ monitor, session, change }: Weighing): { brushed: Anchor[]; plain: Anchor[]; soft: Anchor[] } {
  const { turns, served } = monitor.activity(session);
  const brush = new Brush(change);
  // A goal is at stake once for each file, when a real piece of work goes into it.
  const atStake = ({ role, id }: Anchor): boolean => role !== 'goal' || (brush.isSubstantial && change.paths.some((path) => !served.has(`${id} ${path}`)));
  const touches = (anchor: Anchor): boolean =>
    (anchor.role === 'goal' ? brush.isStranger([anchor.sentence, ...turns.map(({ text }) => text)]) : brush.touches(anchor));
  const anchors = monitor.memory.inForce(session, []).filter((anchor) => isJudged(anchor) && atStake(anchor));
  const brushed = anchors.filter((anchor) => mayBlock(anchor) && touches(anchor));
  return {
    brushed,
    plain: change.programs ? [] : anchors.filter((anchor) => mayBlock(anchor) && !brushed.includes(anchor)),
    soft: anchors.filter((anchor) => !mayBlock(anchor) && !anchor.broad && !session.noted.includes(anchor.id) && touches(anchor)),
  };
}

/** The user may have spoken while the models were thinking. */
function standing({ monitor: { memory }, session }: Weighing, found: readonly (Violation | undefined)[]): Judgement {
  const inForce = memory.inForce(memory.sessions.get(session.id) ?? session, []).filter(isJudged);
  const judgement: Judgement = { violations: [], excused: [] };
  for (const { rule: { id }, findings } of found.filter((violation) => violation !== undefined)) {
    const rule = inForce.find((anchor) => anchor.id === id);
    const exception = rule?.exceptions.find((each) => findings.every((finding) => covers(each, finding)));
    if (exception) judgement.excused.push(exception);
    else if (rule) judgement.violations.push({ rule, findings });
  }
  return judgement;
}

/** A verdict that cannot block, or came too late to. */
function afterwards({ monitor, session, attempt, shadow }: Weighing, violations: readonly Violation[], role: ModelRole): void {
  const silent = shadow || monitor.models.use !== 'on';
  for (const violation of violations) {
    const { rule } = violation;
    const wouldBlock = mayBlock(rule) && monitor.models.trusted(role);
    if (silent && wouldBlock) recordSendBack(monitor, session, attempt, [violation], true);
    else if (!silent && (wouldBlock || !monitor.memory.sessions.get(session.id)?.noted.includes(rule.id))) {
      const note = (wouldBlock ? lateText : noteText)(violation, session.id);
      monitor.memory.updateSession(session.id, ({ notes, noted }) => ({ notes: [...notes, note].slice(-10), noted: [...new Set([...noted, rule.id])] }));
    }
  }
  if (violations.length > 0) monitor.commit();
}

/** What the agent must be stopped for, of all that is known by `deadline`. Whatever comes later is a note. */
export async function cascade(weighing: Weighing, deadline: number): Promise<Judgement> {
  const { monitor, session, change, shadow } = weighing;
  const { models } = monitor;
  const role = models.ready('judge') ? 'judge' : 'local';
  if (!models.ready(role)) return { violations: [], excused: [] };
  const passes = new Passes(monitor, session);
  const { brushed, plain, soft } = sort(weighing);
  const filtered = async (matter: Case): Promise<Violation | undefined> => {
    const flagged = await passes.filter(matter);
    return flagged && passes.agree(role, { ...matter, anchors: [flagged.rule] });
  };
  const hard = [...casesOf(weighing, brushed).map((matter) => passes.agree(role, matter)), ...(models.ready('local') ? casesOf(weighing, plain).map(filtered) : [])];

  const waits = hard.length > 0 && !shadow && models.use === 'on' && models.trusted(role);
  const timely = waits ? await within(deadline, hard) : [];
  const judgement = standing(weighing, timely.map(({ value }) => value));
  if (judgement.violations.length > 0) return judgement;

  const goal = [...brushed, ...plain].find((anchor) => anchor.role === 'goal');
  for (const path of goal ? change.paths : []) monitor.activity(session).served.add(`${goal?.id} ${path}`);
  const late = [...hard.filter((work) => !timely.some((done) => done.work === work)), ...casesOf(weighing, soft).map((matter) => passes.agree(role, matter))];
  for (const work of late) void inBackground(monitor, work.then((violation) => afterwards(weighing, standing(weighing, [violation]).violations, role)));
  return judgement;
}
