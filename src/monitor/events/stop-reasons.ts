// Some agents hand themselves the reason with which any tool's hook held a turn, as a prompt like the user's. Only the user makes a rule.
import type { AgentEvent, Sequel } from '../../agents/agent';
import type { Context } from './context';
import { undoLabel } from './prompts';
import { takeEcho } from './telling';

/** A session's last stop, and the prompt that came straight after it. */
export interface Ending {
  sequel: Sequel;
  prompt?: { text: string; at: number };
}

/** We know our own words, and an agent's transcript may tell of another tool's in time. Such a prompt is not read at all. */
export async function isTyped(context: Context, text: string): Promise<boolean> {
  const activity = context.monitor.activity(context.session);
  const { ending } = activity;
  activity.ending = ending && !ending.prompt ? { ...ending, prompt: { text, at: Date.now() } } : undefined;
  if (!takeEcho(context, text) && !await activity.ending?.sequel.heldWith?.(text)) return true;
  activity.ending = undefined;
  return false;
}

/** Otherwise the next stop gives it away, and what was read from it is taken back. */
export function followStops({ monitor, session }: Context, event: AgentEvent, sequel: Sequel = {}): void {
  const activity = monitor.activity(session);
  if (event.kind === 'session-start' && !activity.ending?.prompt) activity.ending = undefined;
  if (event.kind !== 'stop' || event.subagent) return;
  const { prompt, sequel: former } = activity.ending ?? {};
  activity.ending = { sequel };
  if (!prompt) return;
  const { began = prompt.text, followUps = 0 } = sequel;
  if (began === prompt.text && followUps <= (former?.followUps ?? 0)) return;
  const { memory } = monitor;
  // A model's reading is a step of its own, whose label quotes the same words.
  const quoted = undoLabel({ kind: 'prompt', text: prompt.text }).replace(/^[^"]*/, '');
  const isIts = (step = memory.lastStep(session.project)): boolean => step?.session?.id === session.id && step.label.endsWith(quoted);
  while (isIts()) memory.undo(session.project);
  activity.turns = activity.turns.filter(({ source }) => source.kind !== 'prompt' || source.at < prompt.at);
}
