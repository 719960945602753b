// What clients ask of the monitor.
import path from 'node:path';
import type { Effect, FileEffect } from '../gate/effect';
import { effectsOf } from '../gate/effects';
import { excerptOf } from '../gate/effects/changes';
import { type Anchor, isEnforced } from '../intent/anchor';
import { edit } from '../intent/editing';
import { settleAgentEdits } from '../intent/rules-files/agent-edits';
import { realPath } from '../platform/files';
import { offBy } from '../platform/settings';
import { type Answers, type Objection, type Request, Requests } from '../protocol';
import type { Monitor } from './monitor';
import { overrule } from './send-backs';
import { judgeHere, placeOf, situationOf } from './situation';
import { agentViews, report, snapshot } from './views';
import { sendBackText, type Violation } from './wording';

type Name = Exclude<keyof Answers, 'stop'>;

function objections(violations: readonly Violation[], session: string | undefined): Objection[] {
  return violations.flatMap(({ rule, findings }) => findings.map((finding) => ({
    path: finding.path, line: finding.line, quote: rule.quote, problem: finding.problem, anchor: rule.id, message: sendBackText([{ rule, findings: [finding] }], session, 1),
  })));
}

function describe(effect: Effect): string {
  if (effect.kind === 'run') return `run ${excerptOf(effect)}${effect.acts.length > 0 ? ` (${effect.acts.join(', ')})` : ''}`;
  return effect.kind === 'file' ? `${effect.op} ${effect.path}` : `${effect.op} the package ${effect.name}`;
}

/** A diff does not say who wrote it or when, so it cannot break a hold, a rule about editing by hand, or our own. */
const appliesToDiffs = (anchor: Anchor): boolean => isEnforced(anchor) && anchor.source.kind !== 'built-in' && !anchor.checks.some(({ kind }) => kind === 'read-only');

const HANDLERS: { [N in Name]: (monitor: Monitor, request: Request<N>) => Answers[N] | Promise<Answers[N]> } = {
  status({ identity, problems, home, memory }) {
    return { monitor: identity, agents: agentViews(home, memory.sessions.all(), (problem) => problems.push(problem)), problems };
  },

  refresh: (monitor) => (monitor.onChange(), null),

  async snapshot(monitor, where) {
    await settleAgentEdits(monitor.memory, monitor.standpoint(where));
    monitor.commit();
    return snapshot(monitor, where);
  },

  report,

  change(monitor, { change, ...where }) {
    if (offBy(monitor.home, realPath(where.folder))) throw new Error('CodeDouble is switched off in this folder.');
    try {
      const overrules = change.op === 'allow-once' || change.op === 'wrong-rule';
      return { done: overrules ? overrule(monitor, change.id, change.op === 'wrong-rule' ? 'wrong' : 'allowed-once') : edit(monitor.memory, monitor.standpoint(where), change) };
    } finally {
      monitor.commit();
    }
  },

  async explain(monitor, { action, ...where }) {
    const standpoint = monitor.standpoint(where);
    const place = placeOf(standpoint, where.folder);
    const effects = effectsOf(action, place);
    const { violations, excused } = await judgeHere(monitor, standpoint, effects, situationOf(monitor, standpoint, place));
    return {
      effects: effects.map(describe),
      objections: objections(violations.filter(({ rule }) => isEnforced(rule)), standpoint.id),
      excused: [...new Set([
        ...excused.map(({ rule, exception }) => `"${rule.quote}" has an exception: "${exception.quote}".`),
        ...violations.filter(({ rule }) => !isEnforced(rule)).map(({ rule }) => `"${rule.quote}" is ${rule.status}, and only steers.`),
      ])],
    };
  },

  async check(monitor, { files, ...where }) {
    const standpoint = monitor.standpoint(where);
    const fileEffect = (name: string, op: FileEffect['op'], rest: Partial<FileEffect>): FileEffect =>
      ({ kind: 'file', op, path: name, file: path.join(standpoint.worktree, name), generated: true, ...rest });
    const effects = files.flatMap(({ path: name, before, after, movedFrom }) => {
      const [old, now] = [before === null ? '' : before, after === null ? '' : after];
      if (movedFrom) return [fileEffect(movedFrom, 'delete', { before: old, after: '', moved: name }), fileEffect(name, 'create', { before: '', after: now, moved: movedFrom })];
      return [fileEffect(name, before === null ? 'create' : after === null ? 'delete' : 'change', { before: old, after: now })];
    });
    const { violations } = await judgeHere(monitor, standpoint, effects, situationOf(monitor, standpoint, placeOf(standpoint, where.folder)));
    return { objections: objections(violations.filter(({ rule }) => appliesToDiffs(rule)), standpoint.id) };
  },
};

export function answer(monitor: Monitor, name: string, request: unknown): unknown {
  if (!Object.hasOwn(HANDLERS, name)) throw new Error(`The monitor (version ${monitor.identity.version}) does not know "${name}".`);
  const handler = HANDLERS[name as Name] as (monitor: Monitor, request: unknown) => unknown;
  return handler(monitor, Requests[name as Name].parse(request));
}
