import type { Command } from 'commander';

export function addFormingCommands(program: Command): void {
  void program;
}
