import type { Language } from '../language';
import { countKnown, Lexicon } from '../lexicon';
import type { Token } from '../tokens';
import { chinese } from './chinese';
import { english } from './english';
import { german } from './german';
import { spanish } from './spanish';

export const LANGUAGES: readonly Language[] = [english, spanish, german, chinese];

/** The language whose table has most of the words. On a tie, `usual`. */
export function languageOf(pieces: readonly Token[], usual = english): Language {
  const words = pieces.map(({ spelling }) => spelling).filter(({ ofLanguage }) => ofLanguage);
  // Most text is plainly in the usual language, and the other tables need not be built for it.
  const isPlain = (known: number): boolean => known * 4 >= words.length * 3 || (known >= 5 && known * 2 > words.length);
  const openers = Lexicon.of(usual).countOpeners(words);
  if (isPlain(openers)) return usual;
  const mayBeIn = (language: Language): boolean => language !== usual && words.some(({ lower }) => language.script?.test(lower) ?? true);
  const rivals = LANGUAGES.filter((language) => mayBeIn(language) && countKnown(language, words) > openers);
  if (rivals.length === 0) return usual;
  let [best, most] = [usual, countKnown(usual, words)];
  for (const language of isPlain(most) ? [] : rivals) {
    const known = countKnown(language, words);
    if (known > most) [best, most] = [language, known];
  }
  return best;
}
