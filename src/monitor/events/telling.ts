// What the agent is told, and when. Agents differ in which replies reach them, and in what we hear of a compaction.
import type { AgentEvent, Reply } from '../../agents/agent';
import { Brief } from '../../intent/brief';
import type { Session } from '../../intent/session';
import { digest, oneLine } from '../../platform/text';
import { guidanceOf, WITHDRAWN } from '../../taste/profile/guidance';
import { fits, leaveNotes, MAX_BYTES } from '../notes';
import { current } from '../sessions';
import type { Context } from './context';

/** What the profile can claim of a reply, however many anchors there are. */
const PROFILE_BYTES = 1500;
const MAX_ECHOES = 20;
/** The tool calls that a compaction may take to happen once it is announced, and that an agent which announces none goes untold. */
const CALLS_TO_COMPACT = 3;
const CALLS_UNTOLD = 10;

const now = ({ monitor, session }: Context): Session => current(monitor, session);
const change = ({ monitor: { memory }, session }: Context, changes: Partial<Session>): void => void memory.updateSession(session.id, () => changes);
const briefOf = (context: Context): Brief => Brief.of(context.monitor.memory, now(context), context.agent.reads);

/** The profile gets its own share, and any room that the anchors leave. `had` says that the agent was told of one before. */
function withProfile(ours: Brief, statements: readonly string[], request?: string, had = false): string | undefined {
  const whole = ours.whole(request, Buffer.byteLength(guidanceOf(statements, PROFILE_BYTES) ?? ''));
  const room = MAX_BYTES - Buffer.byteLength(`${whole ?? ''}\n\n`) - 1;
  return [whole, guidanceOf(statements, room) ?? (had && statements.length === 0 && WITHDRAWN)].filter(Boolean).join('\n\n') || undefined;
}

/** For a listener that remembers nothing: a subagent, or a single request. */
export const wholeBrief = (context: Context): string | undefined =>
  (context.carries ? withProfile(briefOf(context), context.monitor.faculties.profile.told) : undefined);

/** The whole brief if it has changed or the agent has lost it; else a reminder, when there is a `request`. One that cannot arrive stays owed. */
export function brief(context: Context, request?: string, lost = false): string | undefined {
  const { agent, shadow, carries } = context;
  const { told, paused } = now(context);
  if (shadow || paused || agent.compaction === 'harmless') return undefined;
  const ours = briefOf(context);
  const statements = context.monitor.faculties.profile.told;
  const covered = statements.length > 0 ? `${ours.digest}+${digest(statements.join('\n'))}` : ours.digest;
  if (!lost && told === covered) return request === undefined || !carries ? undefined : ours.reminder(request);
  change(context, { told: carries === true ? covered : undefined });
  return carries ? withProfile(ours, statements, request, told?.includes('+')) : undefined;
}

const nextRetelling = ({ agent }: Context): Partial<Session> => ({ retellIn: agent.compaction === 'silent' ? CALLS_UNTOLD : undefined });

export function briefAtPrompt(context: Context, request: string): string | undefined {
  const doubtful = now(context).retellIn !== undefined;
  change(context, nextRetelling(context));
  return brief(context, request, doubtful);
}

/** Within a turn, the brief is given only if it is owed or may have been compacted away. */
export function briefAfterTool(context: Context): string | undefined {
  const { told, retellIn } = now(context);
  if (context.agent.compaction === 'signalled') return undefined;
  if (retellIn !== undefined) change(context, retellIn > 1 ? { retellIn: retellIn - 1 } : nextRetelling(context));
  return told === undefined || retellIn === 1 ? brief(context, undefined, true) : undefined;
}

export function compacted(context: Context): void {
  change(context, { told: undefined, noted: [], ...(context.agent.compaction === 'announced' && { retellIn: CALLS_TO_COMPACT }) });
}

/** Adds what fits beside the reply's own context. The rest waits for the agent's next step. */
export function withAdvice<R extends Reply>(context: Context, reply: R, notes: readonly string[]): R {
  if (notes.length === 0) return reply;
  const joined = [reply.context, ...notes].filter(Boolean).join('\n\n');
  if (fits(joined)) return { ...reply, context: joined };
  leaveNotes(context.monitor.memory, context.session.id, ...notes);
  return reply;
}

/** Keeps a note that this reply cannot carry, and adds those that are waiting to one that can. */
export function withNotes(context: Context, event: AgentEvent, reply: Reply): Reply {
  const { notes } = now(context);
  if (!context.carries) {
    if (reply.context && !reply.answered) leaveNotes(context.monitor.memory, context.session.id, reply.context);
    return { ...reply, context: undefined };
  }
  if (reply.sendBack || event.subagent || !['prompt', 'before-tool', 'after-tool', 'step'].includes(event.kind)) return reply;
  const joined = (count: number): string => [...notes.slice(0, count), reply.context].filter(Boolean).join('\n\n');
  const count = notes.filter((_, index) => fits(joined(index + 1))).length;
  if (count === 0) return reply;
  change(context, { notes: notes.slice(count) });
  return { ...reply, context: joined(count) };
}

/** Remembers a text that will come back as a prompt. */
export function expectEcho(context: Context, text: string): void {
  const line = oneLine(text);
  if (line) change(context, { echoes: [...now(context).echoes ?? [], { length: line.length, digest: digest(line) }].slice(-MAX_ECHOES) });
}

/** Whether a prompt is such a text, perhaps joined to what other hooks said. Each comes back once. */
export function takeEcho(context: Context, prompt: string): boolean {
  const { echoes = [] } = now(context);
  const line = echoes.length > 0 ? oneLine(prompt) : '';
  const at = echoes.findIndex(({ length, digest: known }) => [line.slice(0, length), line.slice(-length)].some((end) => digest(end) === known));
  if (at >= 0) change(context, { echoes: echoes.toSpliced(at, 1) });
  return at >= 0;
}

/** The end of a turn. A hold is counted against the agent's cap, and its echo is awaited. */
export function endTurn(context: Context, { continued }: Extract<AgentEvent, { kind: 'stop' }>, hold?: string): Reply {
  const { cap, echoed } = context.agent.holds;
  const before = continued ? now(context).holds ?? 0 : 0;
  const held = Boolean(hold) && !context.shadow && before < cap;
  change(context, { holds: before + Number(held), echoes: undefined });
  if (hold && held && echoed) expectEcho(context, hold);
  return held ? { hold } : {};
}
