// A session with scripted models. A script sees what a model would, and the two passes are told apart by their order.
import { afterEach } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { Monitor } from '../../src/monitor/monitor';
import { Direct } from '../support/direct';
import { modelServer } from '../support/model-server';

export const PASS = { reasoning: '', contradicts: false, anchor: '', line: '', problem: '', redo: '' };

export const operation = (op: string, more = {}) =>
  ({ op, anchor: '', quote: '', role: 'constraint', lasts: 'session', checks: [], traces: [], broad: false, ...more });

export const idOf = (data: any, words: string) => data.anchors.find(({ says }: any) => says.includes(words))?.id ?? '';

/** Objects to a change that shows `line`, in the name of the anchor that says `words`. */
export const objects = (words: string, line: string) => (data: any) => (JSON.stringify(data.change).includes(JSON.stringify(line).slice(1, -1))
  ? { ...PASS, contradicts: true, anchor: idOf(data, words), line, problem: 'keeps state in memory', redo: 'Use the orders table.' }
  : PASS);

export const never = () => new Promise(() => undefined);

/** A model that answers when the test says so. */
export function held() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  return { release, after: <T>(answer: () => T) => released.then(answer) };
}

interface Scripts {
  reader?: (data: any, pass: number) => unknown;
  gate?: (data: any, pass: number) => unknown;
  todos?: (data: any, pass: number) => unknown;
}

const opened: (() => void)[] = [];
afterEach(() => opened.splice(0).forEach((close) => close()));

async function scripted(scripts: Scripts) {
  const passes = new Map<string, number>();
  const server = await modelServer(async ({ data }) => {
    const pass = passes.get(JSON.stringify(data)) ?? 0;
    passes.set(JSON.stringify(data), pass + 1);
    if (data.change) return await scripts.gate?.(data, pass) ?? PASS;
    return data.todos ? { done: await scripts.todos?.(data, pass) ?? [] } : { operations: await scripts.reader?.(data, pass) ?? [] };
  });
  opened.push(server.close);
  return Object.assign(server, { scripts, asked: (field: string) => server.requests.filter(({ data }) => field in data) });
}

export async function judged(roles: { judge?: Scripts; local?: Scripts }, files: Record<string, string> = {}) {
  const direct = await Direct.open();
  opened.push(() => direct.leave());
  const [judge, local] = await Promise.all([scripted(roles.judge ?? {}), scripted(roles.local ?? {})]);
  const { monitor } = direct;
  updateModels(monitor.home, { judge: roles.judge && judge.model(), local: roles.local && local.model() });
  const folder = direct.repo(files);
  const agent = await direct.session(folder);
  const session = () => direct.monitor.memory.sessions.get(`claude:${agent.id}`)!;
  return {
    direct, monitor, agent, judge, local, folder, session,
    /** Returns once the models have read it. */
    async say(text: string) {
      await agent.say(text);
      const { listing, reading } = direct.monitor.activity(session());
      await Promise.all([listing, reading]);
    },
    async restart() {
      direct.monitor.close();
      direct.monitor = await Monitor.open(monitor.home, monitor.identity);
    },
    rules: async () => (await direct.ask('snapshot', folder)).anchors.filter(({ role }: any) => role !== 'goal'),
  };
}
