import type { AgentEvent, Reply } from '../agents/agent';
import type { Effect } from '../gate/effect';
import { holdsSecrets, redactAndClip } from '../store/redact';
import { diffOf } from './diff';

const TEXT_LENGTH = 8000;
const COMMAND_LENGTH = 2000;
const OUTPUT_LENGTH = 1000;
const FILES = 20;
const DIFFS = 3;

const namesSecrets = (command: string): boolean => command.slice(0, COMMAND_LENGTH).split(/[\s"'<>;|&]+/).some(holdsSecrets) || /\b(printenv|env\s*($|\|))/.test(command);

/** What the event log keeps of an event: faithful, but redacted and cut short. */
export function logged(event: AgentEvent, { effects = [], sendBack }: Reply & { effects?: Effect[] }): unknown {
  const { subagent } = event;
  switch (event.kind) {
    case 'session-start': return { reason: event.reason };
    case 'prompt': case 'plan': return { text: redactAndClip(event.text, TEXT_LENGTH) };
    case 'stop': return { text: redactAndClip(event.message, TEXT_LENGTH) };
    case 'answers': return { answers: event.answers.map(({ question, answer }) => ({ question: redactAndClip(question, OUTPUT_LENGTH), answer: redactAndClip(answer, OUTPUT_LENGTH) })) };
    case 'before-tool': {
      const { tool, call, action } = event;
      const files = effects.filter((effect) => effect.kind === 'file').slice(0, FILES);
      return {
        tool, call, subagent, sentBack: sendBack ? true : undefined,
        command: action.kind === 'shell' ? redactAndClip(action.command, COMMAND_LENGTH) : undefined,
        files: files.map((file, index) => ({ op: file.op, path: file.path, diff: index < DIFFS ? diffOf(file) : undefined })),
      };
    }
    case 'after-tool': {
      const { call, action, failed, interrupted, output } = event;
      // A runner's summary comes last. Whole lines only, so that no secret loses the name in front of it.
      const tail = output.length > OUTPUT_LENGTH ? output.slice(-OUTPUT_LENGTH).replace(/^.*\n?/, '') : output;
      return { call, failed, interrupted, output: action.kind === 'shell' && !namesSecrets(action.command) ? tail : undefined };
    }
    default: return { subagent };
  }
}
