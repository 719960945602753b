import { once, perObject } from '../../gate/memo';
import type { Form, Language, Tag, Theme } from './language';
import { TECHNICAL } from './languages/english-themes';
import { THINGS } from './languages/english-things';
import { Phrasebook, phrasesIn, wordsIn } from './phrasebook';
import type { Spelling } from './spelling';

/** The word with a letter swapped, doubled or dropped. */
export function slips(word: string): string[] {
  return [...word].flatMap((letter, at) => [
    word.slice(0, at) + (word[at + 1] ?? '') + letter + word.slice(at + 2),
    word.slice(0, at) + letter + word.slice(at),
    ...(at > 0 && word.length > 4 ? [word.slice(0, at) + word.slice(at + 1)] : []),
  ]);
}

const outranksVerb = (tag: Tag): boolean => /^(noun|group|construct|aspect):|^is$/.test(tag);

const isVerb = (tag: Tag): boolean => /^(verb|act):/.test(tag);

const inflects = (tag: Tag): boolean => /^(verb|act|construct):/.test(tag);

const SHARED = [...Object.values(THINGS), ...Object.values(TECHNICAL)];
const sharedWords = once(() => wordsIn(SHARED));
const ownWords = perObject(({ words, themes = {} }: Language) =>
  wordsIn([...Object.values(words), ...Object.values(themes)].filter((list) => !SHARED.includes(list))));

/** It builds no lexicon, as most languages that are tried are not the text's. */
export const countKnown = (language: Language, words: readonly Spelling[]): number =>
  words.filter(({ key = '' }) => ownWords(language).has(key) || sharedWords().has(key)).length;

interface Match {
  tags: readonly Tag[];
  length: number;
  /** A form of a verb that gives no command: "using", "edited". */
  inflected?: Form;
}

/** What a lexicon has on one word. */
export interface Entry {
  lexicon: Lexicon;
  /** It looks like a plural or an abstract noun. */
  common?: boolean;
  /** A phrase or a theme opens with it, as it is spelled. */
  opens: boolean;
  opensTheme: boolean;
  /** What it means where it opens no longer phrase. */
  alone?: Match;
  /** The words that may follow it in one. */
  goesOn?: (word: string) => boolean;
}

/** A language's tables: its words with their forms and slips, and its themes. */
export class Lexicon extends Phrasebook<Tag> {
  private static readonly built = new Map<Language, Lexicon>();
  readonly themes: Phrasebook<Theme>;
  private readonly commonNoun?: RegExp;
  private readonly inflecting: Set<Tag>;
  private readonly forms = new Map<string, Form>();

  static of(language: Language): Lexicon {
    let lexicon = Lexicon.built.get(language);
    if (!lexicon) Lexicon.built.set(language, (lexicon = new Lexicon(language)));
    return lexicon;
  }

  private constructor({ words, themes = {}, inflect, mistyped = '', shorthand, commonNoun }: Language) {
    const rows = [...Object.entries(words), ...Object.entries(THINGS).filter(([tag, list]) => words[tag as Tag] !== list)] as [Tag, string][];
    const themeRows = [...Object.entries(themes), ...Object.entries(TECHNICAL)] as [Theme, string][];
    super(rows);
    this.commonNoun = commonNoun;
    this.themes = new Phrasebook(themeRows);
    this.inflecting = new Set(rows.map(([tag]) => tag).filter(inflects));
    for (const [tag, list] of inflect ? rows.filter(([each]) => isVerb(each)) : []) {
      for (const [verb = '', ...particles] of phrasesIn(list)) this.addForms(tag, inflect?.(verb) ?? {}, particles);
    }
    for (const word of mistyped.split(' ')) for (const slip of slips(word)) if (!this.opensWith(slip)) this.typos.set(slip, word);
    for (const [short = '', ...full] of shorthand ? phrasesIn(shorthand) : []) this.typos.set(short, full.join(' '));
  }

  entryOf(spelling: Spelling): Entry {
    if (spelling.entry?.lexicon === this) return spelling.entry;
    const { key, lower } = spelling;
    const opens = key !== undefined && ((this.opensWith(key) && !this.forms.has(key)) || this.themes.opensWith(key));
    const [opensTheme, goesOn] = [this.themes.sequels(key) !== undefined, this.sequels(key)];
    return (spelling.entry = { lexicon: this, common: this.commonNoun?.test(lower), opens, opensTheme, alone: this.match([key], 0), goesOn });
  }

  /** As `match`, for `words[start]` in that spelling. Most words stand alone, and need no search. */
  phraseAt(spelling: Spelling, words: readonly (string | undefined)[], start: number): Match | undefined {
    const [{ alone, goesOn }, next] = [this.entryOf(spelling), words[start + 1]];
    return next !== undefined && goesOn?.(next) ? this.match(words, start) : alone;
  }

  override match(words: readonly (string | undefined)[], start: number): Match | undefined {
    const found = super.match(words, start);
    if (!found?.tags.some((tag) => this.inflecting.has(tag))) return found;
    const { tags, length } = found;
    const meant = words.slice(start, start + length).map((word = '') => this.typos.get(word) ?? word).join(' ');
    const forms = (meant.includes(' ') ? meant.split(' ') : [meant]).map((word) => this.forms.get(word));
    // "Force pushing", "hardcoding colors"
    const doing = forms.length > 1 && forms.includes('doing') && tags.some((tag) => /^(act|construct):/.test(tag));
    return { tags, length, inflected: doing ? 'doing' : forms[0] && tags.some(isVerb) ? forms[0] : undefined };
  }

  /** Never more than `countKnown`, and it needs no list of all the words, which is half the cost of a lexicon. */
  countOpeners(words: readonly Spelling[]): number {
    return words.filter((word) => this.entryOf(word).opens).length;
  }

  private addForms(tag: Tag, inflected: Partial<Record<Form, string[]>>, particles: string[]): void {
    for (const [form, words] of Object.entries(inflected) as [Form, string[]][]) {
      for (const word of words) {
        // "Tests" and "commits" are nouns first.
        if (form === 'does' && (tag.startsWith('act:') || this.tagsOf([word, ...particles]).some(outranksVerb))) continue;
        this.root.add(tag, [word, ...particles].join(' '));
        this.forms.set(word, form);
      }
    }
  }
}
