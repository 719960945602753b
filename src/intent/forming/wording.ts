import { stemsOf } from '../mentions';
import { Phrasebook } from '../reader/phrasebook';
import { split } from '../reader/splitting';
import { keysOf } from '../reader/tagging';
import type { Token } from '../reader/tokens';
import { ADVERBS, type Cue, FIELDS, WORDS, type Words } from './words';

/** From one token up to another. */
export interface Span {
  at: number;
  end: number;
}

const books = new Map<readonly Words[], Map<string, Phrasebook<Cue>>>();

/** A book holds only the cues that are looked for, so that a phrase of another never hides theirs. */
function bookOf(languages: readonly Words[], ...cues: Cue[]): Phrasebook<Cue> {
  const [shelf, title] = [books.get(languages) ?? new Map<string, Phrasebook<Cue>>(), cues.join()];
  const book = shelf.get(title) ?? new Phrasebook(cues.flatMap((cue) => languages.map((words): [Cue, string] => [cue, words[cue]])));
  books.set(languages, shelf.set(title, book));
  return book;
}

const EACH = WORDS.map((words) => [words]);

/** Builds the books, one at each step. */
export function* warming(): Generator<unknown> {
  for (const languages of [WORDS, ...EACH]) for (const cue of Object.keys(languages[0] ?? {})) yield bookOf(languages, cue as Cue);
}

/** What is said in these, and in no subject. */
const EMPTY: Cue[] = [
  'filler', 'undecided', 'unsure', 'shrugs', 'choice', 'or', 'verdict', 'likes', 'weighs', 'rather', 'than', 'settles', 'disagrees', 'builds',
];

/** A text, ready for looking up cues: in all the languages, or in one. */
export class Wording {
  private constructor(
    readonly tokens: readonly Token[],
    private readonly keys: readonly (string | undefined)[],
    private readonly languages: readonly Words[],
  ) {}

  static of(text: string): Wording {
    const tokens = split(text.replace(/\.{2,}|…/g, ', ')).filter(({ kind, text: word }) => kind !== 'word' || !ADVERBS.has(word.toLowerCase()));
    return new Wording(tokens, keysOf(tokens), WORDS);
  }

  /** The parts of one construction must be of one language. */
  get inEachLanguage(): Wording[] {
    return EACH.map((language) => new Wording(this.tokens, this.keys, language));
  }

  all(cue: Cue): Span[] {
    const book = bookOf(this.languages, cue);
    const spans = [];
    for (let at = 0; at < this.keys.length; at++) {
      const length = book.match(this.keys, at)?.length;
      if (length) spans.push({ at, end: at + length });
    }
    return spans;
  }

  has(...cues: Cue[]): boolean {
    const book = bookOf(this.languages, ...cues);
    return this.keys.some((_, at) => book.match(this.keys, at) !== undefined);
  }

  slice(at: number, end?: number): Wording {
    return new Wording(this.tokens.slice(at, end), this.keys.slice(at, end), this.languages);
  }

  /** The words of its clause that stand before a span. */
  before({ at }: Span): Wording {
    return this.slice(this.tokens.slice(0, at).findLastIndex(({ kind }) => kind === 'pause' || kind === 'stop') + 1, at);
  }

  /** Its words, less those of these cues. */
  without(...cues: Cue[]): string[] {
    const spent = new Set(cues.flatMap((cue) => this.all(cue)).flatMap(({ at, end }) => Array.from({ length: end - at }, (_, index) => at + index)));
    return this.tokens.filter(({ kind }, at) => kind !== 'pause' && kind !== 'stop' && !spent.has(at)).map(({ text }) => text);
  }

  /** The stems of what it is about. */
  get subjects(): string[] {
    const text = this.without(...EMPTY).join(' ').replace(/(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, '');
    return [...new Set(stemsOf(text))].filter((stem) => stem.length > 1);
  }

  get fields(): Cue[] {
    return FIELDS.filter((field) => this.has(field));
  }
}
