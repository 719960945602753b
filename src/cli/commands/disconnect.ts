import type { Command } from 'commander';
import { AGENTS } from '../../agents';
import { disconnect } from '../../monitor/setup';
import { show } from '../output';
import { home } from '../request';

export function define(command: Command): void {
  command.description('remove what connect installed, and nothing else; what was learned is kept')
    .argument('[agent]', `${AGENTS.map(({ name }) => name).join(', ')}; by default, all`)
    .action(async (agent?: string) => {
      const titles = await disconnect(agent ? [agent] : [], home);
      const agents = AGENTS.filter(({ title }) => titles.includes(title)).map(({ name }) => name);
      show({ agents }, () => (titles.length > 0 ? `Disconnected ${titles.join(', ')}. What was learned is kept.` : 'No agent was connected.'));
    });
}
