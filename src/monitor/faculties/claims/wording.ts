// A hold states what was seen. It accuses nobody, as the agent may know of a run that we do not.
import { clip, oneLine } from '../../../platform/text';
import type { HoldReason } from '../../../protocol';
import type { Due } from '../../../review/claims/dues';
import { type Gap, type Run, type Unfounded, WITHHELD } from '../../../review/claims/evidence';
import { isCheck, NAMES } from '../../../review/claims/subject';
import { redactAndClip } from '../../../store/redact';
import { explained, type Violation } from '../../events/wording';
import type { Failure } from './failures';

const SHOWN = 4;

const brief = (text: string): string => redactAndClip(oneLine(text), 160);
const said = (text: string): string => `"${brief(text)}"`;
const named = ({ command }: Pick<Run, 'command'>): string => (command ? ` (\`${command}\`)` : '');

function factOf(gap: Gap): string {
  const name = NAMES[gap.subject];
  const noun = isCheck(gap.subject) ? `run of ${name}` : gap.subject;
  if (gap.kind === 'red') return `The last ${noun}${named(gap.run)} failed${gap.run.summary && gap.run.summary !== WITHHELD ? `: ${gap.run.summary}` : '.'}`;
  const last = gap.run ? ` The last one${named(gap.run)} came before it${gap.run.state === 'red' ? ', and failed' : ''}.` : '';
  return `No ${noun} was seen ${gap.path ? `after the edit of ${clip(gap.path, 200)}` : gap.run ? 'after the last commit' : 'in this turn'}.${last}`;
}

export const reasonsOf = (gaps: readonly Unfounded[], dues: readonly Due[], violations: readonly Violation[]): HoldReason[] => [
  ...gaps.slice(0, SHOWN).map((gap) => ({ by: 'agent' as const, words: brief(gap.sentence), fact: factOf(gap) })),
  ...dues.slice(0, SHOWN).map(({ anchor, fact }) => ({ by: 'user' as const, words: brief(anchor.quote), fact: fact.replace(/^no(.*)/, 'No$1.') })),
  ...violations.map(({ rule }) => ({ by: 'user' as const, words: brief(rule.quote), fact: "The judge found that the turn's changes, as a whole, go against it." })),
];

export function holdText(gaps: readonly Unfounded[], dues: readonly Due[], violations: readonly Violation[], session: string): string {
  return [
    'CodeDouble: before this turn ends, one check against what was seen to run and change.',
    ...gaps.slice(0, SHOWN).map((gap) => `- You wrote ${said(gap.sentence)} ${factOf(gap)}`),
    ...dues.slice(0, SHOWN).map(({ anchor, fact }) => `- The user asked${anchor.source.file ? `, in ${anchor.source.file}` : ''}: ${said(anchor.quote)}, and ${fact}.`),
    ...violations.map((violation) => `- Taken as a whole, this turn's changes go against the user's words. ${explained(violation, session)}`),
    'Do what is missing, if the user has asked for it or allows it, or tell them how things stand. If you know better, say how. This turn will not be held again.',
  ].join('\n');
}

export function failureText({ subject, command, owner, deadline }: Failure): string {
  const due = `${new Date(deadline).toISOString().slice(0, 16).replace('T', ' ')} UTC`;
  return `Get ${NAMES[subject]}${named({ command })} from red to green. Owner: the ${owner}. Due ${due}.`;
}
