// One hook call, from its payload to its reply.
import { callerOf } from '../../agents';
import type { AgentEvent, Delivery, Reply } from '../../agents/agent';
import { limitWords } from '../../agents/limits';
import { messageOf } from '../../platform/files';
import { readMode } from '../../platform/settings';
import { redact } from '../../store/redact';
import { clearFromOutcomes } from '../cascade/outcomes';
import { inBackground } from '../cascade/patience';
import type { Monitor } from '../monitor';
import { adopted, sessionOf, unknownCall } from '../sessions';
import type { Context, Handled } from './context';
import { logged } from './logged';
import { answers, plan, prompt } from './prompts';
import { followStops, isTyped } from './stop-reasons';
import { brief, briefAfterTool, compacted, endTurn, expectEcho, wholeBrief, withAdvice, withNotes } from './telling';
import { afterTool, beforeTool } from './tools';

const AGENT_MESSAGE_LENGTH = 1500;

function keepMessage({ monitor: { memory }, session }: Context, message: string): void {
  memory.updateSession(session.id, () => ({ agentMessage: redact(message.slice(-3 * AGENT_MESSAGE_LENGTH)).slice(-AGENT_MESSAGE_LENGTH) }));
}

async function handle(context: Context, event: AgentEvent): Promise<Handled> {
  const { monitor, agent, session, shadow } = context;
  if (event.kind === 'prompt') return !event.subagent && await isTyped(context, event.text) ? prompt(context, event) : { unrecorded: true };
  if (event.kind === 'subagent-start' && event.task) expectEcho(context, event.task);
  if (session.paused) return {};
  switch (event.kind) {
    case 'session-start': return { context: brief(context, undefined, agent.compaction === 'signalled') };
    case 'subagent-start': return { context: wholeBrief(context) };
    case 'request': return { context: wholeBrief(context), unrecorded: true };
    case 'before-tool': return beforeTool(monitor, session, event, shadow);
    case 'after-tool': {
      const reply = await afterTool(monitor, session, event);
      return reply.context || event.subagent ? reply : { ...reply, context: briefAfterTool(context) };
    }
    case 'step': return { context: event.subagent ? undefined : briefAfterTool(context), unrecorded: true };
    case 'answers': return answers(context, event);
    case 'plan': return plan(context, event);
    case 'compaction':
      if (!event.subagent) compacted(context);
      return {};
    case 'message':
      if (!event.subagent) keepMessage(context, event.message);
      return { unrecorded: true };
    case 'stop':
      if (event.subagent) return { unrecorded: true };
      void inBackground(monitor, clearFromOutcomes(monitor, session));
      keepMessage(context, event.message);
      return endTurn(context, event, await monitor.faculties.hold(context, event));
    case 'session-end': return {};
  }
}

async function handleAndRecord(context: Context, given: AgentEvent, { lastMessage, sequel }: Delivery): Promise<Reply> {
  const { monitor, session: { id, project, paused, agentMessage = '' } } = context;
  const event = given.kind === 'stop' ? { ...given, message: given.message || (await lastMessage?.()) || agentMessage } : given;
  let reply: Handled = {};
  try {
    followStops(context, event, sequel);
    reply = await handle(context, event);
    if (!paused && !reply.unrecorded) {
      const notes = reply.sendBack ? [] : monitor.faculties.notes(context, event, reply);
      monitor.faculties.observe(context, event, reply);
      if (!context.shadow) reply = withAdvice(context, reply, notes);
    }
    if (!context.shadow) reply = { ...reply, ...withNotes(context, event, reply) };
  } finally {
    try {
      if (!paused && !reply.unrecorded) monitor.store.log({ at: Date.now(), session: id, project, kind: event.kind, data: logged(event, reply) });
      monitor.commit();
    } catch (error) {
      // The user is told where they would otherwise take a command for done.
      if (reply.answered) reply = { ...reply, notice: `${reply.notice}\n${messageOf(error)}` };
    }
  }
  return reply;
}

/** `entry` is the agent whose settings named the hook. `undefined` is no opinion. */
export async function handleHook(monitor: Monitor, entry: string, payload: unknown): Promise<unknown> {
  const mode = readMode(monitor.home);
  if (mode === 'off') return undefined;
  const agent = callerOf(entry, payload);
  const delivery = agent.parse(payload);
  if (delivery) limitWords(delivery.event);
  const unknown = !delivery || delivery.event.kind === 'step' ? unknownCall(monitor, agent, payload) : undefined;
  if (unknown) monitor.faculties.miss(unknown.session, unknown.tool);
  const event = delivery && adopted(monitor, agent, delivery.event);
  const session = event && sessionOf(monitor, agent, event);
  if (!delivery || !event || !session) return undefined;
  await monitor.faculties.meet(session.project);
  const context = { monitor, agent, session, shadow: mode === 'shadow', carries: delivery.carries };
  const reply = await monitor.activity(session).repeats.once(entry, delivery, () => handleAndRecord(context, event, delivery));
  return delivery.reply(context.shadow ? { notice: reply.notice, answered: reply.answered } : reply);
}
