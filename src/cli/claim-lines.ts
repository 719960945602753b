import { count } from '../platform/text';
import type { ClaimsReport } from '../protocol';

const UNITS: [name: string, ms: number][] = [['day', 86_400_000], ['hour', 3_600_000], ['minute', 60_000]];

function duration(ms: number): string {
  const [name, size] = UNITS.find(([, each]) => ms >= 2 * each) ?? ['second', 1000];
  return count(Math.round(ms / size), name);
}

export function claimsLines({ holds, shadowHolds, reasons, failures: { red, overdue, green, medianToGreenMs, longestToGreenMs } }: ClaimsReport): string[] {
  const why = `${reasons.claim} for a claim without evidence, ${reasons.due} for work not seen, ${reasons.judge} by the judge`;
  return [
    holds + shadowHolds > 0 && `Turns held: ${holds}${shadowHolds > 0 ? `, and ${shadowHolds} that would have been in shadow mode` : ''} (${why})`,
    red > 0 && `Failures still red: ${red}${overdue > 0 ? `, ${overdue} overdue` : ''}`,
    green > 0 && `From red to green: ${duration(medianToGreenMs)} at the median, ${duration(longestToGreenMs)} at most, over ${count(green, 'failure')}`,
  ].filter((line) => line !== false);
}
