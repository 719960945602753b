// A tool call, before and after it runs.
import path from 'node:path';
import type { AgentEvent } from '../../agents/agent';
import { BY_PATH_ALONE } from '../../agents/limits';
import type { Effect } from '../../gate/effect';
import { effectsOf } from '../../gate/effects';
import { filesOf, runsOf } from '../../gate/effects/changes';
import { isEnforced } from '../../intent/anchor';
import { OUTWARD } from '../../intent/lifting';
import { revivals } from '../../intent/revivals';
import { holdAgentEdits, settleAgentEdits } from '../../intent/rules-files/agent-edits';
import type { Session } from '../../intent/session';
import { clearTodos } from '../../intent/todo-evidence';
import { statOf } from '../../platform/files';
import { checkoutOf } from '../../platform/project';
import type { Call } from '../activity';
import { keepOutcome } from '../cascade/outcomes';
import type { Monitor } from '../monitor';
import { markNoted } from '../notes';
import { ALLOW_ONCE, recordSendBack } from '../send-backs';
import { current } from '../sessions';
import { changesSince, watch } from './aftermath';
import type { Handled } from './context';
import { decide } from './decision';
import { actsInOffFolder, judgeHere, pathsOf, placeOf, situationOf } from './situation';
import { landedText, noteText, sendBackText } from './wording';

const MAX_CREATED = 200;

type Before = Extract<AgentEvent, { kind: 'before-tool' }>;
type After = Extract<AgentEvent, { kind: 'after-tool' }>;

const does = (effects: readonly Effect[], ...acts: string[]): boolean => runsOf(effects).some((run) => run.acts.some((act) => acts.includes(act)));

/** Git is asked only when an agent has edited a rules file and there has been a commit since. */
export async function noticeCommits(monitor: Monitor, session: Session): Promise<void> {
  if (!monitor.memory.overlays(session.project).some(({ agentEdit }) => agentEdit)) return;
  const activity = monitor.activity(session);
  const stamp = statOf(path.join(checkoutOf(session.worktree).gitDir ?? '', 'logs', 'HEAD'))?.size;
  if (stamp !== undefined && stamp === activity.headStamp) return;
  activity.headStamp = stamp;
  await settleAgentEdits(monitor.memory, session);
}

export async function beforeTool(monitor: Monitor, session: Session, event: Before, shadow: boolean): Promise<Handled> {
  const { memory, sendBacks } = monitor;
  const activity = monitor.activity(session);
  const place = placeOf(session, event.cwd);
  const effects = effectsOf(event.action, place);
  const situation = situationOf(monitor, session, place, activity.ranSinceChange);
  if (actsInOffFolder(monitor, effects, situation)) return { unrecorded: true };
  if (event.action.kind === 'write' && event.action.content === undefined) monitor.warn(BY_PATH_ALONE);
  await noticeCommits(monitor, session);
  const attempt = { ...event, effects };
  const { blocking: [first, ...others], steering, excused, anchors } = await decide(monitor, session, attempt, situation, shadow);
  const outer = event.within === undefined ? undefined : activity.end(event.within);
  if (first && !outer?.shadowed) recordSendBack(monitor, session, attempt, [first, ...others], shadow);
  const sent = sendBacks.of(session.id).filter((each) => !each.shadow);
  if (first && !shadow) {
    const times = sent.filter(({ anchor }) => anchor === first.rule.id).length;
    return { effects, sendBack: sendBackText([first, ...others], session.id, times) };
  }

  const targets = sent.filter(({ outcome }) => !outcome || outcome === 'endorsed').flatMap((each) => each.path ?? []);
  activity.begin(event.call, {
    effects,
    excused,
    shadowed: first !== undefined,
    written: memory.rulesFiles.anchors(session.project, session.worktree, pathsOf(effects)),
    watch: event.action.kind === 'shell' ? watch(session.worktree, anchors, targets) : undefined,
  });
  const notes = shadow ? [] : [...steering, ...revivals(effects, anchors)].filter(({ rule }) => !session.noted.includes(rule.id)).slice(0, 2);
  markNoted(memory, session.id, ...notes.map(({ rule }) => rule.id));
  return { effects, context: notes.map((note) => noteText(note, session.id)).join('\n\n') };
}

