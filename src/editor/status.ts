import { count } from '../wording/common';
import { connection } from '../wording/setup';
import type { Mode, PanelState } from '../protocol';

export interface Status {
  icon: string;
  text: string;
  tooltip: string;
  command: 'toggleMode' | 'toggleFolder' | 'showSession';
}

export const MODES: Record<Mode, { icon: string; meaning: string }> = {
  enforce: { icon: 'shield', meaning: 'Sends back what contradicts you, and reminds the agent.' },
  shadow: { icon: 'eye', meaning: 'Records what would be sent back, and tells the agent nothing.' },
  off: { icon: 'circle-slash', meaning: 'Records nothing and sends nothing back.' },
};

export const toggled = (mode: Mode): Mode => (mode === 'enforce' ? 'shadow' : 'enforce');

/** What the status bar says: the first thing that keeps an agent from being checked, else the mode. */
export function statusOf({ snapshot, down }: PanelState): Status {
  const explain = (icon: string, text: string, tooltip: string): Status => ({ icon, text, tooltip, command: 'showSession' });
  if (down) return explain('warning', 'not running', down);
  if (!snapshot) return explain('loading~spin', 'starting', 'Looking for the monitor.');
  const { mode, offBy, problems, sendBacks } = snapshot;
  if (mode !== 'off' && offBy === 'file') return explain(MODES.off.icon, 'off here', 'A .codedouble.off file switches this folder off.');
  if (mode !== 'off' && offBy) {
    return { icon: MODES.off.icon, text: 'off here', tooltip: 'You switched this folder off. Click to switch it on.', command: 'toggleFolder' };
  }
  const agents = snapshot.agents.filter(({ installed }) => installed);
  if (agents.length === 0) return explain('plug', 'not connected', [...problems, 'Click to connect an agent.'].join('\n'));
  const waiting = agents.every(({ lastEventAt }) => !lastEventAt);
  const sent = sendBacks.filter(({ shadow }) => shadow === (mode === 'shadow')).length;
  const tally = `${sent} ${mode === 'shadow' ? 'noted' : 'sent back'}`;
  const detail = [
    problems.length > 0 && count(problems.length, 'problem'),
    waiting && 'waiting',
    sent > 0 && tally,
  ].find(Boolean);
  const text = detail && mode !== 'off' ? `${mode} · ${detail}` : mode;
  const lines = [MODES[mode].meaning, ...sent > 0 ? [`${tally} in this session.`] : [], ...agents.map(connection), ...problems];
  // Whoever clicks a warning wants to see it, and not to stop enforcing.
  if (problems.length > 0) return explain('warning', text, [...lines, 'Click to open the panel.'].join('\n'));
  return { icon: MODES[mode].icon, text, tooltip: [...lines, `Click for ${toggled(mode)} mode.`].join('\n'), command: 'toggleMode' };
}
