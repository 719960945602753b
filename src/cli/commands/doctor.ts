import type { Command } from 'commander';
import { type Diagnosis, diagnose, summaryOf } from '../../monitor/setup/doctor';
import { show } from '../output';
import { watched } from '../progress';
import { home } from '../request';

function lines(diagnosis: Diagnosis): string[] {
  const width = Math.max(...diagnosis.findings.map(({ subject }) => subject.length));
  const row = (level: string, subject: string, text: string): string => `${level.padEnd(7)}  ${subject.padEnd(width)}  ${text}`;
  return [
    ...diagnosis.findings.flatMap(({ level, subject, says, fix }) => [row(level, subject, says), ...(fix ? [row('', '', `Fix: ${fix}`)] : [])]),
    '',
    summaryOf(diagnosis),
  ];
}

export function define(command: Command): void {
  command.description('examine the agents, the hook, the monitor, the store and the models, and say how to fix each finding; exit 1 on a fault')
    .action(async () => {
      const diagnosis = await watched('Examining', () => diagnose(home, process.cwd()));
      show(diagnosis, lines);
      if (!diagnosis.healthy) process.exitCode = 1;
    });
}
