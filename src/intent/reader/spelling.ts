import { perKey } from '../../gate/memo';
import type { Entry } from './lexicon';
import { PACKAGES, PROGRAMS, WORD_PROGRAMS } from './names';
import { fold } from './phrasebook';

/** What the letters of a token tell, wherever it stands. */
export interface Spelling {
  lower: string;
  /** A word as the tables know it. Code and punctuation have none. */
  key?: string;
  /** It may tell which language a sentence is in. */
  ofLanguage: boolean;
  looksLikeName: boolean;
  /** A command may begin with it. */
  program: boolean;
  /** Where the lexicon that was last asked has it. */
  entry?: Entry;
}

const MAX_KNOWN = 10_000;
/** A longer word is a slice of its prompt, and would keep all of that in memory. */
const MAX_LENGTH = 12;

function spell(text: string, key?: string): Spelling {
  const lower = text.toLowerCase();
  const ofLanguage = key !== undefined && !/[^\p{L} ]/u.test(key) && !PACKAGES.has(key);
  const looksLikeName = /\w[./_(=]|[a-z][A-Z]|^[.@*/]\S|^--\w/.test(text) || PACKAGES.has(text) || PROGRAMS.has(text);
  return { lower, key, ofLanguage, looksLikeName, program: PROGRAMS.has(lower) || WORD_PROGRAMS.has(lower), entry: undefined };
}

const spellWord = (text: string): Spelling => spell(text, fold(text));
const [knownWord, knownOther] = [perKey(spellWord, MAX_KNOWN), perKey(spell, MAX_KNOWN)];

/** Words recur, so it is worked out once for each. */
export function spellingOf(text: string, isWord: boolean): Spelling {
  if (text.length > MAX_LENGTH) return isWord ? spellWord(text) : spell(text);
  return isWord ? knownWord(text) : knownOther(text);
}
