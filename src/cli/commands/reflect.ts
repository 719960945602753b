import type { Command } from 'commander';
import { count } from '../../platform/text';
import { show } from '../output';
import { watched } from '../progress';
import { here, requestPatiently } from '../request';

export function define(command: Command): void {
  command.description('work out the precedents again from the event log; this also happens by itself')
    .action(async () => show(await watched('Reflecting', () => requestPatiently('reflect', here())), ({ sessions, precedents, changed }) =>
      `Reflected on ${count(sessions, 'session')}: ${count(precedents, 'precedent')}, ${changed} new or changed.`));
}
