// What agents put forward, and what old logs hold. It is kept apart from the anchors in force, so no reader, check or judge ever meets it.
import { oneLine } from '../platform/text';
import type { PastRule, Proposal } from '../protocol';
import { redact } from '../store/redact';
import { type Anchor, isActive } from './anchor';
import type { Memory } from './memory';
import type { Standpoint } from './session';

/** Unanswered ones in a project. A further one is declined, as making room would let an agent erase. */
const MAX_OPEN = 10;

/** A project's proposals belong to a session that no agent has. */
const shelfOf = (project: string): string => `proposals:${project}`;
const importsOf = (project: string): string => `imported:${project}`;
const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ').trim();

export const proposalsIn = (memory: Memory, project: string): Anchor[] => memory.ofSession(shelfOf(project)).filter(isActive);

/** No agent is told of these. */
export const importedIn = (memory: Memory, project: string): Anchor[] => memory.ofSession(importsOf(project)).filter(isActive);

/** Both kinds, stale ones too. */
export const shelved = (memory: Memory, project: string): Anchor[] =>
  [shelfOf(project), importsOf(project)].flatMap((shelf) => memory.ofSession(shelf)).filter(({ status }) => status !== 'superseded');

export function shelve(memory: Memory, project: string, { statement, at, from, log, turn }: PastRule): Anchor {
  const source = { kind: 'imported', at, agent: from, log, turn } as const;
  return memory.add({ role: 'constraint', quote: statement, source, project, status: 'inferred', session: importsOf(project), lastConfirmed: Date.now() });
}

/** Throws the reason for declining it. */
export function propose(memory: Memory, standpoint: Standpoint, { kind, text }: Proposal, agent?: string): Anchor {
  const { project } = standpoint;
  const quote = oneLine(redact(text).replace(/\p{Cc}|\p{Cf}/gu, ' '));
  const isSame = ({ statement }: Anchor): boolean => plain(statement) === plain(quote);
  const earlier = [
    ...memory.ofSession(shelfOf(project)), ...memory.ofSession(standpoint.id), ...memory.questions(project),
    ...memory.distills(project), ...memory.fromFiles(standpoint, []),
  ].filter(isSame);
  if (earlier.some(isActive)) throw new Error('CodeDouble has that already.');
  if (earlier.some(({ forgotten }) => forgotten)) throw new Error('The user has removed that before. Do not propose it again.');
  if (proposalsIn(memory, project).filter(({ status }) => status === 'inferred').length >= MAX_OPEN) {
    throw new Error(`${MAX_OPEN} proposals already wait for the user in this project. Say this one in your reply instead.`);
  }
  return memory.add({
    role: kind === 'anchor' ? 'constraint' : kind, quote, project,
    source: { kind: 'agent', at: Date.now(), agent }, status: 'inferred', session: shelfOf(project),
  });
}
