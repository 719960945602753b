// Set phrases by which the upkeep of goals, todos and rules knows what a user means. They count in any of the languages.
import { perKey } from '../../gate/memo';
import type { Saying } from './language';
import { LANGUAGES } from './languages';
import { Phrasebook } from './phrasebook';
import { split } from './splitting';
import { keysOf } from './tagging';

const books = new Map<Saying, Phrasebook<Saying>>();

/** Each kind has a book of its own, so that a phrase of one never hides another's. */
function bookOf(kind: Saying): Phrasebook<Saying> {
  let book = books.get(kind);
  if (!book) books.set(kind, (book = new Phrasebook(LANGUAGES.map(({ sayings }): [Saying, string] => [kind, sayings?.[kind] ?? '']))));
  return book;
}

/** One text is mostly asked about several times running. */
const wordsOf = perKey((text: string) => {
  const tokens = split(text);
  return { tokens, keys: keysOf(tokens) };
}, 1);

/** The words of `text` that make up sayings of this kind. */
export function sayingsIn(text: string, kind: Saying): string[] {
  const { tokens, keys } = wordsOf(text);
  return keys.flatMap((_, at) => tokens.slice(at, at + (bookOf(kind).match(keys, at)?.length ?? 0)).map((token) => token.text));
}

export function says(text: string, kind: Saying): boolean {
  const [{ keys }, book] = [wordsOf(text), bookOf(kind)];
  return keys.some((_, at) => book.match(keys, at));
}
