import type { Command } from 'commander';
import { readSettings } from '../../platform/settings';
import { resolvePath } from '../../platform/system';
import type { Switch } from '../../protocol';
import { show, showDone } from '../output';
import { home, request } from '../request';

const SWITCHES: [command: string, which: Switch, description: string][] = [
  ['receive', 'receiving', 'borrow the contributions in a folder'],
  ['contribute', 'contributing', 'keep your contribution in a folder: counts, with no code, paths or prompts'],
];

export function define(command: Command): void {
  command.description('show whether you receive and contribute patterns through a shared folder; both start off').action(() => {
    const { receiving = null, contributing = null } = readSettings(home);
    show({ receiving, contributing }, (switches) => Object.entries(switches).map(([name, folder]) => `${name}: ${folder ?? 'off'}`));
  });
  for (const [name, which, description] of SWITCHES) {
    command.command(name).description(description).argument('<folder>', 'a folder that exists, or "off"')
      .action(async (folder: string) => showDone(await request('share', { switch: which, folder: folder === 'off' ? undefined : resolvePath(folder) })));
  }
}
