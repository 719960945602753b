// The gate, asked by the user or an agent. Nothing is recorded.
import path from 'node:path';
import type { Effect, FileEffect } from '../../gate/effect';
import { effectsOf } from '../../gate/effects';
import { clauseOf, excerptOf } from '../../gate/effects/changes';
import { type Anchor, whySteering } from '../../intent/anchor';
import { settleAgentEdits } from '../../intent/rules-files/agent-edits';
import type { Standpoint } from '../../intent/session';
import type { Answers, FileChange, Objection, Request } from '../../protocol';
import { blocks, whyInQuestion } from '../cascade/trust';
import { actsInOffFolder, judgeHere, pathsOf, placeOf, situationOf } from '../events/situation';
import { sendBackText, type Violation } from '../events/wording';
import { whyInactive } from '../inactive';
import type { Monitor } from '../monitor';

const objectionsOf = ({ rule: { id, quote, source }, findings }: Violation): Objection[] =>
  findings.map((finding) => ({ path: finding.path, line: finding.line, quote, problem: finding.problem, anchor: id, source }));

function describe(effect: Effect): string {
  if (effect.kind === 'run') return `runs ${excerptOf(effect)}${effect.acts.length > 0 ? ` (${effect.acts.join(', ')})` : ''}`;
  return effect.kind === 'file' ? clauseOf(effect) : `${effect.op}s the package ${effect.name}`;
}

export async function explain(monitor: Monitor, standpoint: Standpoint, { action, folder }: Request<'explain'>): Promise<Answers['explain']> {
  await settleAgentEdits(monitor.memory, standpoint);
  const session = monitor.memory.sessions.get(standpoint.id ?? '');
  const place = placeOf(standpoint, folder);
  const effects = effectsOf(action, place);
  const situation = situationOf(monitor, standpoint, place, session && monitor.activity(session).ranSinceChange);
  const { violations, excused } = await judgeHere(monitor, standpoint, effects, situation);
  const enforced = violations.filter(({ rule }) => blocks(monitor, session, rule));
  const inactive = whyInactive(monitor.home, folder, standpoint.paused)
    ?? (actsInOffFolder(monitor, effects, situation) ? 'its files lie in a folder that is switched off' : undefined);
  return {
    denied: enforced.length > 0 && !inactive,
    effects: [...new Set(effects.map(describe))],
    objections: enforced.flatMap(objectionsOf),
    sendBack: enforced.length > 0 ? sendBackText(enforced, standpoint.id, 1) : undefined,
    excused: [...new Set([
      ...excused.map(({ rule, exception }) => `"${rule.quote}" has an exception${exception.once ? ' for one use' : ''}: "${exception.quote}".`),
      ...violations.filter((each) => !enforced.includes(each))
        .map(({ rule }) => `"${rule.quote}" only steers: ${whySteering(rule) ?? whyInQuestion(monitor)}.`),
    ])],
    inactive,
  };
}

/** A diff does not say who wrote it, so it counts as a tool's work, which breaks no rule about editing by hand. */
function effectsOfChange({ path: name, before, after, movedFrom }: FileChange, worktree: string): FileEffect[] {
  const at = (each: string) => ({ kind: 'file', path: each, file: path.join(worktree, each), generated: true } as const);
  const texts = { before: before === null ? '' : before, after: after === null ? '' : after };
  if (movedFrom === undefined) return [{ ...at(name), ...texts, op: before === null ? 'create' : after === null ? 'delete' : 'change' }];
  return [
    { ...at(movedFrom), ...texts, op: 'delete', after: '', moved: name },
    { ...at(name), ...texts, op: 'create', before: '', moved: movedFrom },
  ];
}

/** Nor does it say when it was written, or whether leave was asked as a rules file demands. The built-in anchor binds agents alone. */
const bindsDiffs = ({ checks, approval, source }: Anchor): boolean =>
  !(approval && source.file) && !checks.some(({ kind }) => kind === 'read-only' || kind === 'self');

export async function check(monitor: Monitor, { files, ...where }: Request<'check'>): Promise<Answers['check']> {
  const standpoint = monitor.standpoint(where);
  await settleAgentEdits(monitor.memory, standpoint);
  const effects = files.flatMap((change) => effectsOfChange(change, standpoint.worktree));
  const { violations } = await judgeHere(monitor, standpoint, effects, situationOf(monitor, standpoint, placeOf(standpoint, where.folder)));
  const session = monitor.memory.sessions.get(standpoint.id ?? '');
  return {
    objections: violations.filter(({ rule }) => blocks(monitor, session, rule) && bindsDiffs(rule)).flatMap(objectionsOf),
    unread: monitor.memory.rulesFiles.problemsIn(standpoint.project, standpoint.worktree, pathsOf(effects)),
  };
}
