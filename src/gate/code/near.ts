import * as z from 'zod';
import type { Effect } from '../effect';
import type { Finding } from '../finding';

const LINES_AFTER = 2;

/** Limits a check to code that is about something: "no floats for money". One of these words must begin a name at the finding. */
export const Near = z.array(z.string()).optional();

export function onlyNear(near: readonly string[] | undefined, effects: readonly Effect[], findings: Finding[]): Finding[] {
  if (!near || findings.length === 0) return findings;
  const lines = new Map(effects.flatMap((effect) => (effect.kind === 'file' ? [[effect.path, effect.after?.split('\n') ?? []]] : [])));
  return findings.filter(({ path = '', line = 1 }) => {
    const [first = '', ...after] = lines.get(path)?.slice(line - 1, line + LINES_AFTER) ?? [];
    // A line that opens a block is about what follows it.
    const words = [first, ...(/[({,:]\s*$/.test(first) ? after : [])].join(' ').slice(0, 2000).match(/[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
    return words.some((word) => near.some((clue) => word.toLowerCase().startsWith(clue)));
  });
}
