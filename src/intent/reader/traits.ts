// What tells for or against a passage giving a rule. The weights say how much, and bench/fidelity/fit.ts writes them.
import { isName } from './clauses';
import type { Frame } from './frames';
import type { Statement } from './statement';
import type { Token } from './tokens';

/** Clauses that follow one another in a sentence. The grammar found a rule in all of them, or in none. */
export interface Passage {
  /** Where it starts among the frames of its prompt. */
  at: number;
  frames: Frame[];
  length: number;
  ruled: boolean;
  /** How many passages of its prompt are. */
  rules: number;
}

export type Family = 'word' | 'tag' | 'opening' | 'theme' | 'force' | 'cue' | 'mark' | 'verb' | 'shape';
type Table = Record<string, number>;
/** `after` has those of a word that follows another, under that other. */
export type Weights = Partial<Record<Family, Table>> & { after?: Record<string, Table> };
export type Count = (family: Family, trait: string, share: number, after?: string) => void;

const MAX_TOKENS = 45;
/** In a passage longer than this, each trait counts for less. */
const SHORT = 6;
/** A number is a trait in this many grades. */
const MAX_GRADE = 5;

export function passagesOf(frames: readonly Frame[], statements: readonly Statement[]): Passage[] {
  const passages: Passage[] = [];
  frames.forEach((frame, at) => {
    const [last, { length }, ruled] = [passages.at(-1), frame.clause.tokens, Boolean(statements[at]?.rule ?? statements[at]?.practice)];
    const goesOn = last?.frames[0]?.sentence === frame.sentence && last.ruled === ruled && last.length + length <= MAX_TOKENS;
    if (goesOn) Object.assign(last, { frames: [...last.frames, frame], length: last.length + length });
    else passages.push({ at, frames: [frame], length, ruled, rules: 0 });
  });
  const rules = passages.filter(({ ruled }) => ruled).length;
  for (const passage of passages) passage.rules = rules;
  return passages;
}

const wordOf = (token: Token): string => (isName(token) ? 'NAME' : token.kind === 'speech' ? 'QUOTATION' : token.spelling.lower);

/** Calls `count` for each trait of `passages[at]`, with how much it counts. It is a callback, as this runs for every word of a prompt. */
export function countTraits(passages: readonly Passage[], at: number, count: Count): void {
  const { frames, length, ruled, rules } = passages[at] as Passage;
  const [ofWord, ofClause] = [Math.min(1, Math.sqrt(SHORT / length)), 1 / Math.sqrt(frames.length)];
  for (const { clause: { tokens }, themes, marks, force, cue = 'none', verbs: [verb = 'none'] } of frames) {
    let previous = 'START';
    for (const token of tokens) {
      const word = wordOf(token);
      count('word', word, ofWord);
      count('word', word, ofWord * 0.7, previous);
      token.tags.forEach((tag) => count('tag', tag, ofWord * 0.7));
      if (token.inflected) count('tag', token.inflected, ofWord * 0.7);
      previous = word;
    }
    for (const theme of new Set(themes)) count('theme', theme, ofClause);
    for (const mark of marks) count('mark', mark, ofClause);
    count('opening', tokens[0]?.tags[0] ?? 'unknown', ofClause);
    count('force', force, ofClause);
    count('cue', cue, ofClause);
    count('verb', verb, ofClause);
  }
  const { listed, title, asks, language: { script, objectFirst } } = (frames[0] as Frame).sentence;
  const [before, after] = [passages[at - 1], passages[at + 1]];
  const shape = { any: true, script, objectFirst, ruled, listed, title, asks, first: !before, last: before && !after, afterRule: before?.ruled, beforeRule: after?.ruled };
  for (const [trait, holds] of Object.entries(shape)) if (holds) count('shape', trait, 2);
  count('shape', `length ${Math.min(MAX_GRADE, Math.floor(length / 4))}`, 1);
  count('shape', `passages ${Math.min(MAX_GRADE, Math.floor(Math.log2(passages.length)))}`, 1);
  count('shape', `tenths ruled ${Math.min(MAX_GRADE, Math.ceil(((rules - Number(ruled)) / passages.length) * 10))}`, 1);
}
