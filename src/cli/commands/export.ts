import type { Command } from 'commander';
import { resolvePath } from '../../platform/system';
import { examples, show } from '../output';
import { watched } from '../progress';
import { requestPatiently } from '../request';

export function define(command: Command): void {
  command.description('write the whole double to one file: your lasting rules, precedents and working profile')
    .argument('<file>', 'the JSON file to write; of existing files, only an earlier export is replaced')
    .option('--contribution', 'write only abstracted patterns and your override-rate record')
    .addHelpText('after', examples('codedouble export me.codedouble.json'))
    .action(async (given: string, { contribution }: { contribution?: boolean }) => {
      if (given === '-') throw new Error('An export goes to a file, not to standard output. Name one, such as me.codedouble.json.');
      const file = resolvePath(given);
      const { lines } = await watched('Exporting', () => requestPatiently('exportDouble', { file, kind: contribution ? 'contribution' : 'double' }));
      show({ file, lines }, () => lines);
    });
}
