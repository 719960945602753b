import type { Command } from 'commander';

export function addPortableCommands(program: Command): void {
  void program;
}