/** Closes the one-use exceptions that the call used, and keeps track of the files it made. */
function account({ memory }: Monitor, session: Session, { effects, excused }: Call): void {
  const changed = filesOf(effects).some(({ scratch }) => !scratch);
  const committing = does(effects, 'commit', 'stage') && !does(effects, 'push');
  const used = new Set(excused.filter(({ once }) => once).map((exception) => JSON.stringify(exception)));
  const exceptions = session.exceptions.flatMap((exception) => {
    if (used.has(JSON.stringify(exception))) return committing && exception.quote !== ALLOW_ONCE ? [{ ...exception, spent: true }] : [];
    return exception.spent && changed ? [] : [exception];
  });
  const closed = session.exceptions.filter((exception) => used.has(JSON.stringify(exception))).map(({ anchor }) => anchor);
  const made = pathsOf(filesOf(effects).filter(({ op, moved }) => op === 'create' && !moved)).filter((each) => !session.created.includes(each));
  // Leeway has no count, and one push is no reason for the next.
  if (session.leeway && does(effects, ...OUTWARD)) memory.updateSession(session.id, () => ({ leeway: undefined }));
  if (used.size > 0 || made.length > 0 || exceptions.length < session.exceptions.length) {
    memory.updateSession(session.id, ({ created }) =>
      ({ exceptions, created: [...created, ...made].slice(-MAX_CREATED), ...(closed.length > 0 && { used: closed }) }));
  }
}

/** Notes on what changed unforeseen. A change that had been sent back counts as fought. */
async function aftermath(monitor: Monitor, session: Session, event: After, call: Call): Promise<string> {
  // Git moving the worktree to another commit is nobody's edit.
  if (!call.watch || does(call.effects, 'switch-branch', 'create-branch', 'pull', 'merge', 'rebase', 'stash', 'hard-reset')) return '';
  const foreseen = new Set(pathsOf(filesOf(call.effects).filter(({ after }) => after !== undefined || call.excused.length > 0)));
  const changes = changesSince(call.watch).filter((change) => !foreseen.has(change.path));
  if (changes.length === 0) return '';
  const { violations } = await judgeHere(monitor, session, changes, situationOf(monitor, session, placeOf(session, event.cwd)));
  return violations.filter(({ rule }) => isEnforced(rule) && !session.leeway?.includes(rule.id)).map(({ rule, findings }) => {
    const paths = [...new Set(findings.flatMap((finding) => finding.path ?? []))];
    const fought = monitor.sendBacks.of(session.id).findLast((each) => each.anchor === rule.id && !each.shadow && paths.includes(each.path ?? ''));
    if (fought && (!fought.outcome || fought.outcome === 'endorsed')) monitor.sendBacks.put({ ...fought, outcome: 'fought' });
    return landedText(rule, paths, session.id);
  }).slice(0, 3).join('\n\n');
}

export async function afterTool(monitor: Monitor, session: Session, event: After): Promise<Handled> {
  const { memory } = monitor;
  const activity = monitor.activity(session);
  const call = activity.end(event.call);
  // Nothing is known of its folder any more, so its output is not kept either.
  if (!call) {
    monitor.faculties.miss(session);
    return { unrecorded: true };
  }
  const { effects, written } = call;
  const context = await aftermath(monitor, session, event, call);
  activity.record(effects, event.failed);
  holdAgentEdits(memory, written, memory.rulesFiles.anchors(session.project, session.worktree, pathsOf(effects)));
  if (event.action.kind === 'shell' && runsOf(effects).some(({ program }) => program === 'git' || program === 'gh')) {
    await settleAgentEdits(memory, session, does(effects, 'commit'));
  }
  if (event.failed) return { effects, context };
  if (does(effects, ...OUTWARD)) activity.talk.spend();
  account(monitor, current(monitor, session), call);
  clearTodos(memory, session, effects);
  keepOutcome(monitor, session, { ...event, effects });
  return { effects, context };
}
