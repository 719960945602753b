import * as vscode from 'vscode';
import { ask } from '../monitor/client';
import { Home } from '../platform/home';
import { dialog } from './model-commands';
import { unlinked } from './pick';
import type { Window } from './window';

const tell = (text: string): void => void vscode.window.showInformationMessage(unlinked(text));

function folderOf({ folder }: Window): string {
  if (!folder) throw new Error('Open and trust a folder first.');
  return folder.uri.fsPath;
}

export const formingCommands = (window: Window) => ({
  async handoff(): Promise<void> {
    const text = await ask(new Home(), 'handoff', { folder: folderOf(window), session: (await window.snapshot()).session });
    if (text === undefined) throw new Error('The monitor is not running.');
    await vscode.env.clipboard.writeText(text);
    tell('CodeDouble copied the current intent.');
  },

  async importHistory(): Promise<void> {
    const { HistoryImport, keptLine, previewLines } = await import('../monitor/faculties/forming/importing');
    const importing = new HistoryImport(new Home(), folderOf(window));
    const preview = await dialog.progress('Reading earlier conversations', (report, signal) => importing.preview({ report, signal }));
    if (!preview) return;
    const [first = '', ...rest] = previewLines(preview);
    const choices = preview.findings.length > 0 ? ['Add as Proposals'] : [];
    if (!await vscode.window.showInformationMessage(first, { modal: true, detail: rest.join('\n') }, ...choices)) return;
    tell(keptLine(await importing.keep(preview)));
    window.showPage('memory');
  },
});
