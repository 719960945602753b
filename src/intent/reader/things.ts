import type { Act } from '../../gate/acts';
import type { Construct } from '../../gate/checks/construct';
import type { Aspect } from '../../gate/checks/kept';
import type { Group } from '../../gate/globs';
import { isName, isThing } from './clauses';
import type { Noun } from './language';
import { isWellKnown, LANGUAGE_FILES, PACKAGES, PROGRAMS } from './names';
import { type Ground, namedBy, pathsOf } from './paths';
import { adjectivesOf, type Phrase } from './phrases';
import { has, isA, meanings, type Token } from './tokens';

/** What a phrase may name. It often has several readings, and the verb chooses. */
export type Thing =
  | { kind: 'path'; paths: string[] }
  | { kind: 'noun'; noun: Noun | Group }
  | { kind: 'act'; act: Act }
  | { kind: 'construct'; construct: Construct }
  | { kind: 'aspect'; aspect: Aspect; symbol?: string }
  | { kind: 'package'; name: string }
  | { kind: 'command'; words: string[] }
  | { kind: 'symbol'; symbol: string }
  /** A plain word that we do not know. Only a verb such as "use" makes it a name. */
  | { kind: 'word'; word: string; article: boolean; common: boolean }
  | { kind: 'pronoun' };

export const isNoun = (things: readonly Thing[], ...nouns: (Noun | Group)[]): boolean => things.some((thing) => thing.kind === 'noun' && nouns.includes(thing.noun));
export const isPronoun = (things: readonly Thing[]): boolean => things.some(({ kind }) => kind === 'pronoun');

