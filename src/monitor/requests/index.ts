// What clients ask of the monitor.
import { edit } from '../../intent/editing';
import { settleAgentEdits } from '../../intent/rules-files/agent-edits';
import { messageOf } from '../../platform/files';
import { checkoutOf } from '../../platform/project';
import { type Answers, type Request, Requests } from '../../protocol';
import type { Faculties } from '../faculties';
import { refuseIfOff } from '../inactive';
import type { Monitor } from '../monitor';
import { overrule } from '../send-backs';
import { isProbe } from '../setup/doctor-probe';
import { checkAction, proposeHere, readIntent } from './agent-requests';
import { check, explain } from './dry-runs';
import { agentViews, report, snapshot } from './views';

type Name = Exclude<keyof Answers, 'stop' | keyof Faculties['handlers']>;

function status({ identity, problems, home, memory }: Monitor): Answers['status'] {
  return { monitor: identity, agents: agentViews(home, memory.sessions.all(), (problem) => problems.push(problem)), problems };
}

const HANDLERS: { [N in Name]: (monitor: Monitor, request: Request<N>, cancel?: AbortSignal) => Answers[N] | Promise<Answers[N]> } = {
  status,
  refresh: (monitor) => (monitor.onChange(), null),

  async snapshot(monitor, where) {
    await settleAgentEdits(monitor.memory, monitor.standpoint(where));
    monitor.commit();
    return snapshot(monitor, where);
  },

  report,

  change(monitor, { change, ...where }) {
    refuseIfOff(monitor.home, where.folder);
    const done = monitor.committing(() => (change.op === 'allow-once' || change.op === 'wrong-rule'
      ? overrule(monitor, change.id, change.op === 'wrong-rule' ? 'wrong' : 'allowed-once')
      : edit(monitor.memory, monitor.standpoint(where), change)));
    return { done };
  },

  explain: (monitor, request) => explain(monitor, monitor.standpoint(request), request),
  check,

  readIntent,
  checkAction,
  propose: proposeHere,

  async examine(monitor) {
    const { memory, store } = monitor;
    for (const { id } of memory.sessions.all().filter(isProbe)) memory.sessions.delete(id);
    try {
      monitor.commit();
      await store.save();
      return status(monitor);
    } catch (error) {
      return { ...status(monitor), unsaved: messageOf(error) };
    }
  },

  testModel: ({ models }, { role }, cancel) => models.test(role, cancel),
  calibrate: ({ models }, { role, prompt }) => models.calibrate(role, prompt),
  relayed: ({ models }, { id, reply }) => (models.windows.answer(id, reply), null),
};

/** An import may hold rules for a project that is only now seen. */
async function meet(monitor: Monitor, request: object): Promise<void> {
  if ('folder' in request && typeof request.folder === 'string') await monitor.faculties.meet(checkoutOf(request.folder).project);
}

export async function answer(monitor: Monitor, name: string, request: unknown, cancel?: AbortSignal): Promise<unknown> {
  const own = HANDLERS as Record<string, (monitor: Monitor, request: object, cancel?: AbortSignal) => unknown>;
  const ofFaculties = monitor.faculties.handlers as Record<string, (request: never, cancel?: AbortSignal) => unknown>;
  if (!Object.hasOwn(own, name) && !Object.hasOwn(ofFaculties, name)) throw new Error(`The monitor (version ${monitor.identity.version}) does not know "${name}".`);
  const parsed = Requests[name as Name].parse(request);
  await meet(monitor, parsed);
  return own[name] ? own[name](monitor, parsed, cancel) : ofFaculties[name]?.(parsed as never, cancel);
}
