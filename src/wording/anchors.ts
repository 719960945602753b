import type { AnchorView, Precision, ReviewReason, Role, Scope, Source } from '../protocol';
import { ago, count, dateOf, place } from './common';

export const SCOPES: Record<Scope, string> = { session: 'This session', project: 'This project', global: 'All projects' };

const VERBS = { 'prompt': 'said', 'answer': 'answered', 'plan': 'approved in a plan', 'editor': 'added', 'rules-file': 'read', 'observed': 'seen in a run' };

/** A rule that has outlived its session is shown in others, whose turns are not meant. */
export function origin({ kind, at, turn, file, line, agent }: Source, scope: Scope): string {
  if (file) return place(file, line);
  if (kind === 'agent') return `proposed by ${agent ?? 'an agent'} ${ago(at)}`;
  if (kind === 'imported') return `said ${ago(at)}, turn ${turn} of a ${agent} log`;
  return kind === 'built-in' ? 'built in' : `${VERBS[kind]} ${ago(at)}${turn ? `, turn ${turn}${scope === 'session' ? '' : ' of its session'}` : ''}`;
}

export const FORMING: Partial<Record<Role, string>> = {
  success: 'Success signal', failure: 'Failure signal', tradeoff: 'Tradeoff', unknown: 'Unknown', feedback: 'Feedback', disagreement: 'Disagreement',
};

const REASONS: Record<ReviewReason, string> = { conflict: 'Conflicting', disputed: 'Disputed', stale: 'Stale', imported: 'Imported' };

/** Why a record waits, and where it came from. */
export function provenance({ source, scope, lastConfirmed }: AnchorView, why?: ReviewReason): string {
  const confirmed = !source.file && source.kind !== 'imported' && dateOf(lastConfirmed) !== dateOf(source.at) && `last confirmed ${dateOf(lastConfirmed)}`;
  return [why && REASONS[why], SCOPES[scope], `${origin(source, scope)}${source.file ? '' : ` (${dateOf(source.at)})`}`, confirmed].filter(Boolean).join(' · ');
}

export const inactiveLine = (why: string): string => `Nothing is sent back or told to the agent while ${why}.`;

/** A rule's force, in a word. */
export const effectOf = ({ inactive, enforced, judged }: AnchorView): string => (inactive ? 'inactive' : enforced ? 'enforced' : judged ? 'judged' : 'steers');

export function force({ role, source, enforced, judged, whySteering, inactive }: AnchorView): string {
  if (FORMING[role]) return FORMING[role];
  if (source.kind === 'agent') return 'No rule until you confirm it';
  if (inactive && (enforced || judged)) return `Inactive while ${inactive}`;
  return enforced ? 'Enforced' : judged ? 'Judged by a model' : `Only steers${whySteering ? `: ${whySteering}` : ''}`;
}

/** Precision is the endorsed share of the send-backs that have an outcome. */
export function precision({ sendBacks, endorsed, fought, allowedOnce, wrong, shadowed }: Precision): string {
  const settled = endorsed + fought + allowedOnce + wrong;
  const outcomes = Object.entries({ endorsed, fought, 'allowed once': allowedOnce, 'marked wrong': wrong })
    .filter(([, number]) => number > 0).map(([name, number]) => `${number} ${name}`).join(', ');
  return [
    sendBacks > 0 && count(sendBacks, 'send-back'),
    settled > 0 && `${Math.round((100 * endorsed) / settled)}% precision (${outcomes})`,
    shadowed > 0 && `${shadowed} would have been sent back`,
  ].filter(Boolean).join(' · ');
}
