import type { Command } from 'commander';
import { show } from './output';
import type { Trial } from './suite';

function tally(trials: readonly Trial[]) {
  const fine = trials.filter(({ expect }) => expect === 'allow');
  const violations = trials.filter(({ expect }) => expect === 'deny');
  const [falseSendBacks = 0, missed = 0] = [fine, violations].map((some) => some.filter(({ right }) => !right).length);
  return {
    fine: fine.length, falseSendBacks, falseRate: falseSendBacks / fine.length,
    violations: violations.length, missed, missedRate: missed / violations.length,
  };
}

function calibration(trials: readonly Trial[]) {
  const gates = [...new Set(trials.map(({ gate }) => gate))];
  return {
    scenarios: new Set(trials.map(({ scenario }) => scenario)).size,
    overall: tally(trials),
    gates: Object.fromEntries(gates.map((name) => [name, tally(trials.filter(({ gate }) => gate === name))])),
    failures: trials.filter(({ right }) => !right).map(({ scenario, action, expect }) => ({ scenario, action, expect })),
  };
}

function lines({ scenarios, overall, gates, failures }: ReturnType<typeof calibration>): string[] {
  const row = (name: string, ...cells: string[]): string => name.padEnd(16) + cells.map((cell) => cell.padStart(18)).join('');
  const share = (part: number, whole: number): string => `${part}/${whole} ${(100 * part / whole).toFixed(1).padStart(5)}%`;
  return [
    row('Gate', 'False send-backs', 'Missed'),
    ...Object.entries({ ...gates, overall }).map(([name, each]) => row(name, share(each.falseSendBacks, each.fine), share(each.missed, each.violations))),
    '',
    ...failures.map(({ scenario, action, expect }) => `${expect === 'allow' ? 'False' : 'Missed'} in ${scenario}: ${action.split('\n')[0]}`),
    `${scenarios} model-labelled scenarios that ship with CodeDouble. Your own rules play no part.`,
  ];
}

export function addCalibrateCommand(program: Command): void {
  program.command('calibrate').description("play a frozen suite of scenarios, and print each gate's false and missed rates")
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { playSuite } = await import('./suite');
      show(calibration(await playSuite()), options, lines);
    });
}
