import type { Command } from 'commander';
import { provenance } from '../wording/anchors';
import { count, oneLine } from '../platform/text';
import type { FormingStep, ReviewItem } from '../protocol';
import { terminal } from './models-terminal';
import { here, home, print, request, show } from './output';

type Options = { json?: boolean };

const itemLines = ({ anchor, why, rival }: ReviewItem): string[] => [
  `${anchor.id}  ${oneLine(anchor.statement)}`,
  ...[
    provenance(anchor, why),
    ...anchor.source.log ? [anchor.source.log] : [],
    ...anchor.history.map((earlier) => `replaced: ${oneLine(earlier)}`),
    ...rival ? [`against ${rival.id}  ${oneLine(rival.statement)}`, provenance(rival)] : [],
  ].map((line) => `        ${line}`),
];

const take = async (step: FormingStep): Promise<void> => print((await request('formingStep', { ...here(), step })).done);

async function importHistory(named: string[], options: Options & { yes?: boolean }): Promise<void> {
  const { HistoryImport, keptLine, previewLines } = await import('../monitor/faculties/forming/importing');
  const importing = new HistoryImport(home, process.cwd());
  // Ctrl-C ends the process, and nothing has been kept by then.
  const report = (progress: string): unknown => process.stderr.isTTY && process.stderr.write(`\x1b[K${progress}\r`);
  const preview = await importing.preview({ report, signal: new AbortController().signal }, named).finally(() => report(''));
  const { length } = preview.findings;
  if (!options.json) print(previewLines(preview, Infinity));
  const asks = process.stdin.isTTY && process.stdout.isTTY && !options.json;
  const agreed = length > 0 && (options.yes ?? (asks && await terminal.confirm([`This adds ${count(length, 'proposal')} to the review list.`])));
  const added = agreed ? await importing.keep(preview) : 0;
  show({ ...preview, added }, options, () => (agreed ? `${keptLine(added)} See \`codedouble review\`.`
    : `Nothing was added.${length > 0 && !asks ? ' Run it again with --yes to add these as proposals.' : ''}`));
}

export function addFormingCommands(program: Command): void {
  program.command('handoff').description('print the current intent, compactly, for another agent or person')
    .action(async () => print(await request('handoff', here())));

  const review = program.command('review').description('list the stale, conflicting and imported records that wait for your word').option('--json', 'print JSON')
    .action(async (options: Options) => show(await request('review', here()), options, (items) => (items.length === 0 ? 'Nothing waits for review here.'
      : [...items.flatMap(itemLines), '', 'Settle one with `codedouble review keep ID`, `drop ID` or `answer ID TEXT`.'])));
  review.command('keep <id>').description('confirm a record, and drop the one that it conflicts with').action((id: string) => take({ op: 'keep', id }));
  review.command('drop <id>').description('remove a record').action((id: string) => take({ op: 'drop', id }));
  review.command('answer <id> <text...>').description('answer an unknown or settle a disagreement')
    .action((id: string, words: string[]) => take({ op: 'answer', id, text: words.join(' ') }));

  program.command('import-history').description("propose rules from this project's earlier Claude Code, Codex and SpecStory conversations")
    .argument('[paths...]', 'logs or folders of logs to read, in place of the usual ones')
    .option('-y, --yes', 'add the proposals without asking').option('--json', 'print JSON').action(importHistory);
}
