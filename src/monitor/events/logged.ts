import type { AgentEvent } from '../../agents/agent';
import { filesOf } from '../../gate/effects/changes';
import { liesOff } from '../../platform/settings';
import { mapText, redactAndClip, redactedTail } from '../../store/redact';
import { deedsOf, isWork } from '../../taste/assumption';
import type { Handled } from './context';
import { diffOf } from './diff';
import { COMMAND_LENGTH, FILES, mayKeepCommand, mayKeepOutput } from './shell-privacy';

const TEXT_LENGTH = 8000;
const OUTPUT_LENGTH = 1000;
const DIFFS = 3;

/** What the event log keeps of an event: faithful, but redacted and cut short. The store works it out after the reply. */
export const logged = (event: AgentEvent, outcome: Handled) => (): unknown => dataOf(event, outcome);

function dataOf(event: AgentEvent, { effects = [], sendBack, hold }: Handled): unknown {
  const { subagent } = event;
  switch (event.kind) {
    case 'session-start': return { reason: event.reason };
    case 'prompt': case 'plan': return { text: redactAndClip(event.text, TEXT_LENGTH) };
    case 'stop': return { text: redactAndClip(event.message, TEXT_LENGTH), continued: event.continued || undefined, held: hold ? true : undefined };
    case 'answers': return { answers: mapText(event.answers, (text) => redactAndClip(text, OUTPUT_LENGTH)) };
    case 'before-tool': {
      const { tool, call, action } = event;
      const files = filesOf(effects).slice(0, FILES).filter(({ file }) => !liesOff(file));
      const kept = action.kind === 'shell' && mayKeepCommand(action.command, event.cwd, effects);
      const deeds = deedsOf(effects);
      return {
        tool, call, subagent, sentBack: sendBack ? true : undefined,
        command: kept ? redactAndClip(action.command, COMMAND_LENGTH) : undefined,
        files: files.map((file, index) =>
          ({ op: file.op, path: file.path, diff: index < DIFFS ? diffOf(file) : undefined, aside: isWork(file) ? undefined : true })),
        deeds: deeds.length > 0 ? deeds : undefined,
      };
    }
    case 'after-tool': {
      const { call, action, failed, interrupted, exit, output } = event;
      const kept = action.kind === 'shell' && mayKeepOutput(action.command, event.cwd);
      // A runner's summary comes last.
      return { call, failed, interrupted, exit, output: kept ? redactedTail(output, OUTPUT_LENGTH) : undefined };
    }
    default: return { subagent };
  }
}
