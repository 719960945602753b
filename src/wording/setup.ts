import type { AgentView, ModelsView, ModelUse, SessionView } from '../protocol';
import { count } from './common';

export function connection({ title, installed, lastEventAt }: AgentView): string {
  if (!installed) return `${title} is not connected.`;
  return lastEventAt ? `${title} is connected.` : `Hooks installed. Waiting for the first event from ${title}.`;
}

export const titleOf = ({ agent }: SessionView, agents: AgentView[]): string => agents.find(({ name }) => name === agent)?.title ?? agent;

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

export const tokensLine = ({ today }: ModelsView): string => `${compact(today.tokens)} tokens today`;

export function spendingLine({ today: { calls, tokens, budgeted }, budget, models }: ModelsView): string {
  const share = budget > 0 ? Math.floor((100 * budgeted) / budget) : 100;
  const used = models.some((model) => model.budgeted) && `${share}% of the ${compact(budget)} budget`;
  return [`Today: ${count(calls, 'call')}`, `${compact(tokens)} tokens`, used].filter(Boolean).join(' · ');
}
