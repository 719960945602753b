import type { Command } from 'commander';
import { type Diagnosis, diagnose, summaryOf } from '../monitor/doctor';
import { home, show } from './output';

function lines(diagnosis: Diagnosis): string[] {
  const width = Math.max(...diagnosis.findings.map(({ subject }) => subject.length));
  const row = (level: string, subject: string, text: string): string => `${level.padEnd(7)}  ${subject.padEnd(width)}  ${text}`;
  return [
    ...diagnosis.findings.flatMap(({ level, subject, says, fix }) => [row(level, subject, says), ...(fix ? [row('', '', `Fix: ${fix}`)] : [])]),
    '',
    summaryOf(diagnosis),
  ];
}

export function addDoctorCommand(program: Command): void {
  program.command('doctor').description('examine the agents, the hook, the monitor, the store and the models, and say how to fix each finding')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const diagnosis = await diagnose(home, process.cwd());
      show(diagnosis, options, lines);
      if (!diagnosis.healthy) process.exitCode = 1;
    });
}
