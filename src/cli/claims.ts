import type { Command } from 'commander';
import type { ClaimsReport } from '../protocol';

export function addClaimsCommands(program: Command): void {
  void program;
}

export const claimsLines = (report: ClaimsReport): string[] => (void report, []);
