import type { EvidenceKind, ProfileContext, ProfileItem, ProfileReport, ProfileView } from '../protocol';
import { ago, count } from './common';

/** Turns on each side, below which a rate says nothing. */
const ENOUGH = 20;
const KINDS: Record<EvidenceKind, string> = { request: 'You asked for it', correction: 'You corrected an answer', approval: 'You approved of an answer' };
const CONTEXTS: Record<ProfileContext, string> = { code: 'code changes', explanations: 'explanations', reports: 'reports', writing: 'writing' };

export const switchLine = ({ applied, paused }: ProfileView): string => (paused ? 'Paused: it learns nothing, and agents are told nothing.'
  : applied ? 'Agents are told the established and pinned items.' : 'Agents are told nothing of this profile.');

export const standingLine = ({ dimension, pinned, told, yieldsTo }: ProfileItem): string =>
  [dimension, pinned && 'pinned', told && 'told to agents', yieldsTo && `yields to ${yieldsTo}`].filter(Boolean).join(' · ');

export const evidenceOf = ({ savedAt, evidence }: ProfileItem): { what: string; when: string }[] => [
  ...(savedAt ? [{ what: 'You saved these words', when: ago(savedAt) }] : []),
  ...evidence.map(({ kind, context, session, at }) =>
    ({ what: `${KINDS[kind]}${context ? `, for ${CONTEXTS[context]}` : ''}`, when: `${ago(at)} · session ${session.slice(0, 6)}` })),
];

export function repeatsLine({ before, after }: ProfileReport): string {
  const share = ({ repeated, turns }: ProfileReport['before']): string => `${repeated} in ${count(turns, 'turn')}`;
  if (after.turns === 0) return `${share(before)}, none of them with the profile applied`;
  const change = after.repeated * before.turns - before.repeated * after.turns;
  const trend = Math.min(before.turns, after.turns) < ENOUGH ? 'too little data' : change < 0 ? 'they fell' : change > 0 ? 'they rose' : 'no change';
  return `${share(before)} before the profile was applied, ${share(after)} after (${trend})`;
}
