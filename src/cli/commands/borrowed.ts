import path from 'node:path';
import type { Command } from 'commander';
import type { BorrowedView } from '../../protocol';
import { show, showDone } from '../output';
import { here, request } from '../request';

const borrowedLines = ({ lenders, anchors }: BorrowedView): string[] => (lenders.length === 0 ? ['Nothing is borrowed.'] : [
  ...lenders.map(({ name, received, reviewed, overridden, trust }) =>
    `${name}: ${overridden} overridden of ${reviewed} reviewed, weight ${trust.toFixed(2)}${received ? ', received' : ''}`),
  ...anchors.map(({ id, weight, quote, lenders: names, project }) =>
    `  ${id}  ${weight.toFixed(2)}  ${quote}  [${names.join(', ')}${project ? `; ${path.isAbsolute(project) ? project : 'a project not known here yet'}` : ''}]`),
]);

export function define(command: Command): void {
  command.description('list the lenders, and what `import --borrowed` took from them').action(async () => show(await request('borrowed', {}), borrowedLines));
  for (const [op, description] of [['confirm', 'adopt as your own'], ['remove', 'remove']] as const) {
    command.command(op).description(`${description} one borrowed anchor, or all of a lender's`).argument('<id-or-lender>', 'as `codedouble borrowed` lists it')
      .action(async (name: string) => showDone(await request('settleBorrowed', { ...here(), name, op })));
  }
}
