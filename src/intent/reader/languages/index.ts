import type { Language } from '../language';
import { Lexicon } from '../lexicon';
import { PACKAGES } from '../names';
import { chinese } from './chinese';
import { english } from './english';
import { german } from './german';
import { spanish } from './spanish';

export const LANGUAGES: readonly Language[] = [english, spanish, german, chinese];

/** The language whose table has most of the words. On a tie, `usual`. */
export function languageOf(keys: readonly (string | undefined)[], usual = english): Language {
  const words = keys.filter((key): key is string => key !== undefined && !/[^\p{L} ]/u.test(key) && !PACKAGES.has(key));
  // Most text is plainly in the usual language, and the other tables need not be built for it.
  const isPlain = (known: number): boolean => known * 4 >= words.length * 3 || (known >= 5 && known * 2 > words.length);
  if (isPlain(Lexicon.of(usual).countOpeners(words))) return usual;
  let [best, most] = [usual, Lexicon.of(usual).countKnown(words)];
  const mayBeIn = (language: Language): boolean => language !== usual && words.some((word) => language.script?.test(word) ?? true);
  for (const language of isPlain(most) ? [] : LANGUAGES.filter(mayBeIn)) {
    const known = Lexicon.of(language).countKnown(words);
    if (known > most) [best, most] = [language, known];
  }
  return best;
}
