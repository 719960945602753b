import { HistoryImport, keptLine, previewLines } from '../../monitor/clients/history-import';
import { Home } from '../../platform/home';
import type { Window } from '../window';
import { decide, progress } from './dialog';

export async function importHistory(window: Window): Promise<void> {
  const importing = new HistoryImport(new Home(), window.requireFolder());
  const preview = await progress('Reading earlier conversations', (report, signal) => importing.preview({ report, signal }));
  if (!preview || !await decide(previewLines(preview), ...(preview.findings.length > 0 ? ['Add as Proposals'] : []))) return;
  const added = await importing.keep(preview);
  await window.reveal('memory');
  window.tell({ text: keptLine(added) });
}
