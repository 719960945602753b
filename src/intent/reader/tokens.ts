import type { Language, Tag } from './language';
import { type Entry, fold, Lexicon } from './lexicon';
import { PACKAGES, PROGRAMS, SUBCOMMANDS, WORD_PROGRAMS } from './names';

export interface Token {
  /** As typed, without its quotes or backticks. */
  text: string;
  start: number;
  end: number;
  /** `code` was in backticks or quotes, or is a command. `speech` is a quoted sentence, which means nothing to us. */
  kind: 'word' | 'code' | 'speech' | 'pause' | 'stop';
  tags: readonly Tag[];
  /** It looks like a plural or an abstract noun. */
  common?: boolean;
  inflected?: Entry['inflected'];
}

type Suffix<Prefix extends string, T = Tag> = T extends `${Prefix}:${infer Rest}` ? Rest : never;

// These run thousands of times for a prompt, hence the plain loops.
export function has(token: Token | undefined, ...tags: Tag[]): boolean {
  if (token) for (const tag of token.tags) if (tags.includes(tag)) return true;
  return false;
}

const parts = new Map<Tag, [prefix: string, suffix?: string]>();

function partsOf(tag: Tag): [prefix: string, suffix?: string] {
  let known = parts.get(tag);
  if (!known) parts.set(tag, (known = tag.includes(':') ? tag.split(':') as [string, string] : ['']));
  return known;
}

/** A token's meanings of one class: `meanings(token, 'verb')`. */
export function meanings<Prefix extends string>(token: Token | undefined, prefix: Prefix): Suffix<Prefix>[] {
  const found: Suffix<Prefix>[] = [];
  for (const tag of token?.tags ?? []) if (partsOf(tag)[0] === prefix) found.push(partsOf(tag)[1] as Suffix<Prefix>);
  return found;
}

export function isA(token: Token | undefined, ...prefixes: string[]): boolean {
  if (token) for (const tag of token.tags) if (prefixes.includes(partsOf(tag)[0])) return true;
  return false;
}

const PIECES = new RegExp([
  /`(?<code>[^`\n]{1,200})`/,
  /["“„「](?<quoted>[^"“”」\n]{1,600})["”“」]/,
  /(?<![\p{L}\d])['‘](?<single>[^'’\n]{1,200})['’](?![\p{L}\d])/u,
  /(?<directive>(?:# ?)?\b(?:type|pylint|pyright|pragma): ?(?:ignore|disable|no cover)|(?<!\S)\[[a-z]+ [a-z]+\](?!\())/,
  /(?<pause>[,;，；：（）—–→]|:(?!\S)|(?<!\S|checkout )(?:-{1,2}|=>|->)(?!\S))/,
  /(?<stop>[。！？])/,
  /\p{Script=Han}|、|(?:[^\s\p{Script=Han}\p{Extended_Pictographic},;:，；：（）。！？、—–→`"“”¿¡\p{Variation_Selector}]|:(?=\S))+|👍/u,
].map(({ source }) => source).join('|'), 'gu');

