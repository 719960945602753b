import type { HabitView, PrecedentView, Proof } from '../protocol';
import { ago, count } from './common';

/** Below this many cases, no rate is given. */
export const ENOUGH = 10;

const RESULTS: Record<string, string> = {
  override: 'Overridden', revert: 'Reverted', interrupt: 'Interrupted', confirmed: 'Confirmed good', silent: 'Seen and left', answered: 'Answered',
  good: 'Went well', bad: 'Went badly', unknown: 'No signal',
};

const share = (part: number, whole: number): string =>
  (whole === 0 ? 'too little data' : `${part} of ${whole} (${whole < ENOUGH ? 'too little data' : `${Math.round((100 * part) / whole)}%`})`);

export const proofLines = ({ reviewed, overridden, preventable, irreducible, recurring, consistent }: Proof): [name: string, figure: string][] => [
  ['Your corrections that the agent could have avoided', share(preventable, preventable + irreducible)],
  ['Repeated situations in which you reacted the same way', share(consistent, recurring)],
  ['Work that CodeDouble expected you to keep, and you rejected', share(overridden, reviewed)],
];

export const dayOf = (at: number): string => new Date(at).toLocaleDateString('en', { month: 'short', day: 'numeric', timeZone: 'UTC' });

export const weekLine = ({ start, overridden, reviewed }: Proof['weeks'][number]): string => `Week of ${dayOf(start)}: ${share(overridden, reviewed)}`;

export const evidenceLine = ({ rejected, kept }: HabitView): string => `Rejected in ${count(rejected, 'task')}${kept > 0 ? `, left in ${kept}` : ''}`;

export const resultLine = ({ result, irreducible, origin, by, at }: PrecedentView): string =>
  [RESULTS[result], irreducible && 'not held against the agent', origin !== 'session' && origin, by, ago(at)].filter(Boolean).join(' · ');
