import { callerOf } from '../agents';
import type { Agent, AgentEvent, Delivery, Reply } from '../agents/agent';
import { hear, type Utterance } from '../intent/hearing';
import type { Session } from '../intent/session';
import { messageOf, realPath } from '../platform/files';
import { checkoutOf } from '../platform/project';
import { offBy, readMode } from '../platform/settings';
import { clip, digest, oneLine } from '../platform/text';
import { redact, redactAndClip } from '../store/redact';
import { clearFromOutcomes } from './cascade/outcomes';
import { inBackground } from './cascade/patience';
import { chat } from './chat';
import { type Handled, logged } from './logged';
import type { Monitor } from './monitor';
import { readLater } from './readings';
import { endorseSendBacks } from './send-backs';
import { brief, briefAfterTool, briefAtPrompt, compacted, type Context, endTurn, expectEcho, takeEcho, wholeBrief, withAdvice, withNotes } from './telling';
import { afterTool, beforeTool, noticeCommits } from './tools';

/** A tool call refreshes a session's time this seldom, to spare the journal. */
const TOUCH_MS = 30_000;
const AGENT_MESSAGE_LENGTH = 1500;
/** Under 9,000 bytes in any script. */
const ANSWER_LENGTH = 2900;
const MAX_SUBAGENTS = 50;
/** These come many times in a turn. */
const FREQUENT = ['before-tool', 'after-tool', 'step', 'request'];

/** The event as its session's own, where a subagent has come under its own id or that of the subagent that started it. */
function adopted({ memory: { sessions } }: Monitor, agent: Agent, event: AgentEvent): AgentEvent {
  if (sessions.get(`${agent.name}:${event.session}`)) return event;
  const parent = sessions.all().find((each) => each.agent === agent.name && each.subagents?.includes(event.session));
  return parent ? { ...event, session: parent.id.slice(agent.name.length + 1), subagent: event.subagent ?? event.session } : event;
}

/** `undefined` in a folder that is switched off, where nothing may be written. */
function sessionOf({ memory, home }: Monitor, agent: Agent, event: AgentEvent): Session | undefined {
  const id = `${agent.name}:${event.session}`;
  const known = memory.sessions.get(id);
  if (offBy(home, realPath(event.cwd)) ?? (known && offBy(home, known.worktree))) return undefined;
  const now = Date.now();
  if (known && FREQUENT.includes(event.kind) && now - known.lastAt < TOUCH_MS) return known;
  const { project, worktree } = known ?? checkoutOf(event.cwd);
  const fresh = { id, agent: agent.name, project, worktree, startedAt: now, turn: 0, exceptions: [], created: [], noted: [], notes: [] };
  const started = event.kind === 'subagent-start' && event.subagent && { subagents: [...known?.subagents ?? [], event.subagent].slice(-MAX_SUBAGENTS) };
  return memory.sessions.put({ ...fresh, ...known, ...started, lastAt: now, ended: event.kind === 'session-end' });
}

function listen({ monitor, session: { id } }: Context, utterance: Utterance): void {
  const { memory, sendBacks } = monitor;
  const session = memory.sessions.get(id) as Session;
  const since = session.turn - (utterance.kind === 'prompt' ? 1 : 0);
  const sentBack = sendBacks.of(id).filter(({ turn, shadow }) => turn >= since && !shadow).at(-1)?.anchor;
  readLater(monitor, session, utterance);
  memory.undoable(session, () => `What was read from "${clip(oneLine(redactAndClip(utterance.text, 200)), 60)}".`, () => hear(memory, session, utterance, sentBack));
}

