import type { AgentEvent, Reply } from '../agents/agent';
import type { Effect } from '../gate/effect';
import { liesOff } from '../platform/settings';
import { holdsSecrets, mapText, redactAndClip, redactedTail } from '../store/redact';
import { diffOf } from './diff';

/** A reply, with what the event log needs to know. */
export interface Handled extends Reply {
  effects?: Effect[];
  unrecorded?: boolean;
}

const TEXT_LENGTH = 8000;
const COMMAND_LENGTH = 2000;
const OUTPUT_LENGTH = 1000;
const FILES = 20;
const DIFFS = 3;

/** Commands whose output may be a secret with no name in front of it. */
const PRINTS_SECRETS = /\b(printenv|env *($|\|)|auth (token|print-)|openssl rand|(get|show|read)[ -]secret)|\$\{?\w{0,40}(PASS|SECRET|TOKEN|KEY)/;

function namesSecrets(command: string): boolean {
  const start = command.slice(0, COMMAND_LENGTH);
  return start.split(/[\s"'<>;|&]+/).some(holdsSecrets) || PRINTS_SECRETS.test(start);
}

type Outcome = Handled;

/** What the event log keeps of an event: faithful, but redacted and cut short. The store works it out after the reply. */
export const logged = (event: AgentEvent, outcome: Outcome) => (): unknown => dataOf(event, outcome);

function dataOf(event: AgentEvent, { effects = [], sendBack }: Outcome): unknown {
  const { subagent } = event;
  switch (event.kind) {
    case 'session-start': return { reason: event.reason };
    case 'prompt': case 'plan': return { text: redactAndClip(event.text, TEXT_LENGTH) };
    case 'stop': return { text: redactAndClip(event.message, TEXT_LENGTH) };
    case 'answers': return { answers: mapText(event.answers, (text) => redactAndClip(text, OUTPUT_LENGTH)) };
    case 'before-tool': {
      const { tool, call, action } = event;
      const touched = effects.filter((effect) => effect.kind === 'file').slice(0, FILES);
      const files = touched.filter(({ file }) => !liesOff(file));
      // The command may spell out what it writes.
      const kept = action.kind === 'shell' && files.length === touched.length
        && !files.some(({ path, op }) => op !== 'delete' && holdsSecrets(path));
      return {
        tool, call, subagent, sentBack: sendBack ? true : undefined,
        command: kept ? redactAndClip(action.command, COMMAND_LENGTH) : undefined,
        files: files.map((file, index) => ({ op: file.op, path: file.path, diff: index < DIFFS ? diffOf(file) : undefined })),
      };
    }
    case 'after-tool': {
      const { call, action, failed, interrupted, output } = event;
      const kept = action.kind === 'shell' && !namesSecrets(action.command);
      // A runner's summary comes last.
      return { call, failed, interrupted, output: kept ? redactedTail(output, OUTPUT_LENGTH) : undefined };
    }
    default: return { subagent };
  }
}
