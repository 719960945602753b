import type { Command } from 'commander';
import { oneLine } from '../../platform/text';
import type { PrecedentView, TasteStep } from '../../protocol';
import { resultLine } from '../../wording/taste';
import { show, showDone } from '../output';
import { here, request } from '../request';

export const precedentLine = (each: PrecedentView): string => `${each.id}  ${oneLine(each.taken)}  [${resultLine(each)}]`;

export function addStep(parent: Command, op: TasteStep['op'], description: string): void {
  parent.command(op).description(description).argument('<id>', `as \`codedouble ${parent.name()}\` lists it`)
    .action(async (id: string) => showDone(await request('settleTaste', { ...here(), step: { op, id } })));
}

export function define(command: Command): void {
  command.description("list this project's precedents, which are past decisions and how they turned out, and the borrowed ones")
    .action(async () => show((await request('taste', { ...here(), all: true })).precedents, (all) =>
      (all.length > 0 ? all.map(precedentLine) : 'No precedents here yet. They come from your work with agents, and from `codedouble learn-history`.')));
  addStep(command, 'erase', 'erase a precedent for good');
}
