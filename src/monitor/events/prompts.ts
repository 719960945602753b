// What the user says: a prompt, an answer, or the approval of a plan.
import type { AgentEvent } from '../../agents/agent';
import { hear, type Utterance } from '../../intent/hearing';
import { clip, digest, oneLine } from '../../platform/text';
import { redact, redactAndClip } from '../../store/redact';
import { readLater } from '../cascade/readings';
import { fitted } from '../notes';
import { endorseSendBacks } from '../send-backs';
import { current } from '../sessions';
import { chat } from './chat';
import type { Context, Handled, Heard } from './context';
import { brief, briefAtPrompt } from './telling';
import { noticeCommits } from './tools';

const CARRIED_OUT = 'That message was a command to CodeDouble, which has carried it out and shown the user this answer. It needs no action from you.';

/** All that is made of one utterance is undone together, under this label. */
export const undoLabel = ({ text }: Utterance): string => `What was read from "${clip(oneLine(redactAndClip(text, 200)), 60)}".`;

function listen({ monitor, session: known }: Context, utterance: Utterance): Heard {
  const { memory, sendBacks } = monitor;
  const session = current(monitor, known);
  const since = session.turn - (utterance.kind === 'prompt' ? 1 : 0);
  const sentBack = sendBacks.of(session.id).findLast(({ turn, shadow }) => turn >= since && !shadow)?.anchor;
  readLater(monitor, session, utterance);
  const reading = { kind: utterance.kind, turn: session.turn };
  const hearing = memory.undoable(session, () => undoLabel(utterance), () => hear(memory, session, utterance, sentBack), reading);
  monitor.activity(session).talk.hear(utterance, hearing);
  return { utterance, statements: hearing.statements };
}

export async function prompt(context: Context, { text, id }: Extract<AgentEvent, { kind: 'prompt' }>): Promise<Handled> {
  const { monitor, session } = context;
  const answer = await chat(monitor, session, text);
  // Logging "purge" would store the very words it erases.
  if (answer) return { notice: `CodeDouble: ${answer.shown}`, context: fitted(`${CARRIED_OUT}\n${answer.told}`), answered: true, unrecorded: true };
  if (session.paused) return {};
  const lastPrompt = id && digest(`${id} ${text.length} ${text.slice(0, 1000)}`);
  // The hook sends a prompt again when the monitor died before answering.
  if (lastPrompt && lastPrompt === session.lastPrompt) return { context: brief(context, text, true) };
  await noticeCommits(monitor, session);
  monitor.memory.updateSession(session.id, ({ turn, exceptions }) =>
    ({ turn: turn + 1, lastPrompt, agentMessage: undefined, exceptions: exceptions.filter((each) => !each.spent && !each.turn) }));
  const heard = [listen(context, { kind: 'prompt', text, question: session.agentMessage })];
  endorseSendBacks(monitor, current(monitor, session));
  return { heard, context: briefAtPrompt(context, text) };
}

export function answers(context: Context, event: Extract<AgentEvent, { kind: 'answers' }>): Handled {
  const heard = event.answers.map(({ question, answer }) => listen(context, { kind: 'answer', text: answer, question: redact(question) }));
  return { heard, context: brief(context) };
}

export function plan(context: Context, { text }: Extract<AgentEvent, { kind: 'plan' }>): Handled {
  const heard = [listen(context, { kind: 'plan', text })];
  return { heard, context: brief(context) };
}
