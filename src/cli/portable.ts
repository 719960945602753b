import path from 'node:path';
import type { Command } from 'commander';
import { lenderOf, openImport } from '../monitor/faculties/portable/client';
import { readSettings } from '../platform/settings';
import { resolvePath } from '../platform/system';
import type { BorrowedView, Switch } from '../protocol';
import { terminal } from './models-terminal';
import { here, home, print, request, show } from './output';

async function importDouble(file: string, { borrowed, as, preview }: { borrowed?: boolean; as?: string; preview?: boolean }): Promise<void> {
  if (as !== undefined && !borrowed) throw new Error('--as names a lender, so it goes with --borrowed.');
  const run = await openImport(request, resolvePath(file), here().folder, borrowed ? as ?? lenderOf(file) : undefined);
  const asks = process.stdin.isTTY && !preview;
  const { lines, changes } = await run(!asks && !preview);
  if (!changes || !asks) return print([...lines, !changes ? 'Nothing in it is new here.' : preview ? 'Nothing was changed.' : 'Imported.']);
  if (!await terminal.confirm(lines)) return print('Nothing was changed.');
  await run(true);
  print('Imported.');
}

const borrowedLines = ({ lenders, anchors }: BorrowedView): string[] => (lenders.length === 0 ? ['Nothing is borrowed.'] : [
  ...lenders.map(({ name, received, reviewed, overridden, trust }) =>
    `${name}: ${overridden} overridden of ${reviewed} reviewed, weight ${trust.toFixed(2)}${received ? ', received' : ''}`),
  ...anchors.map(({ id, weight, quote, lenders: names, project }) =>
    `  ${id}  ${weight.toFixed(2)}  ${quote}  [${names.join(', ')}${project ? `; ${path.isAbsolute(project) ? project : 'a project not known here yet'}` : ''}]`),
]);

const SWITCHES: [command: string, which: Switch, description: string][] = [
  ['receive', 'receiving', 'borrow the contributions in a folder'],
  ['contribute', 'contributing', 'keep your contribution in a folder: counts, with no code, paths or prompts'],
];

export function addPortableCommands(program: Command): void {
  program.command('export').description('write the whole double to one file').argument('<file>')
    .option('--contribution', 'write only abstracted patterns and your override-rate record')
    .action(async (file: string, { contribution }: { contribution?: boolean }) => {
      print((await request('exportDouble', { file: resolvePath(file), kind: contribution ? 'contribution' : 'double' })).lines);
    });

  program.command('import').description("take in your own double, or borrow someone else's").argument('<file>')
    .option('--borrowed', "it is someone else's, so it only steers").option('--as <name>', "the lender's name (default: the file's)")
    .option('--preview', 'change nothing').action(importDouble);

  const borrowed = program.command('borrowed').description('list the lenders, and what is borrowed from them').option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => show(await request('borrowed', {}), options, borrowedLines));
  for (const [op, description] of [['confirm', 'adopt as your own'], ['remove', 'remove']] as const) {
    borrowed.command(op).description(`${description} one borrowed anchor, or all of a lender's`).argument('<id-or-lender>')
      .action(async (name: string) => print((await request('settleBorrowed', { ...here(), name, op })).done));
  }

  const sharing = program.command('sharing').description('show whether you receive and contribute').option('--json', 'print JSON')
    .action((options: { json?: boolean }) => {
      const { receiving = null, contributing = null } = readSettings(home);
      show({ receiving, contributing }, options, (switches) => Object.entries(switches).map(([name, folder]) => `${name}: ${folder ?? 'off'}`));
    });
  for (const [name, which, description] of SWITCHES) {
    sharing.command(name).description(description).argument('<folder>', 'or "off"')
      .action(async (folder: string) => print((await request('share', { switch: which, folder: folder === 'off' ? undefined : resolvePath(folder) })).done));
  }
}
