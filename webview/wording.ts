// How anchors are put into words, in the panel and in the palette alike.
import type { AgentView, AnchorView, ModelsView, ModelUse, Precision, ReviewReason, Role, Scope, Source } from '../src/protocol';

export const SCOPES: Record<Scope, string> = { session: 'This session', project: 'This project', global: 'All projects' };

const UNITS = [['day', 86_400_000], ['hour', 3_600_000], ['minute', 60_000]] as const;
const relative = new Intl.RelativeTimeFormat('en', { style: 'short' });

export function ago(at: number, now = Date.now()): string {
  const unit = UNITS.find(([, length]) => now - at >= length);
  return unit ? relative.format(-Math.floor((now - at) / unit[1]), unit[0]) : 'just now';
}

export const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
export const place = (file: string, line?: number): string => (line ? `${file}:${line}` : file);

const VERBS = { 'prompt': 'said', 'answer': 'answered', 'plan': 'approved in a plan', 'editor': 'added', 'rules-file': 'read', 'observed': 'seen in a run' };

export function origin({ kind, at, turn, file, line, agent }: Source): string {
  if (file) return place(file, line);
  if (kind === 'agent') return `proposed by ${agent ?? 'an agent'} ${ago(at)}`;
  if (kind === 'imported') return `said ${ago(at)}, turn ${turn} of a ${agent} log`;
  return kind === 'built-in' ? 'built in' : `${VERBS[kind]} ${ago(at)}${turn ? `, turn ${turn}` : ''}`;
}

export const FORMING: Partial<Record<Role, string>> = {
  success: 'Success signal', failure: 'Failure signal', tradeoff: 'Tradeoff', unknown: 'Unknown', feedback: 'Feedback', disagreement: 'Disagreement',
};

export const dateOf = (at: number): string => new Date(at).toLocaleDateString('sv');

const REASONS: Record<ReviewReason, string> = { conflict: 'Conflicting', disputed: 'Disputed', stale: 'Stale', imported: 'Imported' };

/** Why a record waits, and where it came from. */
export function provenance({ source, scope, lastConfirmed }: AnchorView, why?: ReviewReason): string {
  const confirmed = !source.file && source.kind !== 'imported' && dateOf(lastConfirmed) !== dateOf(source.at) && `last confirmed ${dateOf(lastConfirmed)}`;
  return [why && REASONS[why], SCOPES[scope], `${origin(source)}${source.file ? '' : ` (${dateOf(source.at)})`}`, confirmed].filter(Boolean).join(' · ');
}

export function force({ role, source, enforced, judged, whySteering }: AnchorView): string {
  if (FORMING[role]) return FORMING[role];
  if (source.kind === 'agent') return 'No rule until you confirm it';
  return enforced ? 'Enforced' : judged ? 'Judged by a model' : `Only steers${whySteering ? `: ${whySteering}` : ''}`;
}

/** Precision is the endorsed share of the send-backs that have an outcome. */
export function precision({ sendBacks, endorsed, fought, allowedOnce, wrong, shadowed }: Precision): string {
  const settled = endorsed + fought + allowedOnce + wrong;
  return [
    sendBacks > 0 && count(sendBacks, 'send-back'),
    settled > 0 && `${Math.round((100 * endorsed) / settled)}% precision`,
    shadowed > 0 && `${shadowed} would have been sent back`,
  ].filter(Boolean).join(' · ');
}

export function outcomes({ endorsed, fought, allowedOnce, wrong }: Precision): string {
  return Object.entries({ endorsed, fought, 'allowed once': allowedOnce, 'marked wrong': wrong })
    .filter(([, number]) => number > 0).map(([name, number]) => `${number} ${name}`).join(', ');
}

export function connection({ title, installed, lastEventAt }: AgentView): string {
  if (!installed) return `${title} is not connected.`;
  return lastEventAt ? `${title} is connected.` : `Hooks installed. Waiting for the first event from ${title}.`;
}

export const MODEL_USES: Record<ModelUse, string> = {
  on: 'models read and judge',
  observe: 'models are asked and their answers logged, and nothing comes of them',
  off: 'no model is asked',
};

const compact = (number: number): string => number.toLocaleString('en', { notation: 'compact' });

export function modelLine({ role, name, onThisMachine, calibration }: ModelsView['models'][number]): string {
  const remarks = [role === 'local' && !onThisMachine && 'NOT on this machine', calibration && `${calibration} calibration`];
  return [`${role === 'local' ? 'Local' : 'Judge'}: ${name}`, ...remarks].filter(Boolean).join(' · ');
}

export function spendingLine({ today: { calls, tokens, budgeted }, budget, models }: ModelsView): string {
  const share = budget > 0 ? Math.floor((100 * budgeted) / budget) : 100;
  const used = models.some((model) => model.budgeted) && `${share}% of the ${compact(budget)} budget`;
  return [`Today: ${count(calls, 'call')}`, `${compact(tokens)} tokens`, used].filter(Boolean).join(' · ');
}
