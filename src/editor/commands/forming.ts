import * as vscode from 'vscode';
import { Home } from '../../platform/home';
import type { Window } from '../window';
import { announce, decide, progress } from './dialog';

export const formingCommands = (window: Window) => ({
  async handoff(): Promise<void> {
    await vscode.env.clipboard.writeText(await window.ask('handoff', { folder: window.openFolder(), session: (await window.snapshot()).session }));
    announce('CodeDouble copied the current intent.');
  },

  async importHistory(): Promise<void> {
    // It brings the whole reader, which no other command needs.
    const { HistoryImport, keptLine, previewLines } = await import('../../monitor/faculties/forming/importing');
    const importing = new HistoryImport(new Home(), window.openFolder());
    const preview = await progress('Reading earlier conversations', (report, signal) => importing.preview({ report, signal }));
    if (!preview || !await decide(previewLines(preview), ...(preview.findings.length > 0 ? ['Add as Proposals'] : []))) return;
    const added = await importing.keep(preview);
    await window.reveal('memory');
    window.tell({ text: keptLine(added) });
  },
});
