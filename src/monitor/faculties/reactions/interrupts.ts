import type { Result } from '../../../agents/agent';
import type { Effect } from '../../../gate/effect';
import { filesOf } from '../../../gate/effects/changes';
import { liesOff } from '../../../platform/settings';
import type { Reaction } from '../../../taste/reaction';
import { diffOf } from '../../events/diff';
import { mayKeepCommand } from '../../events/shell-privacy';
import type { ToolEvent } from './calls';

/** Some agents report their own time limit as an interruption. */
const TIMED_OUT = /timed? ?out|automatically cancelled/i;
const REFUSED = /^.{0,40}\b(user (doesn't want to|rejected|denied|declined|refused|cancell?ed)|(rejected|denied|declined|cancell?ed|aborted) by (the )?user)/i;

/** A tool call, as it was about to run. */
export interface Attempt {
  event: ToolEvent;
  effects: readonly Effect[];
  turn: number;
}

/** An exit code means that the command ran, and that the words are its own. */
export const wasStopped = ({ failed, interrupted, output, exit }: Result): boolean =>
  (interrupted ? !TIMED_OUT.test(output.slice(0, 300) + output.slice(-500)) : failed && exit === undefined && REFUSED.test(output));

export function interruptOf({ event: { action, call, cwd }, effects, turn }: Attempt): Reaction {
  const interrupt = { kind: 'interrupt', via: 'agent', turn, call } as const;
  if (action.kind === 'shell') return { ...interrupt, from: mayKeepCommand(action.command, cwd, effects) ? action.command : undefined };
  const file = filesOf(effects).find((each) => !liesOff(each.file));
  const added = file && diffOf(file).split('\n').filter((row) => row.startsWith('+')).map((row) => row.slice(1)).join('\n');
  return { ...interrupt, path: file?.path, from: added || undefined };
}
