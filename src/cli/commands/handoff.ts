import type { Command } from 'commander';
import { show } from '../output';
import { here, request } from '../request';

export function define(command: Command): void {
  command.description("print this project's current intent, compactly, for another agent or person")
    .action(async () => show({ text: await request('handoff', here()) }, ({ text }) => text));
}
