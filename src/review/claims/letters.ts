import { groupBy } from '../../gate/lists';
import { once } from '../../gate/memo';
import { KINDS, LANGUAGES } from './words';

/** A Chinese character is a word by itself. */
const WORD = /\p{Script=Han}|(?:(?!\p{Script=Han})[\p{L}\p{N}_])+(?:['.-][a-z\d]+)*|[^\s*]/gu;

const wordsOf = (text: string): string[] => text.toLowerCase().replaceAll('’', '\'').replaceAll('\uFE0F', '').match(WORD) ?? [];

/** By first word, longest first. */
const lexicon = once(() => {
  const phrases = LANGUAGES.flatMap((language) => Object.entries(language))
    .flatMap(([kind, listed]) => listed.split('|').map((phrase) => ({ words: wordsOf(phrase), letter: KINDS[kind as keyof typeof KINDS] })));
  return groupBy(phrases.sort((a, b) => b.words.length - a.words.length), ({ words }) => words[0]);
});

/** A number, an adverb, any other word, and an emoji, which ends a clause. */
const UNLISTED: [RegExp, string][] = [
  [/^\d[\d.]*m?s?$/, KINDS.number], [/^[a-z]{4,}(ly|mente)$/, KINDS.filler], [/[\p{L}\p{N}]/u, KINDS.other], [/\p{Extended_Pictographic}/u, KINDS.but],
];

const unlisted = (word = ''): string => UNLISTED.find(([pattern]) => pattern.test(word))?.[1] ?? '';

/** One letter for each word or phrase. */
export function lettersOf(text: string): string {
  const known = lexicon();
  const words = wordsOf(text);
  let letters = '';
  for (let at = 0; at < words.length;) {
    const phrase = known.get(words[at])?.find((each) => each.words.every((word, offset) => word === words[at + offset]));
    letters += phrase?.letter ?? unlisted(words[at]);
    at += phrase?.words.length ?? 1;
  }
  return letters;
}
