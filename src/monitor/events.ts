import { agentNamed } from '../agents';
import type { Agent, AgentEvent, Reply } from '../agents/agent';
import { Brief } from '../intent/brief';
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
import { afterTool, beforeTool, noticeCommits } from './tools';

/** A tool call refreshes a session's time this seldom, to spare the journal. */
const TOUCH_MS = 30_000;
const AGENT_MESSAGE_LENGTH = 1500;
/** Under 9,000 bytes in any script. */
const ANSWER_LENGTH = 2900;

interface Context {
  monitor: Monitor;
  agent: Agent;
  session: Session;
  shadow: boolean;
}

/** `undefined` in a folder that is switched off, where nothing may be written. */
function sessionOf({ memory, home }: Monitor, agent: Agent, event: AgentEvent): Session | undefined {
  const id = `${agent.name}:${event.session}`;
  const known = memory.sessions.get(id);
  if (offBy(home, realPath(event.cwd)) ?? (known && offBy(home, known.worktree))) return undefined;
  const now = Date.now();
  if (known && event.kind.endsWith('-tool') && now - known.lastAt < TOUCH_MS) return known;
  const { project, worktree } = known ?? checkoutOf(event.cwd);
  const fresh = { id, agent: agent.name, project, worktree, startedAt: now, turn: 0, exceptions: [], created: [], noted: [], notes: [] };
  return memory.sessions.put({ ...fresh, ...known, lastAt: now, ended: event.kind === 'session-end' });
}

/** The whole brief if it has changed or the agent has lost it; else a reminder, when there is a `request`. */
function brief({ monitor: { memory }, agent, session: { id }, shadow }: Context, request?: string, always = false): string | undefined {
  const session = memory.sessions.get(id);
  if (shadow || !session || session.paused) return undefined;
  const current = new Brief(memory.bearingOn(session, []), agent.reads);
  if (!always && session.told === current.digest) return request === undefined ? undefined : current.reminder(request);
  memory.updateSession(id, () => ({ told: current.digest }));
  return current.whole(request);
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
    const told = `That message was a command to CodeDouble, which has carried it out and shown the user this answer. It needs no action from you.\n${answer}`;
    // Logging "purge" would store the very words it erases.
    return { notice: `CodeDouble: ${answer}`, context: clip(told, ANSWER_LENGTH), unrecorded: true };
  }
  if (session.paused) return {};
  const lastPrompt = id && digest(`${id} ${text.length} ${text.slice(0, 1000)}`);
  // The hook sends a prompt again when the monitor died before answering.
  if (lastPrompt && lastPrompt === session.lastPrompt) return { context: brief(context, text, true) };
  await noticeCommits(monitor, session);
  memory.updateSession(session.id, ({ turn, exceptions }) => ({ turn: turn + 1, lastPrompt, agentMessage: undefined, exceptions: exceptions.filter(({ spent }) => !spent) }));
  listen(context, { kind: 'prompt', text, question: session.agentMessage });
  endorseSendBacks(monitor, memory.sessions.get(session.id) as Session);
  return { context: brief(context, text) };
}

async function handle(context: Context, event: AgentEvent): Promise<Handled> {
  const { monitor, agent, session, shadow } = context;
  const { memory } = monitor;
  if (event.kind === 'prompt') return prompt(context, event);
  if (session.paused) return {};
  switch (event.kind) {
    case 'session-start': return { context: brief(context, undefined, true) };
    case 'subagent-start': return { context: new Brief(memory.bearingOn(session, []), agent.reads).whole() };
    case 'before-tool': return beforeTool(monitor, session, event, shadow);
    case 'after-tool': return afterTool(monitor, session, event);
    case 'answers':
      for (const { question, answer } of event.answers) listen(context, { kind: 'answer', text: answer, question: redact(question) });
      return { context: brief(context) };
    case 'plan':
      listen(context, { kind: 'plan', text: event.text });
      return { context: brief(context) };
    case 'compaction':
      memory.updateSession(session.id, () => ({ told: undefined, noted: [] }));
      return {};
    case 'stop':
      void inBackground(monitor, clearFromOutcomes(monitor, session));
      memory.updateSession(session.id, () => ({ agentMessage: redact(event.message.slice(-3 * AGENT_MESSAGE_LENGTH)).slice(-AGENT_MESSAGE_LENGTH) }));
      return {};
    case 'step': case 'request': case 'message': case 'session-end': return {};
  }
}

/** Adds what the user did in the panel since, on an event whose reply reaches the agent. */
function withNotes({ monitor: { memory }, session: { id, notes } }: Context, event: AgentEvent, reply: Reply): Reply {
  const fits = Buffer.byteLength([reply.context, ...notes].join('\n\n')) < 9000;
  if (notes.length === 0 || reply.sendBack || event.subagent || !fits || !['prompt', 'before-tool', 'after-tool'].includes(event.kind)) return reply;
  memory.updateSession(id, () => ({ notes: [] }));
  return { ...reply, context: [...notes, reply.context].filter(Boolean).join('\n\n') };
}

/** One hook call, from the agent's payload to its reply. `undefined` is no opinion. */
export async function handleHook(monitor: Monitor, agentName: string, payload: unknown): Promise<unknown> {
  const mode = readMode(monitor.home);
  const agent = agentNamed(agentName);
  const parsed = mode === 'off' ? undefined : agent.parse(payload);
  const session = parsed && sessionOf(monitor, agent, parsed.event);
  if (!parsed || !session) return undefined;
  const { event } = parsed;
  const context = { monitor, agent, session, shadow: mode === 'shadow' };
  let reply: Handled = {};
  try {
    reply = await handle(context, event);
    if (!context.shadow) reply = { ...reply, ...withNotes(context, event, reply) };
  } finally {
    try {
      monitor.commit();
      const { id, project, paused } = session;
      if (!paused && !reply.unrecorded) monitor.store.log({ at: Date.now(), session: id, project, kind: event.kind, data: logged(event, reply) });
    } catch (error) {
      monitor.warn(`The journal could not be written, so recent changes are only in memory: ${messageOf(error)}`);
    }
  }
  return parsed.reply(context.shadow ? { notice: reply.notice } : reply);
}
