import type { Command } from 'commander';
import { HistoryImport, keptLine, previewLines } from '../../monitor/clients/history-import';
import { count } from '../../platform/text';
import { mayAsk, print, show } from '../output';
import { watched } from '../progress';
import { home } from '../request';
import { terminal } from '../terminal';

async function importHistory(named: string[], { yes, json }: { yes?: boolean; json?: boolean }): Promise<void> {
  const importing = new HistoryImport(home, process.cwd());
  const preview = await watched('Looking for conversations', (watching) => importing.preview(watching, named));
  const { length } = preview.findings;
  if (!json) print(previewLines(preview, Infinity));
  const agreed = length > 0 && (yes ?? (mayAsk() && await terminal.confirm([`This adds ${count(length, 'proposal')} to the review list.`])));
  const added = agreed ? await importing.keep(preview) : 0;
  show({ ...preview, added }, () => (agreed ? `${keptLine(added)} See \`codedouble review\`.`
    : `Nothing was added.${length > 0 && !mayAsk() ? ' Run it again with --yes to add these as proposals.' : ''}`));
}

export function define(command: Command): void {
  command.description("propose rules from this project's earlier Claude Code, Codex and SpecStory conversations, after a preview")
    .argument('[paths...]', 'logs or folders of logs to read, in place of the usual ones')
    .option('-y, --yes', 'add the proposals without asking')
    .action(importHistory);
}
