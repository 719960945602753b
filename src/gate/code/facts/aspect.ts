import { groupBy } from '../../lists';
import { type Change, type Use } from '../changes';
import { perSource, piece, type Source } from '../source';

/** Something that a file says, and that may have to stay. It is the same fact while `owner` and `name` are. */
export interface Fact extends Use {
  owner?: string;
  /** Absent when it has none, or when it cannot be read. */
  value?: string;
}

/** Stands for facts of its owner that cannot be listed: a spread, `export *`, a call that builds the response. */
export const UNLISTED = '*';

/** How to read one aspect of a file. */
export interface Reading {
  /** What a fact is called: `the route /orders`. */
  say: (name: string) => string;
  /** The verb for a fact that is no longer there, if not "removes or renames". */
  gone?: string;
  /** `undefined` when the file cannot be read. With a symbol, only the facts that it names. */
  facts: (source: Source, symbol: string | undefined) => Fact[] | undefined;
  /** Whether a new value still serves those who relied on the old one. */
  serves?: (old: string, fresh: string, exact: boolean) => boolean;
  /** Whether a fact that is no longer listed is still there in another form. */
  survives?: (fact: Fact, change: Change) => boolean;
  /** Statements that remove or rename a fact held elsewhere, as a migration does. */
  destroyers?: (source: Source, symbol: string | undefined) => Use[];
  /** A new fact is no change even to those who said "exactly". */
  mayGrow?: (symbol: string | undefined) => boolean;
}

/** `timeoutMs`, `TIMEOUT_MS` and `--timeout-ms` are the same words. */
export const wordsOf = (name: string): string[] => name.replace(/(?<=[a-z\d])(?=[A-Z])/g, ' ').toLowerCase().match(/[\p{L}\d]+/gu) ?? [];

/** The facts that a symbol names, by their own name, their owner's or both. A name in lower case may stand for any spelling. */
export function named<T extends Fact>(facts: T[], symbol: string | undefined): T[];
export function named<T extends Fact>(facts: T[] | undefined, symbol: string | undefined): T[] | undefined;
export function named<T extends Fact>(facts: T[] | undefined, symbol: string | undefined): T[] | undefined {
  if (!facts || symbol === undefined) return facts;
  const typed = symbol.replace(/\(.*/, '').replace(/(?<=\w)(?:#|::)/, '.').replace(/^[.<$]|>$/g, '');
  const spell = /[A-Z]/.test(typed) ? (name: string) => name : (name: string) => wordsOf(name).join('');
  const wanted = spell(typed);
  return facts.filter(({ name, owner = '' }) => name === UNLISTED || [name, owner, `${owner}.${name}`]
    .some((each) => each && spell(each) === wanted));
}

/** A fact for each match, named by its first group that matched. */
export const matched = (source: Source, pattern: RegExp, within: 'code' | 'strings' | 'bare' = 'strings'): Fact[] =>
  (within === 'strings' ? source.findWithStrings(pattern) : source.find(pattern, within))
    .map(({ start, groups }) => ({ at: start, name: groups.find(Boolean) ?? '' }));

/** What a bracket lists, by each item's first word. */
export const listedAt = (source: Source, at: number): Fact[] =>
  source.itemsAt(at).map((item) => ({ at: item.start, name: /\w+/.exec(piece(source.bare, item))?.[0] ?? '' }));

/** A fact has only changed form while its name is mentioned as often as before. */
export function stillMentioned(mentionsIn: (source: Source) => string[]): (fact: Fact, change: Change) => boolean {
  const counts = perSource((source) => groupBy(mentionsIn(source), (name) => name));
  return ({ name }, { before, after }) => (counts(after).get(name)?.length ?? 0) >= (counts(before).get(name)?.length ?? 1);
}

export const wordsIn = (source: Source): string[] => source.bare.match(/[\w-]+/g) ?? [];
