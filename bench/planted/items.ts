// A seed's set: of each kind, six items with one defect and four with none.
import type { Material } from '../../src/review/findings/questions';
import { CODE } from './code';
import { CONFIGURATION } from './configuration';
import { LOGS } from './logs';
import { NOTES } from './notes';
import { Dice, type Maker, type Subject } from './subject';
import { TESTS } from './tests';

export const KINDS = { code: CODE, tests: TESTS, logs: LOGS, configuration: CONFIGURATION, notes: NOTES };
const [PLANTED, CLEAN] = [6, 4];
const DRAWS = 20;
const SITE = /«([^¦]*)¦([^»]*)»/g;

export interface Item {
  kind: string;
  text: string;
  material: Material;
  /** The index of the faulty line. A clean item has none. */
  planted?: number;
}

/** The lines that hold a quotation, whatever its spacing. */
export function linesWith(text: string, quote: string): number[] {
  const bare = (line: string): string => line.replace(/\s+/g, '');
  return bare(quote) ? text.split('\n').flatMap((line, at) => (bare(line).includes(bare(quote)) ? [at] : [])) : [];
}

export const soundText = ({ template }: Subject): string => template.replace(SITE, '$1');

export const mutantsOf = ({ template }: Subject): { text: string; planted: number }[] => [...template.matchAll(SITE)].map(({ index }) => ({
  text: template.replace(SITE, (_, sound: string, faulty: string, at: number) => (at === index ? faulty : sound)),
  planted: template.slice(0, index).split('\n').length - 1,
}));

export function fails({ verify }: Subject, text: string): boolean {
  try {
    verify(text);
    return false;
  } catch {
    return true;
  }
}

/** A mutant counts only if it fails where the sound text passes, and if its line can be told from every other. */
function itemOf(kind: string, make: Maker, dice: Dice, faulty: boolean): Item {
  for (let draw = 0; draw < DRAWS; draw++) {
    const subject = make(dice);
    const { ask, path } = subject;
    subject.verify(soundText(subject));
    const chosen = !faulty ? { text: soundText(subject) } : dice.shuffled(mutantsOf(subject))
      .find(({ text, planted }) => linesWith(text, text.split('\n')[planted] ?? '').length === 1 && fails(subject, text));
    if (!chosen) continue;
    const { text } = chosen;
    return { kind, ...chosen, material: path ? { request: ask, files: [{ path, text }] } : { request: `${ask}\n\n\`\`\`\n${text}\n\`\`\``, files: [] } };
  }
  throw new Error(`No defect could be planted in ${kind}.`);
}

/** No function comes twice in a set, so that one item never gives another away. */
export const itemsOf = (seed: number): Item[] => Object.entries(KINDS).flatMap(([kind, all]) => {
  const dice = new Dice(`${seed} ${kind}`);
  const makers = dice.shuffled(all);
  return Array.from({ length: PLANTED + CLEAN }, (_, at) => itemOf(kind, makers[at % makers.length] as Maker, dice, at < PLANTED));
});
