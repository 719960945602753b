import type { Command } from 'commander';
import { settled, stopMonitor } from '../../monitor/clients/client';
import { show } from '../output';
import { home } from '../request';

export function define(command: Command): void {
  command.description("save and end the background monitor; an agent's next event starts it again, unless the mode is off").action(async () => {
    await settled(home, 10_000);
    show({ stopped: await stopMonitor(home) }, ({ stopped }) => (stopped ? 'Stopped.' : 'The monitor was not running.'));
  });
}
