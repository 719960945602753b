import type { Command } from 'commander';

export function addTasteCommands(program: Command): void {
  void program;
}