/** What clings to a word: brackets, emphasis and the end of a sentence. `f()`, `*.go` and `!important` keep theirs. */
const LEAD = /^(?:\((?![^()]*\)[/\w])|\*{1,3}(?=[\p{L}\d]|$)(?<!^\*$)|_(?=\p{L}+_$))+/u;
const TRAIL = /(?:(?<!^|[/*])\*{2,3}|(?<=\p{L})\*|[.!?…:])+$/u;
const MAX_WORD = 300;

function* splitWord(text: string, start: number): Generator<Token> {
  const make = (from: number, to: number, kind: Token['kind']): Token => ({ text: text.slice(from, to), start: start + from, end: start + to, kind, tags: [] });
  if (text.length > MAX_WORD) return yield make(0, text.length, 'speech');
  const from = LEAD.exec(text)?.[0].length ?? 0;
  const trimmed = (end: number): number => Math.max(from, end - (/^(!!|(try|as|panic|todo|dbg|println|unimplemented|unreachable)!)$/.test(text.slice(from, end)) ? 0 : TRAIL.exec(text.slice(0, end))?.[0].length ?? 0));
  let to = trimmed(text.length);
  const body = text.slice(from, to);
  const closes = body.endsWith(')') && body.split(')').length > body.split('(').length;
  if (closes) to = trimmed(to - 1);
  if (text.slice(0, from).includes('(')) yield { ...make(0, 1, 'pause'), text: '(' };
  if (to > from) yield make(from, to, 'word');
  if (closes) yield { ...make(to, to + 1, 'pause'), text: ')' };
  if (/[.!?…]/.test(text.slice(to)) && !/^(e\.g|i\.e|etc|vs)$/i.test(body)) yield make(to, text.length, 'stop');
}

/** Cuts one line into words, code and punctuation. */
export function split(line: string): Token[] {
  const tokens: Token[] = [];
  for (const { 0: text, index: start, groups = {} } of line.matchAll(PIECES)) {
    const { code = groups.directive, quoted, single, pause, stop } = groups;
    const place = { start, end: start + text.length, tags: [] };
    const inner = code ?? quoted ?? single;
    const isCode = code !== undefined || (inner !== undefined && (!/[\s\p{Script=Han}]/u.test(inner) || PROGRAMS.has(inner.split(' ')[0] ?? '')));
    if (inner !== undefined) tokens.push({ ...place, text: inner.trim(), kind: isCode ? 'code' : 'speech' });
    else if (pause ?? stop) tokens.push({ ...place, text, kind: pause ? 'pause' : 'stop' });
    // The dot of `git add .` ends no sentence.
    else if (/^\.\.?$/.test(text) && tokens.at(-1)?.kind === 'word' && /^(add|checkout|restore|--[a-z]*)$/.test(tokens.at(-1)?.text ?? '')) tokens.push({ ...place, text: '.', kind: 'word' });
    else tokens.push(...splitWord(text, start));
  }
  return tokens;
}

/** How many tokens from `at` make up a command typed without backticks: a program, its subcommands and its flags. */
function commandLength(tokens: readonly Token[], at: number): number {
  const program = tokens[at]?.text.toLowerCase() ?? '';
  const afterRun = /^(run|running)$/i.test(tokens[at - 1]?.text ?? '');
  if (!PROGRAMS.has(program) && !Object.hasOwn(WORD_PROGRAMS, program) && !(afterRun && /[./]/.test(program))) return 0;
  let end = at + 1;
  for (let next = tokens[end]; next?.kind === 'word'; next = tokens[++end]) {
    const takesName = tokens[end - 1]?.text === 'run' || (end === at + 1 && afterRun && program === 'make');
    if (!takesName && !(WORD_PROGRAMS[program] ?? SUBCOMMANDS).has(next.text) && !/^(--?\w|--$|\.$|\w+:\w|\d{3}$)/.test(next.text)) break;
    // "npm i think" is not `npm i`.
    if (next.text === 'i' && /^\p{L}/u.test(tokens[end + 1]?.text ?? '')) break;
  }
  return end - at > 1 ? end - at : 0;
}

const isName = (word: string): boolean => PROGRAMS.has(word) || PACKAGES.has(word);

/** Joins the words of one sentence into the phrases that the language knows, and tags them. */
export function tag(line: string, pieces: readonly Token[], language: Language): Token[] {
  const lexicon = Lexicon.of(language);
  const whole = (text: string): readonly Tag[] => {
    const words = fold(text).split(' ');
    const found = lexicon.match(words, 0);
    return found?.length === words.length ? found.entry.tags : [];
  };
  // "npm/yarn" and "commit/push" are lists.
  const tokens = pieces.flatMap((token): Token[] => {
    const parts = token.kind === 'word' && token.text.includes('/') && whole(token.text).length === 0 ? token.text.split('/') : [];
    if (parts.length === 0 || !parts.every((part) => isName(part) || whole(part).some((each) => /^(verb|act|construct):/.test(each)))) return [token];
    return parts.flatMap((text, index): Token[] => [...(index > 0 ? [{ ...token, text: '/', kind: 'code', tags: ['or'] } as const] : []), { ...token, text }]);
  });
  const keys = tokens.map(({ kind, text }) => (kind === 'word' ? fold(text) : undefined));
  const tagged: Token[] = [];
  for (let at = 0, token = tokens[at]; token; token = tokens[at]) {
    const phrase = lexicon.match(keys, at);
    const command = token.kind === 'word' ? commandLength(tokens, at) : 0;
    const length = Math.max(phrase?.length ?? 1, command);
    const end = tokens[at + length - 1]?.end ?? token.end;
    const text = length > 1 ? line.slice(token.start, end) : token.text;
    if (command > (phrase?.length ?? 0)) tagged.push({ ...token, text, end, kind: 'code' });
    else if (phrase) tagged.push({ ...token, text, end, ...phrase.entry, common: language.commonNoun?.test(text) });
    else if (token.kind === 'code' && token.tags.length === 0) tagged.push({ ...token, tags: whole(text).filter((each) => /^(construct|act):/.test(each)) });
    else tagged.push({ ...token, common: language.commonNoun?.test(text) });
    at += length;
  }
  return tagged;
}
