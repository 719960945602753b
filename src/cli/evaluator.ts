import type { Command } from 'commander';

export function addEvaluatorCommands(program: Command): void {
  void program;
}
