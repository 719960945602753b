import type { Language } from '../language';
import { chinese } from './chinese';
import { english } from './english';
import { german } from './german';
import { spanish } from './spanish';

export const LANGUAGES: readonly Language[] = [english, spanish, german, chinese];

/** The language with the most signs in `text`. On a tie, `fallback`. */
export function languageOf(text: string, fallback = english): Language {
  const signsOf = (language: Language): number => text.match(language.signs)?.length ?? 0;
  return LANGUAGES.reduce((best, language) => (language !== best && signsOf(language) > signsOf(best) ? language : best), fallback);
}
