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

export const isOnly = (tokens: readonly Token[], ...tags: Tag[]): boolean => tokens.length === 1 && has(tokens[0], ...tags);

/** People type a cue in capitals when they lay down a rule. */
export const isStressed = ({ text }: Token): boolean => /^[A-Z]{2,}$/.test(text);
