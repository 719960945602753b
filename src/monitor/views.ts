import { AGENTS, isInstalled } from '../agents';
import { type Anchor, isActive, isEnforced, isForming, isJudged, isProposal, isRule, mayBlock, standingOf, statusOf, whySteering } from '../intent/anchor';
import type { Memory } from '../intent/memory';
import { proposalsIn } from '../intent/proposals';
import type { Session } from '../intent/session';
import { realPath } from '../platform/files';
import type { Home } from '../platform/home';
import { offBy, readMode } from '../platform/settings';
import type { AgentView, AnchorView, Report, SessionView, Snapshot, Where } from '../protocol';
import { isInFullView } from './cascade/doubts';
import { isInQuestion, isJudging, whyInQuestion } from './cascade/trust';
import { isProbe } from './doctor-probe';
import type { Monitor } from './monitor';
import { precisionOf, type SendBack } from './send-backs';
import { trustSteps } from './setup';

const SESSIONS = 12;
const SEND_BACKS = 50;
const HISTORY = 10;

function historyOf(memory: Memory, anchor: Anchor): string[] {
  const history = [];
  for (let old = memory.get(anchor.supersedes ?? ''); old && history.length < HISTORY; old = memory.get(old.supersedes ?? '')) history.push(old.statement);
  return history;
}

function byAnchor(sendBacks: readonly SendBack[]): Map<string, SendBack[]> {
  const groups = new Map<string, SendBack[]>();
  for (const each of sendBacks) if (!groups.get(each.anchor)?.push(each)) groups.set(each.anchor, [each]);
  return groups;
}

/** What the gate and the cascade would make of it in this session just now. */
function forceOf(monitor: Monitor, anchor: Anchor, session?: Session): Pick<AnchorView, 'enforced' | 'judged' | 'whySteering'> {
  const [checked, weighed] = [isEnforced(anchor), isJudged(anchor) && mayBlock(anchor) && isJudging(monitor)];
  const enforced = checked && !isInQuestion(monitor, session, anchor);
  const judged = weighed && (!session || isInFullView(monitor, session, anchor));
  const inDoubt = checked ? !enforced : weighed && !judged && isRule(anchor);
  const needsReason = anchor.checks.length > 0 || isProposal(anchor) || isForming(anchor);
  return { enforced, judged, whySteering: inDoubt ? whyInQuestion(monitor) : needsReason ? whySteering({ ...anchor, status: statusOf(anchor) }) : undefined };
}

export function anchorView(monitor: Monitor, anchor: Anchor, session?: Session, sendBacks: readonly SendBack[] = []): AnchorView {
  const { id, role, statement, quote, scope, lifetime, source, pinned = false, exceptions, evidence, lastConfirmed } = anchor;
  return {
    id, role, statement, quote, lifetime, source, pinned, evidence, lastConfirmed,
    standing: standingOf(anchor),
    scope: isProposal(anchor) ? 'project' : scope,
    status: statusOf(anchor),
    ...forceOf(monitor, anchor, session),
    exceptions: [...new Set(exceptions.map((exception) => exception.quote))].filter((each) => each !== quote),
    history: historyOf(monitor.memory, anchor),
    precision: precisionOf(sendBacks),
  };
}

/** `sessions` tell when each agent last sent an event. */
export function agentViews(home: Home, sessions: readonly Session[], onProblem: (problem: string) => void): AgentView[] {
  const real = sessions.filter((session) => !isProbe(session));
  return AGENTS.map((agent) => {
    const { name, title } = agent;
    const lastEventAt = real.reduce((latest, session) => (session.agent === name ? Math.max(latest, session.lastAt) : latest), 0) || undefined;
    return { name, title, lastEventAt, installed: isInstalled(agent, home, onProblem) };
  });
}

function sessionView(memory: Memory, { id, agent, startedAt, lastAt, ended = false }: Session): SessionView {
  return { id, agent, startedAt, lastAt, ended, title: memory.ofSession(id).findLast(({ role }) => role === 'goal')?.statement ?? '' };
}

export function snapshot(monitor: Monitor, where: Where): Snapshot {
  const { home, memory, sendBacks, problems } = monitor;
  const standpoint = monitor.standpoint(where);
  const sessions = monitor.sessionsOf(standpoint.project);
  const all = sessions.flatMap(({ id }) => sendBacks.of(id));
  const grouped = byAnchor(all);
  const shown = memory.sessions.get(standpoint.id ?? '');
  const view = (anchor: Anchor): AnchorView => anchorView(monitor, anchor, shown, grouped.get(anchor.id));
  const done = memory.ofSession(standpoint.id).filter(({ status }) => status === 'done');
  const lasting = [...memory.distills(standpoint.project), ...memory.fromFiles(standpoint)].filter((anchor) => isActive(anchor) || statusOf(anchor) === 'stale');
  const agents = agentViews(home, memory.sessions.all(), (problem) => problems.push(problem));
  return {
    mode: readMode(home),
    offBy: offBy(home, realPath(where.folder)),
    agents,
    trustSteps: standpoint.id ? [] : trustSteps(agents.filter(({ installed }) => installed).map(({ name }) => name), where.folder, home),
    problems: standpoint.paused ? [...problems, 'This session is paused. Say "Double: resume" to the agent.'] : problems,
    worktree: standpoint.worktree,
    sessions: sessions.filter(({ id }, index) => index < SESSIONS || id === standpoint.id).map((session) => sessionView(memory, session)),
    session: standpoint.id,
    anchors: [...memory.inForce(standpoint), ...done, ...proposalsIn(memory, standpoint.project)].map(view),
    memory: lasting.filter(isRule).map(view),
    sendBacks: sendBacks.of(standpoint.id ?? '').slice(-SEND_BACKS).reverse()
      .map(({ id, at, anchor, quote, tried, problem, redo, path, line, diff, shadow, outcome }) => ({ id, at, anchor, quote, tried, problem, redo, path, line, diff, shadow, outcome })),
    precision: precisionOf(all),
    undo: memory.lastStep(standpoint.project)?.label,
    models: monitor.models.view,
    taste: monitor.faculties.taste.glance(standpoint.project),
    profile: monitor.faculties.profile.view(standpoint),
    forming: monitor.faculties.forming.view(standpoint),
    review: { holds: monitor.faculties.claims.view(standpoint), unconfirmed: monitor.faculties.findings.unconfirmed(standpoint) },
    evaluator: monitor.faculties.evaluator.view(standpoint),
  };
}

export async function report(monitor: Monitor, where: Where): Promise<Report> {
  const { project } = monitor.standpoint(where);
  const { reactions, taste, profile, claims } = monitor.faculties;
  const { proof } = await taste.view(where);
  const all = monitor.sessionsOf(project).flatMap(({ id }) => monitor.sendBacks.of(id));
  const anchors = [...byAnchor(all)].map(([id, sendBacks]) => ({ id, quote: sendBacks[0]?.quote ?? '', ...precisionOf(sendBacks) }));
  return {
    ...precisionOf(all), anchors, proof,
    reactions: reactions.counts(project), profile: profile.report(project), claims: claims.report(project), models: monitor.models.view,
  };
}