const looksLikeCode = (text: string): boolean => /^[\x21-\x7e]+$/.test(text) && /[a-z]/i.test(text) && /\w[._(<:]|[a-z][A-Z]|^[.@#<!$_]\w|!$/.test(text);
const isWord = (text: string): boolean => /^[a-z][a-z\d-]+$/i.test(text);
const isIdentifier = (token: Token): boolean => token.kind !== 'speech' && /^[A-Za-z_$][\w$.#:]*(\(\)?)?(['’]s)?$/.test(token.text) && !has(token, 'abstract', 'that', 'is', 'subject', 'you', 'we');
const identifier = ({ text }: Token): string => text.replace(/(\(\)?)?(['’]s)?$/, '');

const withoutWrapper = (words: string[]): string[] => (words.length > 1 && ['npx', 'bunx', 'bash', 'sh'].includes(words[0] ?? '') ? words.slice(1) : words);

function meant(token: Token): Thing[] {
  return [
    ...meanings(token, 'construct').map((construct): Thing => ({ kind: 'construct', construct })),
    ...meanings(token, 'aspect').map((aspect): Thing => ({ kind: 'aspect', aspect })),
    ...[...meanings(token, 'noun'), ...meanings(token, 'group')].map((noun): Thing => ({ kind: 'noun', noun })),
    ...meanings(token, 'act').map((act): Thing => ({ kind: 'act', act })),
    ...(has(token, 'pronoun') ? [{ kind: 'pronoun' } as const] : []),
  ];
}

/** One word's readings: by vocabulary, by the repository, then by its shape. */
export function thingsOfWord(token: Token, ground: Ground, article = false): Thing[] {
  if (token.kind === 'speech' || has(token, 'abstract')) return [];
  const { text } = token;
  const lower = text.toLowerCase();
  const things = meant(token);
  if (things.length > 0 && (token.kind === 'word' || isA(token, 'act'))) return things;
  const words = text.split(/\s+/);
  if (words.length > 1 && token.kind === 'word') return [];
  const isPackage = PACKAGES.has(lower) || /^@[\w-]+\/[\w.-]+$/.test(text) || (isWord(text) && token.tags.length === 0 && ground.repository.declares(lower));
  const paths = isPackage && !ground.repository.exists(text.replace(/^@/, '')) ? undefined : pathsOf(text, ground);
  if (paths) things.push({ kind: 'path', paths });
  if (isPackage || /^[\w-]+\.(com|io|org|in)\/\S+$/.test(text)) things.push({ kind: 'package', name: lower });
  const isCommand = PROGRAMS.has(lower) || /^--?[a-z][\w-]*$/.test(text) || (words.length > 1 && /^[\w./-]+$/.test(words[0] ?? '') && !/^(as|except|import|export|new|select|from|type:)$/i.test(words[0] ?? ''));
  if (isCommand) return [...things, { kind: 'command', words: PROGRAMS.has(lower) ? [lower] : withoutWrapper(words) }];
  // A task such as `db:reset`, whichever program runs it.
  if (/^[a-z]+(:[a-z_]+)+$/.test(text)) return [{ kind: 'command', words: ['*', text] }];
  if (/^\/[\w/{}:<>.-]*$/.test(text)) things.push({ kind: 'aspect', aspect: 'routes', symbol: text });
  if (paths && /\/|\.(sh|py|ps1)$/.test(text)) return [...things, { kind: 'command', words }];
  if (isPackage || things.some(({ kind }) => kind === 'construct')) return things;
  if (looksLikeCode(text) || isWellKnown(text) || (token.kind === 'code' && !isWord(text))) things.push({ kind: 'symbol', symbol: text });
  else if (isWord(text)) things.push({ kind: 'word', word: text, article: article && token.kind !== 'code', common: token.common === true });
  return things;
}

/** A name and the common noun that says what it is: "the db folder", "the moment library", "the Store interface". */
function classified(name: Token, noun: Token, ground: Ground): Thing[] {
  const things: Thing[] = [];
  const extension = LANGUAGE_FILES[name.text.toLowerCase()];
  if (has(noun, 'folder', 'noun:files', 'noun:code')) {
    if (isA(name, 'group') && !namedBy(name.text, ground)) return meant(name);
    const paths = (/^\.\w+$/.test(name.text) && name.text !== '.env' && has(noun, 'noun:files') ? [`**/*${name.text}`] : undefined) ?? pathsOf(name.text, ground) ?? (has(noun, 'folder') ? undefined : extension && [`**/*.${extension}`]) ?? namedBy(name.text, ground)
      ?? (has(noun, 'folder') && !has(noun, 'library') ? pathsOf(name.text, ground, true) : undefined);
    if (paths) things.push({ kind: 'path', paths });
  }
  if (has(noun, 'library') && name.tags.length === 0 && !(name.common && name.start > noun.start)) things.push({ kind: 'package', name: name.text.toLowerCase() });
  if (has(noun, 'aspect:routes') && name.text.startsWith('/')) things.push({ kind: 'aspect', aspect: 'routes', symbol: name.text });
  if (has(noun, 'aspect:flags', 'padding') && name.text.startsWith('--')) things.push({ kind: 'aspect', aspect: 'flags', symbol: name.text });
  if (has(noun, 'aspect:version')) things.push(...thingsOfWord(name, ground).filter(({ kind }) => kind === 'package'));
  if (!isIdentifier(name) || has(name, 'definition')) return things;
  const symbol = identifier(name);
  if (has(noun, 'setting') && !isA(noun, 'aspect')) things.push({ kind: 'aspect', aspect: 'value', symbol: `${symbol} ${noun.text}`.replace(/^default |s$/g, '') });
  for (const aspect of isThing(name) ? [] : meanings(noun, 'aspect')) things.push({ kind: 'aspect', aspect, symbol });
  if (has(noun, 'definition') && !isThing(name)) things.push({ kind: 'symbol', symbol });
  return things;
}

/** "The folder db" and "the field user_id", but not "comments brief". */
const isNounFirst = (noun: Token, name: Token): boolean => !isThing(name) && (isName(name) || has(noun, 'folder', 'library', 'noun:files') || (has(noun, 'definition') && !isThing(noun)));

/** A phrase counts only when every word of it is understood: "the auth logic in a.ts" is not a.ts. */
export function thingsOf(phrase: Phrase, ground: Ground): Thing[] {
  const { words, trimmings } = phrase;
  if (adjectivesOf(phrase).includes('vague')) return [];
  const [first, second, ...others] = words;
  // "The rest"
  if (!first && has(trimmings.at(-1), 'adjective:other')) return [{ kind: 'noun', noun: 'anything' }];
  if (!first) return trimmings.flatMap((token) => (token === trimmings.at(-1) || has(token, 'construct:any-type') ? meant(token) : []));
  if (!second) {
    const language = has(first, 'noun:files') && trimmings.map(({ text }) => LANGUAGE_FILES[text.toLowerCase()]).find(Boolean);
    if (language) return [{ kind: 'path', paths: [`**/*.${language}`] }];
    const things = adjectivesOf(phrase).includes('unwanted') ? [] : thingsOfWord(first, ground, trimmings.some((token) => has(token, 'article', 'its')));
    const setting: Thing[] = has(first, 'setting') && !isThing(first) ? [{ kind: 'aspect', aspect: 'value', symbol: first.text.replace(/(?<!ie)s$/, '') }] : [];
    return [...setting, ...things];
  }
  if (others.length > 0) {
    // "the parse function's signature"
    const plain = words.filter((token) => !has(token, 'definition') || isA(token, 'aspect') && token === words.at(-1));
    return plain.length === 2 ? thingsOf({ ...phrase, words: plain }, ground) : [];
  }
  if (isName(first) && has(second, 'construct:comment')) return thingsOfWord(first, ground);
  // Two words for one thing: "docker volumes", "react 19", "test files".
  if (PROGRAMS.has(first.text.toLowerCase()) && isThing(second) && !has(second, 'aspect:version')) return meant(second);
  if (/^v?\d/.test(second.text)) return [];
  return [...classified(first, second, ground), ...(isNounFirst(first, second) ? classified(second, first, ground) : [])];
}

/** Everything that a phrase mentions, understood or not. Good enough to lift a rule, never to make one. */
export function mentionsOf(phrase: Phrase, ground: Ground): Thing[] {
  const article = phrase.trimmings.some((token) => has(token, 'article'));
  return [...thingsOf(phrase, ground), ...(phrase.words.length > 1 ? phrase.words.slice(0, 12).flatMap((token) => thingsOfWord(token, ground, article)) : [])];
}
