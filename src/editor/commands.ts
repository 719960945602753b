import * as vscode from 'vscode';
import { messageOf } from '../platform/files';
import { anchorCommands } from './anchor-commands';
import { doctorCommands, registerDoctorPage } from './doctor';
import { evaluatorCommands } from './evaluator-commands';
import { formingCommands } from './forming-commands';
import { historyCommands } from './history-commands';
import { modelCommands } from './model-commands';
import { unlinked } from './pick';
import { portableCommands } from './portable-commands';
import { setupCommands } from './setup-commands';
import { tasteCommands } from './taste-commands';
import { viewCommands } from './view-commands';
import type { Window } from './window';

export const commandsOf = (window: Window) => ({
  ...anchorCommands(window), ...setupCommands(window), ...viewCommands(window), ...doctorCommands(window), ...modelCommands,
  ...tasteCommands(window), ...historyCommands(window), ...portableCommands(window),
  ...formingCommands(window), ...evaluatorCommands(window),
});
export type Commands = ReturnType<typeof commandsOf>;

/** Success is quiet. A failure raises a toast, because the panel may be closed. */
export function registerCommands(commands: Commands): vscode.Disposable[] {
  const registered = Object.entries(commands).map(([name, command]) => vscode.commands.registerCommand(`codedouble.${name}`, async (...args: unknown[]) => {
    try {
      await command(...args);
    } catch (error) {
      void vscode.window.showErrorMessage(`CodeDouble: ${unlinked(messageOf(error))}`);
    }
  }));
  return [...registered, registerDoctorPage()];
}
