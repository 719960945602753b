import type { Label } from './labels';

const SHORT_WORDS = 80;
const LONG_WORDS = 300;
const MAX_READ = 50_000;
const FENCE = /^[ \t]*(?:```|~~~).*$/m;

/** An answer, reduced to the labels that it would satisfy. */
export function featuresOf(answer: string): Label[] {
  const parts = answer.slice(0, MAX_READ).split(FENCE);
  const prose = parts.filter((_, index) => index % 2 === 0).join('\n');
  // Two Han characters make about a word.
  const wordsIn = (text: string): number => text.match(/\p{Script=Han}{1,2}|[\p{L}\d'’]+/gu)?.length ?? 0;
  const lines = (start: RegExp): number => prose.match(start)?.length ?? 0;
  const words = wordsIn(prose);
  const [bullets, steps] = [lines(/^[ \t]*[-*+•] +\S/gm) >= 2, lines(/^[ \t]*\d{1,2}[.)、] *\S/gm) >= 2];
  const tables = lines(/^[ \t]*\|? ?:?-{2,}:? ?\|/gm) > 0;
  const has: Partial<Record<Label, boolean>> = {
    'short': words <= SHORT_WORDS && answer.trim() !== '',
    'long': words >= LONG_WORDS,
    bullets, steps, tables,
    'prose': words > SHORT_WORDS && !bullets && !steps && !tables,
    'code-first': parts.length > 1 && wordsIn(parts[0] ?? '') <= 8,
  };
  return (Object.keys(has) as Label[]).filter((label) => has[label]);
}