async function prompt(context: Context, { text, id }: Extract<AgentEvent, { kind: 'prompt' }>): Promise<Handled> {
  const { monitor, session } = context;
  const { memory } = monitor;
  const answer = await chat(monitor, session, text);
  if (answer !== undefined) {
    const told = `That message was a command to CodeDouble, which has carried it out and shown the user this answer. It needs no action from you.\n${answer.told}`;
    // Logging "purge" would store the very words it erases.
    return { notice: `CodeDouble: ${answer.shown}`, context: clip(told, ANSWER_LENGTH), answered: true, unrecorded: true };
  }
  if (session.paused) return {};
  const lastPrompt = id && digest(`${id} ${text.length} ${text.slice(0, 1000)}`);
  // The hook sends a prompt again when the monitor died before answering.
  if (lastPrompt && lastPrompt === session.lastPrompt) return { context: brief(context, text, true) };
  await noticeCommits(monitor, session);
  memory.updateSession(session.id, ({ turn, exceptions }) => ({ turn: turn + 1, lastPrompt, agentMessage: undefined, exceptions: exceptions.filter(({ spent }) => !spent) }));
  listen(context, { kind: 'prompt', text, question: session.agentMessage });
  endorseSendBacks(monitor, memory.sessions.get(session.id) as Session);
  return { context: briefAtPrompt(context, text) };
}

function keepMessage({ monitor: { memory }, session }: Context, message: string): void {
  memory.updateSession(session.id, () => ({ agentMessage: redact(message.slice(-3 * AGENT_MESSAGE_LENGTH)).slice(-AGENT_MESSAGE_LENGTH) }));
}

async function handle(context: Context, event: AgentEvent): Promise<Handled> {
  const { monitor, agent, session, shadow } = context;
  if (event.kind === 'prompt') return event.subagent || takeEcho(context, event.text) ? { unrecorded: true } : prompt(context, event);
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
    case 'answers':
      for (const { question, answer } of event.answers) listen(context, { kind: 'answer', text: answer, question: redact(question) });
      return { context: brief(context) };
    case 'plan':
      listen(context, { kind: 'plan', text: event.text });
      return { context: brief(context) };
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

async function handleAndRecord(context: Context, given: AgentEvent, { lastMessage }: Delivery): Promise<Reply> {
  const { monitor, session: { id, project, paused, agentMessage = '' } } = context;
  const event = given.kind === 'stop' ? { ...given, message: given.message || (await lastMessage?.()) || agentMessage } : given;
  let reply: Handled = {};
  try {
    reply = await handle(context, event);
    if (!paused && !reply.unrecorded) {
      const notes = reply.sendBack ? [] : monitor.faculties.notes(context, event, reply);
      monitor.faculties.observe(context, event, reply);
      if (!context.shadow) reply = withAdvice(context, reply, notes);
    }
    if (!context.shadow) reply = { ...reply, ...withNotes(context, event, reply) };
    if (reply.context && !reply.answered) reply = { ...reply, context: monitor.faculties.forming.askingOnce(id, reply.context) };
  } finally {
    try {
      monitor.commit();
      if (!paused && !reply.unrecorded) monitor.store.log({ at: Date.now(), session: id, project, kind: event.kind, data: logged(event, reply) });
    } catch (error) {
      monitor.warn(`The journal could not be written, so recent changes are only in memory: ${messageOf(error)}`);
    }
  }
  return reply;
}

/** One hook call, from the payload to its reply. `entry` is the agent whose settings named the hook. `undefined` is no opinion. */
export async function handleHook(monitor: Monitor, entry: string, payload: unknown): Promise<unknown> {
  const mode = readMode(monitor.home);
  const agent = callerOf(entry, payload);
  const delivery = mode === 'off' ? undefined : agent.parse(payload);
  if ((!delivery || delivery.event.kind === 'step') && mode !== 'off') monitor.faculties.claims.overhear(agent, payload);
  const event = delivery && adopted(monitor, agent, delivery.event);
  const session = event && sessionOf(monitor, agent, event);
  if (!delivery || !event || !session) return undefined;
  await monitor.faculties.portable.meet(session.project);
  const context = { monitor, agent, session, shadow: mode === 'shadow', carries: delivery.carries };
  const reply = await monitor.activity(session).repeats.once(entry, delivery, () => handleAndRecord(context, event, delivery));
  return delivery.reply(context.shadow ? { notice: reply.notice, answered: reply.answered } : reply);
}
