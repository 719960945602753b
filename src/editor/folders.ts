import * as vscode from 'vscode';

/** The folders that this window may read. */
export const usableFolders = (): readonly vscode.WorkspaceFolder[] =>
  (vscode.workspace.isTrusted && vscode.workspace.workspaceFolders?.filter(({ uri }) => uri.scheme === 'file')) || [];

/** That of the file being edited, else the one already shown, else the first. */
export function preferredFolder(shown?: vscode.WorkspaceFolder): vscode.WorkspaceFolder | undefined {
  const active = vscode.window.activeTextEditor?.document.uri;
  const usable = usableFolders();
  const wanted = [active && vscode.workspace.getWorkspaceFolder(active), shown];
  return wanted.map((each) => usable.find(({ uri }) => uri.fsPath === each?.uri.fsPath)).find(Boolean) ?? usable[0];
}
