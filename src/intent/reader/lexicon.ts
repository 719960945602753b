import type { Form, Language, Tag, Theme } from './language';
import { TECHNICAL } from './languages/english-themes';
import { THINGS } from './languages/english-things';

interface Entry<T> {
  tags: T[];
  /** A form of a verb that gives no command: "using", "edited". */
  inflected?: Form;
}

/** A word as the tables know it. Each Han character is a word. */
export function fold(text: string): string {
  const lower = text.toLowerCase();
  if (/^[a-z ]*$/.test(lower)) return lower;
  return lower.normalize('NFD').replace(/\p{M}|['’´]/gu, '').replaceAll('ß', 'ss')
    .replace(/(?<=\p{L})-(?=\p{L})/gu, ' ').replace(/\p{Script=Han}/gu, ' $& ').replace(/ +/g, ' ').trim();
}

/** `a [b] (c|d)` is a c, a d, a b c and a b d. */
function expand(phrase: string): string[] {
  const choice = /\(([^()[\]]+)\)|\[([^()[\]]+)\]/.exec(phrase);
  if (!choice) return [phrase.replace(/ +/g, ' ').trim()];
  const options = choice[1]?.split('|') ?? ['', ...(choice[2]?.split('|') ?? [])];
  const [before, after] = [phrase.slice(0, choice.index), phrase.slice(choice.index + choice[0].length)];
  return [...new Set(options.flatMap((option) => expand(before + option + after)))];
}

/** Umlauts are also typed as two letters. */
const spellings = (phrase: string): string[] => (/[äöü]/.test(phrase) ? [phrase, phrase.normalize('NFD').replaceAll('\u0308', 'e')] : [phrase]);

function slips(word: string): string[] {
  return [...word].flatMap((letter, at) => [
    word.slice(0, at) + (word[at + 1] ?? '') + letter + word.slice(at + 2),
    word.slice(0, at) + letter + word.slice(at),
    ...(at > 0 && word.length > 4 ? [word.slice(0, at) + word.slice(at + 1)] : []),
  ]);
}

const outranksVerb = (tag: Tag): boolean => /^(noun|group|construct|aspect):|^is$/.test(tag);

export const phrasesOf = <T extends string>(rows: [T, string][]): { tag: T; key: string }[] =>
  rows.flatMap(([tag, list]) => list.split(',').flatMap(expand).flatMap(spellings).map((phrase) => ({ tag, key: fold(phrase) })));

/** Phrases, ready for longest-match look-up. */
export class Phrasebook<T extends string> {
  readonly entries = new Map<string, Entry<T>>();
  readonly prefixes = new Set<string>();
  readonly typos = new Map<string, string>();

  constructor(phrases: readonly { tag: T; key: string }[]) {
    for (const { tag, key } of phrases) this.add(key, tag);
  }

  /** The longest phrase that starts at `words[start]`, and how many words it takes. */
  match(words: readonly (string | undefined)[], start: number): { entry: Entry<T>; length: number } | undefined {
    let found;
    let key = '';
    for (let at = start, word = words[at]; word !== undefined; word = words[++at]) {
      key += (at > start ? ' ' : '') + (this.typos.get(word) ?? word);
      if (!this.prefixes.has(key)) break;
      const entry = this.entries.get(key);
      if (entry) found = { entry, length: at - start + 1 };
    }
    return found;
  }

  add(key: string, tag: T): void {
    const entry = this.entries.get(key) ?? { tags: [] };
    if (!entry.tags.includes(tag)) entry.tags.push(tag);
    this.entries.set(key, entry);
    for (let end = key.length; end > 0; end = key.lastIndexOf(' ', end - 1)) this.prefixes.add(key.slice(0, end));
  }
}

/** A language's tables: its words with their forms and slips, and its themes. */
export class Lexicon extends Phrasebook<Tag> {
  private static readonly built = new Map<Language, Lexicon>();
  readonly themes: Phrasebook<Theme>;
  private readonly words = new Set<string>();

  static of(language: Language): Lexicon {
    let lexicon = Lexicon.built.get(language);
    if (!lexicon) Lexicon.built.set(language, (lexicon = new Lexicon(language)));
    return lexicon;
  }

  private constructor({ words, themes = {}, inflect, mistyped = '' }: Language) {
    const phrases = phrasesOf([...Object.entries(words), ...Object.entries(THINGS).filter(([tag, list]) => words[tag as Tag] !== list)] as [Tag, string][]);
    super(phrases);
    this.themes = new Phrasebook(phrasesOf([...Object.entries(themes), ...Object.entries(TECHNICAL)] as [Theme, string][]));
    for (const key of [...this.entries.keys(), ...this.themes.entries.keys()]) for (const word of key.split(' ')) this.words.add(word);
    const forms = new Map<string, Form>();
    for (const { tag, key } of phrases.filter((phrase) => /^(verb|act):/.test(phrase.tag))) {
      const [verb = '', ...particles] = key.split(' ');
      for (const [form, words] of Object.entries(inflect?.(verb) ?? {}) as [Form, string[]][]) {
        for (const word of words) {
          const phrase = [word, ...particles].join(' ');
          // "Tests" and "commits" are nouns first.
          if (form === 'does' && (tag.startsWith('act:') || this.entries.get(phrase)?.tags.some(outranksVerb))) continue;
          this.add(phrase, tag);
          forms.set(word, form);
        }
      }
    }
    for (const [key, entry] of this.entries) {
      const [first, ...others] = key.split(' ').map((word) => forms.get(word));
      if (entry.tags.some((tag) => /^(verb|act):/.test(tag))) entry.inflected = first;
      // "Force pushing", "hardcoding colors"
      if (entry.tags.some((tag) => /^(act|construct):/.test(tag)) && others.length > 0 && [first, ...others].includes('doing')) entry.inflected = 'doing';
    }
    for (const word of mistyped.split(' ')) for (const slip of slips(word)) if (!this.prefixes.has(slip)) this.typos.set(slip, word);
  }

  countKnown(words: readonly string[]): number {
    return words.filter((word) => this.words.has(word)).length;
  }
}
