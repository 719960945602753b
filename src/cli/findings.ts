import type { Command } from 'commander';

export function addFindingsCommands(program: Command): void {
  void program;
}
