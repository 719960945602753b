import type { Form, Tag } from './language';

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
  inflected?: Form;
}

const UNTAGGED: readonly Tag[] = [];

/** All tokens have one shape, which keeps the engine's look-ups fast. */
export const tokenOf = (text: string, start: number, end: number, kind: Token['kind'], tags = UNTAGGED, inflected?: Form, common?: boolean): Token =>
  ({ text, start, end, kind, tags, inflected, common });

type Suffix<Prefix extends string, T = Tag> = T extends `${Prefix}:${infer Rest}` ? Rest : never;

// These run thousands of times for a prompt, hence the plain loops.
export function has(token: Token | undefined, ...tags: Tag[]): boolean {
  if (token) for (const tag of token.tags) if (tags.includes(tag)) return true;
  return false;
}

const COLON = 58;
const isOfClass = (tag: Tag, prefix: string): boolean =>
  tag.charCodeAt(prefix.length) === COLON && tag.charCodeAt(0) === prefix.charCodeAt(0) && tag.startsWith(prefix);
const suffixes = new Map<Tag, string | undefined>();

/** The meanings of one class that tokens have: `meaningsIn(tokens, 'verb')`. */
export function meaningsIn<Prefix extends string>(tokens: readonly Token[], prefix: Prefix): Suffix<Prefix>[] {
  const found: Suffix<Prefix>[] = [];
  for (const { tags } of tokens) {
    for (const tag of tags) if (isOfClass(tag, prefix)) found.push((suffixes.get(tag) ?? suffixes.set(tag, tag.split(':')[1]).get(tag)) as Suffix<Prefix>);
  }
  return found;
}

export const meanings = <Prefix extends string>(token: Token | undefined, prefix: Prefix): Suffix<Prefix>[] => (token ? meaningsIn([token], prefix) : []);

export function isA(token: Token | undefined, ...prefixes: string[]): boolean {
  if (token) for (const tag of token.tags) for (const prefix of prefixes) if (isOfClass(tag, prefix)) return true;
  return false;
}

export function anyHas(tokens: readonly Token[], ...tags: Tag[]): boolean {
  for (const token of tokens) for (const tag of token.tags) if (tags.includes(tag)) return true;
  return false;
}

export const isOnly = (tokens: readonly Token[], ...tags: Tag[]): boolean => tokens.length === 1 && has(tokens[0], ...tags);

/** A past form, even of a verb that no table has. */
export const isPast = (token: Token | undefined): boolean => token?.inflected === 'done' || (token?.tags.length === 0 && /...ed$/.test(token.text));

/** People type a cue in capitals when they lay down a rule. */
export const isStressed = ({ text }: Token): boolean => /^[A-Z]{2,}$/.test(text);
