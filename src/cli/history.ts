import type { Command } from 'commander';

export function addHistoryCommands(program: Command): void {
  void program;
}
