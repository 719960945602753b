// What the agent reads when an action meets an anchor.
import type { Finding } from '../../gate/finding';
import type { Anchor } from '../../intent/anchor';
import { clip, oneLine } from '../../platform/text';
import { redactAndClip } from '../../store/redact';

export interface Violation {
  rule: Anchor;
  findings: Finding[];
}

/** After this many send-backs on one anchor, the agent is told to stop. */
const PATIENCE = 3;
const SHOWN = 3;

const padded = (...numbers: number[]): string[] => numbers.map((number) => String(number).padStart(2, '0'));
const dayOf = (date: Date): string => padded(date.getFullYear(), date.getMonth() + 1, date.getDate()).join('-');

/** With the day, unless that is today. `toLocaleString` would load ICU's tables, which takes 10 ms and some megabytes. */
const timeOf = (date: Date): string => `${dayOf(date) === dayOf(new Date()) ? '' : `${dayOf(date)} `}${padded(date.getHours(), date.getMinutes()).join(':')}`;

function when({ source, session }: Anchor, current: string | undefined): string {
  if (source.kind === 'built-in') return "CodeDouble's own rule is";
  if (source.file) return `${source.file}, line ${source.line}, says`;
  const time = timeOf(new Date(source.at));
  const did = source.kind === 'plan' ? 'approved a plan that says' : 'said';
  if (source.kind === 'editor') return `The user wrote (${time})`;
  return session === current ? `In turn ${source.turn} (${time}) the user ${did}` : `In an earlier session (${time}) the user ${did}`;
}

function quoted(anchor: Anchor, session: string | undefined): string {
  const { sentence, quote, statement } = anchor;
  const rule = statement !== quote ? `\nThe rule: ${statement}` : sentence.length > quote.length + 10 ? `\nThe rule: "${quote}"` : '';
  return `${when(anchor, session)}: "${sentence}"${rule}`;
}

function located({ problem, path, line, excerpt }: Finding): string {
  const place = path && (line ? ` at ${path}:${line}` : problem.includes(path) ? '' : ` in ${path}`);
  return `This ${clip(problem, 300)}${place ?? ''}${excerpt ? `:\n    ${redactAndClip(oneLine(excerpt.slice(0, 2000)), 200)}` : '.'}`;
}

export const redoOf = ({ rule: { alternative }, findings: [finding] }: Violation): string =>
  [finding?.redo, alternative && `The user's alternative: "${alternative}".`].filter(Boolean).join(' ');

export function explained(violation: Violation, session: string | undefined): string {
  const { rule, findings } = violation;
  const more = findings.length > SHOWN ? [`And ${findings.length - SHOWN} more like it.`] : [];
  return [quoted(rule, session), ...findings.slice(0, SHOWN).map(located), ...more, `Redo: ${redoOf(violation)}`].join('\n');
}

/** `times` counts this session's send-backs on the first anchor, this one included. */
export function sendBackText(violations: readonly Violation[], session: string | undefined, times: number): string {
  return [
    'CodeDouble sent this back, and none of it was done.',
    ...violations.slice(0, SHOWN).map((violation) => explained(violation, session)),
    times > PATIENCE
      ? `This rule has now sent back ${times} actions. Stop, and report to the user what you need and why. Do not work around it: only the user can lift it.`
      : 'Do not work around this with another tool or command. Only the user can lift it; if the task needs that, tell them.',
  ].join('\n\n');
}

/** For an anchor that only steers. */
export const noteText = ({ rule, findings }: Violation, session: string): string =>
  `CodeDouble, a note that blocks nothing. ${quoted(rule, session)}\n${findings.slice(0, 1).map(located).join()}\nFollow it unless this task needs otherwise.`;

/** The judge's verdict came after the action had been let through. */
export const lateText = (violation: Violation, session: string): string =>
  `CodeDouble: an action that has already gone through goes against the user's words. ${explained(violation, session)}`;

/** Nothing says who wrote the disk, and work is never to be discarded on our word. */
export function landedText(anchor: Anchor, paths: readonly string[], session: string): string {
  const files = `${paths.slice(0, 5).join(', ')}${paths.length > 5 ? ` and ${paths.length - 5} more` : ''}`;
  return `CodeDouble: ${files} changed during that action, against a rule. ${quoted(anchor, session)}\n`
    + 'If your action did this, tell the user, and go no further that way. The change may be theirs, so do not revert it unasked.';
}
