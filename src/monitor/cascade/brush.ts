// Whether a change comes near an anchor. It decides who is asked, and never the verdict.
import { matches } from '../../gate/globs';
import type { Anchor } from '../../intent/anchor';
import type { Change } from './change';

/** Fewer new lines than this are no piece of work of their own. */
const SUBSTANTIAL = 15;

/** In lower case, with `camelCase` and `snake_case` taken apart. */
const wordsOf = (text: string): string[] =>
  text.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, ' ').toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

const spaced = (words: readonly string[]): string => ` ${words.join(' ')}`;

const stemsOf = (texts: readonly string[], shortest: number): string[] =>
  [...new Set(texts.flatMap(wordsOf).filter(({ length }) => length >= shortest).map((word) => spaced([word.replace(/(?<=...)s$/, '').slice(0, 6)])))];

export class Brush {
  private readonly text: string;
  private readonly spaced: string;

  constructor(private readonly change: Change) {
    this.text = [...change.paths, ...change.lines.map(({ text }) => text)].join('\n');
    // A trace may be spelled `threadpool` or `ThreadPool`.
    this.spaced = `${spaced(wordsOf(this.text))} \n${spaced(wordsOf(this.text.toLowerCase()))}`;
  }

  /** What it shows of the traces that a model listed, or else of the anchor's own words. */
  touches({ traces, topics }: Anchor): string[] {
    const { programs } = this.change;
    if (programs) return traces?.filter((trace) => programs.includes(trace.split(' ', 1).join()) && this.shows(trace)) ?? [];
    if (traces) return traces.filter((trace) => this.shows(trace));
    const stems = stemsOf(topics, 3);
    const shown = stems.filter((stem) => this.spaced.includes(stem));
    return shown.length >= Math.min(2, stems.length) ? shown : [];
  }

  get isSubstantial(): boolean {
    return this.change.lines.filter(({ added }) => added).length >= SUBSTANTIAL;
  }

  /** It shares no word with what was `said` of the task. */
  isStranger(said: readonly string[]): boolean {
    return !stemsOf(said, 4).some((stem) => this.spaced.includes(stem));
  }

  private shows(trace: string): boolean {
    if (trace.includes('*') && this.change.paths.some((path) => matches(path, [trace, `**/${trace}`]))) return true;
    const words = wordsOf(trace);
    if (words.length === 0) return this.text.includes(trace);
    // Two letters begin too many words.
    return this.spaced.includes(spaced(words) + (words.join('').length < 3 ? ' ' : ''));
  }
}
