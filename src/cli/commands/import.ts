import type { Command } from 'commander';
import { lenderOf, openImport } from '../../monitor/clients/double-import';
import type { Ask } from '../../monitor/clients/start';
import { resolvePath } from '../../platform/system';
import { count } from '../../platform/text';
import { examples, show } from '../output';
import { watched } from '../progress';
import { here, requestPatiently } from '../request';
import { terminal } from '../terminal';

async function importDouble(file: string, { borrowed, as, preview }: { borrowed?: boolean; as?: string; preview?: boolean }): Promise<void> {
  if (as !== undefined && !borrowed) throw new Error('--as names a lender, so it goes with --borrowed.');
  let onPart = (): void => undefined;
  const ask: Ask = (name, body) => requestPatiently(name, body).finally(onPart);
  const run = await watched('Reading the file', () => openImport(ask, resolvePath(file), here().folder, borrowed ? as ?? lenderOf(file) : undefined));
  const send = (apply: boolean, title = apply ? 'Importing' : 'Comparing') => watched(title, ({ report }) => {
    let parts = 0;
    onPart = () => report(`${title}: ${count(++parts, 'part')} of the file`);
    return run(apply);
  });

  const asks = process.stdin.isTTY && !preview;
  const { lines, changes } = await send(!asks && !preview);
  const imported = !!changes && !preview && (!asks || await terminal.confirm(lines));
  if (imported && asks) await send(true);
  const outcome = imported ? 'Imported.' : changes ? 'Nothing was changed.' : 'Nothing in it is new here.';
  show({ lines, imported }, () => (changes && asks ? outcome : [...lines, outcome]));
}

export function define(command: Command): void {
  command.description("take in your own double, or borrow someone else's; at a terminal it shows what would change, and asks")
    .argument('<file>', 'a file that `codedouble export` wrote')
    .option('--borrowed', "it is someone else's, so it only steers")
    .option('--as <name>', "the lender's name (default: the file's)")
    .option('--preview', 'change nothing')
    .addHelpText('after', examples('codedouble import me.codedouble.json', 'codedouble import --borrowed --as team team.json'))
    .action(importDouble);
}
