import type { Node } from 'web-tree-sitter';
import type { Change } from '../changes';
import type { Language } from '../languages';
import { type Match, perSource, piece, type Source } from '../source';

/** How some languages spell a construct. It gives the offset of each use in a source's focus. */
export interface Row {
  languages: readonly Language[];
  detect: (source: Source) => number[];
  /** For a row that needs a syntax tree: no use is without it. */
  hint?: RegExp;
}

export interface Definition {
  /** Follows "This adds". */
  what: string;
  redo: string;
  rows: Row[];
}

type When = (match: Match, source: Source) => boolean;

export const define = (what: string, redo: string, ...rows: Row[]): Definition => ({ what, redo, rows });

const startsOf = (matches: Match[], source: Source, when?: When): number[] =>
  matches.filter((match) => (when?.(match, source) ?? true) && source.isCode(match.start)).map(({ start }) => start);

/** Tokens outside comments and strings. */
export const code = (languages: readonly Language[], pattern: RegExp, when?: When): Row =>
  ({ languages, detect: (source) => startsOf(source.find(pattern), source, when) });

/** Tokens that lead into a string. */
export const codeAndString = (languages: readonly Language[], pattern: RegExp, when?: When): Row =>
  ({ languages, detect: (source) => startsOf(source.findWithStrings(pattern), source, when) });

/** Text of any kind. */
export const anywhere = (languages: readonly Language[], pattern: RegExp): Row =>
  ({ languages, detect: (source) => source.find(pattern, 'text').map(({ start }) => start) });

/** Syntax that tokens cannot tell. Nothing is parsed unless the hint is in the focus. */
export const tree = (languages: readonly Language[], hint: RegExp, types: string, when: (node: Node) => unknown = () => true): Row => ({
  languages,
  hint,
  detect: (source) => (source.find(hint).length > 0 ? source.nodes(types.split(' ')).filter(when).map((node) => node.startIndex) : []),
});

/** A string literal, quotes included, with the code just before and after it. */
export interface Literal {
  text: string;
  lead: string;
  trail: string;
  source: Source;
}

const NEAR = 80;

/** Python's docstrings are prose. */
export const isDocstring = ({ text, lead, source }: Literal): boolean =>
  source.language === 'python' && /^r?("""|''')/.test(text) && /(^|[^\s(,=[+])\s*$/.test(lead) && /(^|\n) *$/.test(lead);

export const literalsOf = perSource((source): readonly (Literal & { at: number })[] => source.strings.map((span) => ({
  at: span.start, source, text: piece(source.text, span),
  lead: source.bare.slice(Math.max(0, span.start - NEAR), span.start), trail: source.code.slice(span.end, span.end + NEAR),
})));

/** Matches within string literals. */
export const strings = (languages: readonly Language[], pattern: RegExp, when: (literal: Literal) => boolean = () => true): Row => {
  const every = new RegExp(pattern, `${pattern.flags}g`);
  return {
    languages,
    detect: (source) => literalsOf(source).filter((literal) => pattern.test(literal.text) && !isDocstring(literal) && when(literal))
      .flatMap(({ at, text }) => Array.from(text.matchAll(every), ({ index }) => at + index)),
  };
};

export const comments = (languages: readonly Language[], when: (text: string) => boolean): Row => ({
  languages,
  detect: (source) => source.comments.filter((span) => when(piece(source.text, span)) && source.isCode(span.start)).map(({ start }) => start),
});

/** Applies a row only to some files. */
export const where = (when: (source: Source) => boolean, { languages, detect }: Row): Row =>
  ({ languages, detect: (source) => (when(source) ? detect(source) : []) });

export function usesOf(rows: readonly Row[], source: Source): number[] {
  const offsets = rows.filter(({ languages }) => languages.includes(source.language)).flatMap(({ detect }) => detect(source));
  return [...new Set(offsets)].sort((a, b) => a - b);
}

/** A quick look, which parses nothing unless a changed line holds a hint. */
export const mayAdd = (rows: readonly Row[], { near: { after }, lines }: Change): boolean => rows.some(({ languages, hint, detect }) =>
  languages.includes(after.language) && (hint ? after.find(hint, 'code', lines()) : detect(after)).length > 0);
