import type * as vscode from 'vscode';
import { commandsOf, registerCommands } from './editor/commands';
import { recordCopy } from './editor/copies';
import { registerPanel } from './editor/panel';
import { watchReactions } from './editor/reactions';
import { showStatusBar } from './editor/status-bar';
import { Window } from './editor/window';

let window: Window | undefined;

export function activate({ globalStorageUri, extensionUri, subscriptions }: vscode.ExtensionContext): void {
  window = new Window(globalStorageUri.fsPath);
  const commands = commandsOf(window);
  subscriptions.push(...registerCommands(commands), registerPanel(window, commands, extensionUri), showStatusBar(window), ...watchReactions());
  recordCopy(extensionUri.fsPath);
}

export async function deactivate(): Promise<void> {
  await window?.dispose();
}
