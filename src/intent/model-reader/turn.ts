import type { Check } from '../../gate/checks';
import type { Source } from '../../protocol';
import { redact } from '../../store/redact';
import { holdsPlan, type Utterance } from '../hearing';
import { read } from '../reader';
import { Repository } from '../reader/repository';
import { sentencesOf } from '../reader/sentences';
import type { Statement } from '../reader/statement';

/** A check on code may stand for a wider idea: "no global state" is more than `global`. So may no check at all. */
export const mayStandForMore = (checks: readonly Check[]): boolean => checks.every(({ kind }) => kind === 'construct' || kind === 'symbol');

const MAX_LENGTH = 8000;
/** The judge is shown this much of a turn. */
export const SHOWN_LENGTH = 3000;
/** Room for an editor's remark on which file is open. */
const SLACK = 300;
/** A link, a ticket, a picture or a document may hold the real task. */
const POINTS_ELSEWHERE = /:\/\/|#\d|\b[A-Z]{2,10}-\d+\b|\.(md|txt|rst|pdf|png|jpe?g)\b|\[Image/;

/** What the user typed in one turn, redacted, and what the agent had said just before. */
export interface Turn {
  text: string;
  agent?: string;
  source: Source;
  unread: boolean;
  /** A reading of it was tried, and came to nothing. */
  failed?: boolean;
  /** What the judge is shown of it is all that it asks for. */
  whole: boolean;
  /** It holds more than the built-in reader could account for. */
  puzzling: boolean;
}

const isAccountedFor = ({ rule, force, topics, hearsay }: Statement): boolean =>
  (rule
    ? rule.checks.length > 0 && (rule.role !== 'avoid' || !mayStandForMore(rule.checks))
    : force === 'request' || force === 'question' || force === 'go' || hearsay || topics.length === 0);

/** Pastes and the editor's blocks are left out, so no model can quote them. A plan is the agent's prose: the judge sees it, and it is not read. */
export function turnOf(utterance: Utterance, source: Source, worktree: string): Turn | undefined {
  const { text, question } = utterance;
  const repository = new Repository(worktree);
  const typed = [...new Set([...sentencesOf(text, repository)].map(({ line }) => line))].join('\n');
  if (!typed) return undefined;
  const isPlan = holdsPlan(utterance);
  return {
    text: typed.length > MAX_LENGTH ? `${typed.slice(0, MAX_LENGTH / 2)}\n…\n${typed.slice(-MAX_LENGTH / 2)}` : typed,
    agent: question && redact(question),
    source: isPlan ? { ...source, kind: 'plan' } : source,
    unread: !isPlan,
    whole: typed.length <= SHOWN_LENGTH && text.length - typed.length <= SLACK && !POINTS_ELSEWHERE.test(typed),
    puzzling: !read(typed, { repository }).every(isAccountedFor),
  };
}
