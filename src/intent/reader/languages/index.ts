import type { Language } from '../language';
import { fold, Lexicon } from '../lexicon';
import { chinese } from './chinese';
import { english } from './english';
import { german } from './german';
import { spanish } from './spanish';

const LANGUAGES: readonly Language[] = [english, spanish, german, chinese];

/** The language whose table has most of the words. On a tie, `usual`. */
export function languageOf(text: string, usual = english): Language {
  const words = fold(text.slice(0, 500)).split(/[\s,;:!?()，。：！？]+/).filter((word) => /^\p{L}+\.?$/u.test(word)).map((word) => word.replace('.', ''));
  const known = (language: Language): number => words.filter((word) => Lexicon.of(language).knows(word)).length;
  let [best, most] = [usual, known(usual)];
  // Most text is plainly in the usual language, and the other tables need not be built for it.
  for (const language of most * 4 >= words.length * 3 ? [] : LANGUAGES.filter((each) => each !== usual)) {
    if (known(language) > most) [best, most] = [language, known(language)];
  }
  return best;
}
