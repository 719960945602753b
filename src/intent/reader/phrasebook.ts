import { SIMPLIFIED } from './languages/traditional';

/** A word as the tables know it. Each Han character is a word, in its simplified form. */
export function fold(text: string): string {
  if (/^[a-z]*$/.test(text)) return text;
  const lower = text.toLowerCase();
  if (/^(?:[\w./]*|[a-z ]*)$/.test(lower)) return lower;
  if (/^[a-z']*$/.test(lower)) return lower.replaceAll("'", '');
  return lower.normalize('NFD').replace(/\p{M}|['’´;]/gu, '').replaceAll('ß', 'ss')
    .replace(/(?<=\p{L})-(?=\p{L})/gu, ' ').replace(/\p{Script=Han}/gu, (character) => ` ${SIMPLIFIED.get(character) ?? character} `).replace(/ +/g, ' ').trim();
}

/** Umlauts are also typed as two letters. */
const spellings = (word: string): string[] => (/[äöü]/.test(word) ? [word, word.normalize('NFD').replaceAll('\u0308', 'e')] : [word]);

/** The options of the choice that opens at `start`, and where it ends. */
function choiceAt(pattern: string, start: number): { options: string[]; end: number } {
  const options = pattern[start] === '[' ? [''] : [];
  for (let [at, from, depth] = [start, start + 1, 0]; at < pattern.length; at++) {
    const sign = pattern[at];
    if (sign === '(' || sign === '[') depth++;
    if (sign === ')' || sign === ']') depth--;
    if (depth > 0 && !(depth === 1 && sign === '|')) continue;
    options.push(pattern.slice(from, at));
    from = at + 1;
    if (depth === 0) return { options, end: from };
  }
  throw new Error(`A choice is not closed in "${pattern}".`);
}

/** Calls `take` with each first word of a pattern, and the pattern that follows it. No word is the end. `a [b] (c|d)` is a c, a d, a b c and a b d. */
function eachStart(pattern: string, take: (word: string, rest: string) => void): void {
  const text = pattern.trimStart();
  // Nearly all begin with a plain word, and a cold hook waits for thousands of them.
  const plain = text.search(/[^a-z]|$/);
  if (plain === text.length || text[plain] === ' ') return take(text.slice(0, plain), text.slice(plain));
  // Empty brackets, as in `require()`, are no choice.
  const stop = text.search(/ |[([](?![)\]])|$/);
  const head = text.slice(0, stop);
  if (stop < text.length && text[stop] !== ' ') {
    const { options, end } = choiceAt(text, stop);
    for (const option of options) eachStart(head + option + text.slice(end), take);
    return;
  }
  for (const words of spellings(head).map(fold)) {
    const space = words.indexOf(' ');
    if (space < 0) take(words, text.slice(stop));
    else take(words.slice(0, space), words.slice(space) + text.slice(stop));
  }
}

/** Every phrase of a list, as its words. */
export function phrasesIn(list: string): string[][] {
  const phrases: string[][] = [];
  const grow = (words: string[], pattern: string): void => eachStart(pattern, (word, rest) => (word ? grow([...words, word], rest) : phrases.push(words)));
  for (const pattern of list.split(',')) grow([], pattern);
  return phrases;
}

/** Every word of some lists. */
export function wordsIn(lists: readonly string[]): Set<string> {
  const [words, patterns] = [new Set<string>(), new Set(lists.flatMap((list) => list.split(',')))];
  for (const pattern of patterns) eachStart(pattern, (word, rest) => word && words.add(word) && patterns.add(rest));
  return words;
}

/** What may follow some words. The tables stand for tens of thousands of phrases, so a branch is only worked out when a text reaches it. */
class Branch<T> {
  private waiting?: [T, string][];
  private ending: readonly T[] = [];
  private next?: Map<string, Branch<T>>;

  /** Those of the phrases that end here. */
  get tags(): readonly T[] {
    return this.open().ending;
  }

  after(word: string): Branch<T> | undefined {
    return this.open().next?.get(word);
  }

  add(tag: T, pattern: string): void {
    if (!pattern && !this.waiting) this.end(tag);
    else if (!this.waiting?.push([tag, pattern])) this.waiting = [[tag, pattern]];
  }

  private end(tag: T): void {
    if (!this.ending.includes(tag)) this.ending = this.ending.concat([tag]);
  }

  private open(): this {
    const { waiting } = this;
    if (!waiting) return this;
    this.waiting = undefined;
    for (const [tag, pattern] of waiting) {
      eachStart(pattern, (word, rest) => {
        if (!word) return this.end(tag);
        const branch = (this.next ??= new Map<string, Branch<T>>()).get(word) ?? new Branch<T>();
        this.next.set(word, branch);
        branch.add(tag, rest);
      });
    }
    return this;
  }
}

/** Phrases, ready for longest-match look-up. A row is a tag and its patterns, with commas between them. */
export class Phrasebook<T extends string> {
  protected readonly root = new Branch<T>();
  protected readonly typos = new Map<string, string>();

  constructor(rows: readonly [T, string][]) {
    for (const [tag, list] of rows) for (const pattern of list.split(',')) this.root.add(tag, pattern);
  }

  /** The longest phrase that starts at `words[start]`, and how many words it takes. */
  match(words: readonly (string | undefined)[], start: number): { tags: readonly T[]; length: number } | undefined {
    let found;
    let branch: Branch<T> | undefined = this.root;
    for (let at = start, word = words[at]; branch && word !== undefined; word = words[++at]) {
      branch = this.step(branch, word);
      if (branch?.tags.length) found = { tags: branch.tags, length: at - start + 1 };
    }
    return found;
  }

  /** If a phrase opens with `first`, tells whether a word may follow it there. */
  sequels(first: string | undefined): ((word: string) => boolean) | undefined {
    const branch = first === undefined ? undefined : this.step(this.root, first);
    return branch && ((word) => this.step(branch, word) !== undefined);
  }

  opensWith(word: string): boolean {
    return this.root.after(word) !== undefined;
  }

  protected tagsOf(words: readonly string[]): readonly T[] {
    return follow(this.root, words)?.tags ?? [];
  }

  private step(branch: Branch<T>, word: string): Branch<T> | undefined {
    const meant = this.typos.get(word) ?? word;
    // A word that had hyphens is several.
    return meant.includes(' ') ? follow(branch, meant.split(' ')) : branch.after(meant);
  }
}

const follow = <T>(from: Branch<T>, words: readonly string[]): Branch<T> | undefined =>
  words.reduce<Branch<T> | undefined>((branch, word) => branch?.after(word), from);
