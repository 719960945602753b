import { describe, expect, it } from 'vitest';
import { statusOf } from '../../src/editor/status';

const agent = { name: 'claude', title: 'Claude Code', installed: true };
const healthy = { mode: 'enforce', problems: [], sendBacks: [], agents: [{ ...agent, lastEventAt: 1 }] };
const status = (changes: object) => statusOf({ snapshot: { ...healthy, ...changes } } as any);

describe('the status bar', () => {
  it.each([
    [{}, 'shield', 'enforce', 'toggleMode'],
    [{ mode: 'shadow' }, 'eye', 'shadow', 'toggleMode'],
    [{ mode: 'off', offBy: 'user' }, 'circle-slash', 'off', 'toggleMode'],
    [{ offBy: 'user' }, 'circle-slash', 'off here', 'toggleFolder'],
    [{ offBy: 'file' }, 'circle-slash', 'off here', 'showSession'],
    [{ agents: [{ ...agent, installed: false }] }, 'plug', 'not connected', 'showSession'],
    [{ agents: [agent] }, 'shield', 'enforce · waiting', 'toggleMode'],
    [{ problems: ['The disk is full.'] }, 'warning', 'enforce · 1 problem', 'showSession'],
    [{ sendBacks: [{ shadow: false }, { shadow: true }] }, 'shield', 'enforce · 1 sent back', 'toggleMode'],
    [{ mode: 'shadow', sendBacks: [{ shadow: true }] }, 'eye', 'shadow · 1 noted', 'toggleMode'],
  ])('for %j', (changes, icon, text, command) => {
    expect(status(changes)).toMatchObject({ icon, text, command });
  });

  it('does not show the last known mode while the monitor is down', () => {
    expect(statusOf({ snapshot: healthy, down: 'It was stopped.' } as any)).toMatchObject({ text: 'not running', tooltip: 'It was stopped.' });
  });
});
