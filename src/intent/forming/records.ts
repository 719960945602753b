// Keeps what is forming, and closes a question with its answer.
import { clip, oneLine } from '../../platform/text';
import type { Source } from '../../protocol';
import { redactAndClip } from '../../store/redact';
import { type Anchor, isActive, isConcern, isForming } from '../anchor';
import type { Memory } from '../memory';
import { shared } from '../mentions';
import { proposalsIn } from '../proposals';
import type { Standpoint } from '../session';
import type { Voiced } from './grammar';
import { Wording } from './wording';

const ANSWER_LENGTH = 300;

/** An agent's proposal has not been read. */
export const subjectsOf = ({ topics, quote }: Anchor): string[] => (topics.length > 0 ? topics : Wording.of(quote).subjects);

/** The project's open unknowns and disagreements, the user's before the agents', the latest first. */
export const openIn = (memory: Memory, project: string): Anchor[] =>
  [...proposalsIn(memory, project).filter(isConcern), ...memory.questions(project).filter(isActive)].reverse();

/** A newer word on the same subject takes the place of the older. Signals add up, unless they are nearly the same. */
function replaces(role: Anchor['role'], topics: readonly string[], old: Anchor): boolean {
  const common = shared(topics, old.topics);
  const needed = role === 'feedback' ? 1 : role === 'tradeoff' ? 2 : Math.max(2, 0.75 * Math.max(topics.length, old.topics.length));
  return old.role === role && !old.pinned && common >= needed;
}

/** `agentMessage` is what a disagreement is with. */
export function keep(memory: Memory, { id, project }: Standpoint, voiced: readonly Voiced[], source: Source, agentMessage = ''): Anchor[] {
  const earlier = [...memory.forming(id), ...memory.questions(project)].filter(({ status }) => status !== 'superseded');
  return voiced.map(({ role, quote }) => {
    const status = role === 'disagreement' ? 'disputed' : 'stated';
    const same = earlier.find((each) => each.role === role && each.quote === quote && each.topics.length > 0);
    if (same) return memory.update(same, { status, lastConfirmed: source.at, session: id });
    const topics = Wording.of(quote).subjects;
    const old = earlier.findLast((each) => replaces(role, topics, each));
    if (old) memory.update(old, { status: 'superseded' });
    const claim = role === 'disagreement' && topics.length < 2 && oneLine(agentMessage).split(/(?<=[.!?。！？])\s+/).findLast((each) => !/[?？]$/.test(each));
    const statement = claim ? `${quote} (to the agent's "${clip(claim, 200)}")` : quote;
    return memory.add({ role, quote, statement, topics, source, status, session: id, project, supersedes: old?.id, advised: old?.advised });
  });
}

/** The user has turned to other work, so whether these still hold is theirs to say. */
export function setAside(memory: Memory, { id }: Standpoint): void {
  for (const anchor of memory.forming(id).filter((each) => isActive(each) && isForming(each) && !each.pinned)) {
    memory.update(anchor, { status: anchor.role === 'feedback' ? 'superseded' : 'stale' });
  }
}

interface Answer {
  text: string;
  source: Source;
  /** The anchor that the reader has already made of it. */
  made?: Anchor;
  lasts?: boolean;
}

export function close(memory: Memory, standpoint: Standpoint, question: Anchor, { text, source, made, lasts }: Answer): Anchor {
  memory.update(question, { status: 'superseded' });
  if (made) return memory.update(made, { supersedes: made.supersedes ?? question.id, tied: made.checks.length > 0 ? made.tied : undefined });
  const quote = oneLine(redactAndClip(text, ANSWER_LENGTH));
  return memory.add({
    role: 'decision', quote, source, statement: `${quote} (settles "${question.quote}")`, topics: Wording.of(quote).subjects,
    session: standpoint.id, project: standpoint.project, supersedes: question.id, ...(lasts && { scope: 'project', lifetime: 'always' }),
  });
}
