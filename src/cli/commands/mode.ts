import { Argument, type Command } from 'commander';
import { setMode } from '../../monitor/setup';
import { readMode } from '../../platform/settings';
import { Mode } from '../../protocol';
import { show } from '../output';
import { home } from '../request';

export function define(command: Command): void {
  command.description('show or set the mode, for all your projects')
    .addArgument(new Argument('[mode]', 'enforce sends back and steers, shadow only records, off does nothing').choices(Mode.options))
    .action(async (wanted?: Mode) => {
      if (wanted) await setMode(wanted, home);
      show({ mode: readMode(home) }, ({ mode }) => mode);
    });
}
