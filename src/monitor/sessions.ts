// Which session an event belongs to, and how a session stands after a wait.
import * as z from 'zod';
import type { Agent, AgentEvent } from '../agents/agent';
import type { Session } from '../intent/session';
import { realPath } from '../platform/files';
import { checkoutOf } from '../platform/project';
import { offBy } from '../platform/settings';
import { isOff } from './inactive';
import type { Monitor } from './monitor';

/** A tool call refreshes a session's time this seldom, to spare the journal. */
const TOUCH_MS = 30_000;
const MAX_SUBAGENTS = 50;
/** These come many times in a turn. */
const FREQUENT = ['before-tool', 'after-tool', 'step', 'request'];

const ToolCall = z.object({ session_id: z.string().optional(), conversation_id: z.string().optional(), tool_name: z.string() });

const idOf = (agent: Agent, own: string | undefined): string => `${agent.name}:${own}`;

/** The session as it is after a wait. */
export const current = ({ memory }: Monitor, session: Session): Session => memory.sessions.get(session.id) ?? session;

/** While slow work went on, the monitor may have closed, or the user paused or switched off. Nothing more is then sent or written. */
export const isLive = ({ models, memory, home }: Monitor, { id, worktree }: Pick<Session, 'id' | 'worktree'>): boolean =>
  !models.closed && !memory.sessions.get(id)?.paused && !isOff(home, worktree);

/** The event as its session's own, where a subagent has come under its own id or that of the subagent that started it. */
export function adopted({ memory: { sessions } }: Monitor, agent: Agent, event: AgentEvent): AgentEvent {
  if (sessions.get(idOf(agent, event.session))) return event;
  const parent = sessions.all().find((each) => each.agent === agent.name && each.subagents?.includes(event.session));
  return parent ? { ...event, session: parent.id.slice(agent.name.length + 1), subagent: event.subagent ?? event.session } : event;
}

/** `undefined` in a folder that is switched off, where nothing may be written. */
export function sessionOf({ memory, home }: Monitor, agent: Agent, event: AgentEvent): Session | undefined {
  const id = idOf(agent, event.session);
  const known = memory.sessions.get(id);
  const cwd = realPath(event.cwd);
  if ([...new Set([cwd, known?.worktree ?? cwd])].some((folder) => offBy(home, folder))) return undefined;
  const now = Date.now();
  if (known && FREQUENT.includes(event.kind) && now - known.lastAt < TOUCH_MS) return known;
  const { project, worktree } = known ?? checkoutOf(event.cwd);
  const fresh = { id, agent: agent.name, project, worktree, startedAt: now, turn: 0, exceptions: [], created: [], noted: [], notes: [] };
  const started = event.kind === 'subagent-start' && event.subagent && { subagents: [...known?.subagents ?? [], event.subagent].slice(-MAX_SUBAGENTS) };
  return memory.sessions.put({ ...fresh, ...known, ...started, lastAt: now, ended: event.kind === 'session-end' });
}

/** The session and the tool of a payload that its adapter makes no action of. */
export function unknownCall(monitor: Monitor, agent: Agent, payload: unknown): { session: Session; tool: string } | undefined {
  const call = ToolCall.safeParse(payload).data;
  const session = call && monitor.memory.sessions.get(idOf(agent, call.session_id ?? call.conversation_id));
  return call && session && isLive(monitor, session) ? { session, tool: call.tool_name } : undefined;
}
