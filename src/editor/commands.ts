import * as vscode from 'vscode';
import { messageOf } from '../platform/files';
import { anchorCommands } from './anchor-commands';
import { setupCommands } from './setup-commands';
import { viewCommands } from './view-commands';
import type { Window } from './window';

export const commandsOf = (window: Window) => ({ ...anchorCommands(window), ...setupCommands(window), ...viewCommands(window) });
export type Commands = ReturnType<typeof commandsOf>;

/** Success is quiet. A failure raises a toast, because the panel may be closed. */
export function registerCommands(commands: Commands): vscode.Disposable[] {
  return Object.entries(commands).map(([name, command]) => vscode.commands.registerCommand(`codedouble.${name}`, async (...args: unknown[]) => {
    try {
      await command(...args);
    } catch (error) {
      // A toast would draw [text](target) as a link, and the message may quote an anchor.
      void vscode.window.showErrorMessage(`CodeDouble: ${messageOf(error).replaceAll('](', '] (')}`);
    }
  }));
}
