import { Argument, type Command } from 'commander';
import { setScope } from '../../monitor/setup';
import { realPath } from '../../platform/files';
import { OFF_FILE, offBy } from '../../platform/settings';
import { show } from '../output';
import { home } from '../request';

export function scopeHere(): { on: boolean; line: string } {
  const by = offBy(home, realPath(process.cwd()));
  return { on: !by, line: by ? `off${by === 'file' ? `, by a ${OFF_FILE} file` : ''}` : 'on' };
}

export function define(command: Command): void {
  command.description('switch this folder, and all below it, on or off')
    .addArgument(new Argument('[switch]', 'while it is off, nothing here is read, stored or checked').choices(['on', 'off', 'status']).default('status'))
    .action(async (to: string) => {
      if (to !== 'status') await setScope(process.cwd(), to === 'on', home);
      const { on, line } = scopeHere();
      show({ on }, () => line);
    });
}
