import type { Command } from 'commander';
import { oneLine } from '../../platform/text';
import type { FormingStep, ReviewItem } from '../../protocol';
import { provenance } from '../../wording/anchors';
import { show, showDone } from '../output';
import { here, request } from '../request';

const ID = 'as `codedouble review` lists it';

const itemLines = ({ anchor, why, rival }: ReviewItem): string[] => [
  `${anchor.id}  ${oneLine(anchor.statement)}`,
  ...[
    provenance(anchor, why),
    ...anchor.source.log ? [anchor.source.log] : [],
    ...anchor.history.map((earlier) => `replaced: ${oneLine(earlier)}`),
    ...rival ? [`against ${rival.id}  ${oneLine(rival.statement)}`, provenance(rival)] : [],
  ].map((line) => `        ${line}`),
];

const take = async (step: FormingStep): Promise<void> => showDone(await request('formingStep', { ...here(), step }));

export function define(command: Command): void {
  command.description('list the stale, conflicting and imported records that wait for your word')
    .action(async () => show(await request('review', here()), (items) => (items.length === 0 ? 'Nothing waits for review here.'
      : [...items.flatMap(itemLines), '', 'Settle one with `codedouble review keep ID`, `drop ID` or `answer ID TEXT`.'])));
  command.command('keep').description('confirm a record, and drop the one that it conflicts with').argument('<id>', ID)
    .action((id: string) => take({ op: 'keep', id }));
  command.command('drop').description('remove a record').argument('<id>', ID).action((id: string) => take({ op: 'drop', id }));
  command.command('answer').description('answer an unknown or settle a disagreement').argument('<id>', ID).argument('<text...>', 'your answer')
    .action((id: string, words: string[]) => take({ op: 'answer', id, text: words.join(' ') }));
}
