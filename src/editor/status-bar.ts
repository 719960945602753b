import * as vscode from 'vscode';
import type { PanelState } from '../protocol';
import { statusOf } from './status';
import type { Window } from './window';

export function showStatusBar(window: Window): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('status', vscode.StatusBarAlignment.Left);
  const draw = (state: PanelState): void => {
    const { icon, text, tooltip, command } = statusOf(state);
    item.text = `$(${icon}) CodeDouble: ${text}`;
    item.tooltip = tooltip;
    item.command = `codedouble.${command}`;
    item.accessibilityInformation = { label: `CodeDouble: ${text}. ${tooltip}`, role: 'button' };
  };
  item.name = 'CodeDouble';
  draw(window.state);
  item.show();
  return vscode.Disposable.from(item, window.onChange(draw));
}
