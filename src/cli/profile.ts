import type { Command } from 'commander';
import type { ProfileReport } from '../protocol';

export function addProfileCommands(program: Command): void {
  void program;
}

export const profileLines = (report: ProfileReport): string[] => (void report, []);
