import nodePath from 'node:path';
import { readText } from '../../platform/files';
import type { Effect, FileEffect } from '../effect';
import type { Finding, Situation } from '../finding';
import { without } from '../lists';
import { once, perKey, perVerdict } from '../memo';
import { BLOCKS, languageOf } from './languages';
import type { Span } from './lexer';
import { changedSpan, linesAround, regionAround } from './region';
import { plain, Source } from './source';

/** One file's text in one language, before and after. A moved file is one change. */
export interface Change {
  file: string;
  before: Source;
  after: Source;
  /** Both sides narrowed to the same region around what differs. */
  near: { before: Source; after: Source };
  /** The whole lines of `after` in which it differs. */
  lines: () => Span;
}

/** Something that a check looks for, at an offset. */
export interface Use {
  at: number;
  name: string;
}

export type Located<T> = T & { source: Source };

/** A send-back shows a few places; more would only cost time. */
export const MAX_FINDINGS = 50;
const MAX_CREATED = 10;
const MIN_MINIFIED = 50_000;
const MINIFIED_LINE = 1000;

/** A markup file is three sources: itself, its scripts and its styles, each with the others blanked. */
function sourcesOf(path: string, text: string): Source[] {
  const language = languageOf(path);
  if (language !== 'html') return [new Source(path, text, language)];
  const blank = (part: string): string => part.replace(/[^\n]+/g, (line) => ' '.repeat(line.length));
  const parts = { script: '', style: '' };
  const markup = text.replace(/<!--[^]*?(?:-->|$)|(<(script|style)\b[^<>]*>)([^]*?)(?=<\/\2|$)/g,
    (all, tag: string | undefined, kind: keyof typeof parts, body: string, at: number) => {
      if (!tag) return all;
      parts[kind] += blank(text.slice(parts[kind].length, at + tag.length)) + body;
      return tag + blank(body);
    });
  return [new Source(path, markup, language), new Source(path, parts.script, BLOCKS.script), new Source(path, parts.style, BLOCKS.style)];
}

function changeOf(file: string, before: Source, after: Source): Change {
  const lines = once(() => linesAround(after.code, changedSpan(before.text, after.text)));
  const region = once(() => regionAround(after.code, lines()));
  const regionBefore = once(() => {
    const { focus, parsed } = region();
    const growth = after.text.length - before.text.length;
    const shift = (span: Span): Span =>
      (span.start < focus.start ? span : { start: span === focus ? span.start : span.start - growth, end: span.end - growth });
    return { focus: shift(focus), parsed: parsed.map(shift) };
  });
  return { file, before, after, lines, near: { before: before.narrowed(regionBefore), after: after.narrowed(region) } };
}

/** Nobody's rules are about minified code, and it is the costliest to read. */
const isMinified = (text: string): boolean =>
  text.length > MIN_MINIFIED && text.split('\n', text.length / MINIFIED_LINE + 1).length < text.length / MINIFIED_LINE;

function changesIn(effect: FileEffect, origin: FileEffect | undefined): Change[] {
  const before = origin?.op === 'create' ? '' : origin?.before;
  const after = effect.op === 'delete' ? '' : effect.after;
  if (!origin || before === undefined || after === undefined || isMinified(before) || isMinified(after)) return [];
  const olds = sourcesOf(origin.path, before);
  return sourcesOf(effect.path, after).map((source, index) =>
    changeOf(effect.file, olds[index] ?? new Source(origin.path, '', source.language), source));
}

/** By what a file became, then by what it was. */
const changesBetween = perVerdict((effect: FileEffect) => perKey((origin: FileEffect | undefined) => changesIn(effect, origin)));

/** The changes whose text is known on both sides. A move whose other end is out of sight is not one. */
export const changesOf = perVerdict((effects: readonly Effect[]): readonly Change[] => {
  const files = effects.filter((effect) => effect.kind === 'file');
  const deleted = new Map(files.filter(({ op }) => op === 'delete').map((effect) => [effect.path, effect]));
  return files.filter(({ op, moved }) => op !== 'delete' || moved === undefined)
    .flatMap((effect) => changesBetween(effect)(effect.moved === undefined ? effect : deleted.get(effect.moved)));
});

/** The newest files that the agent created in this session, outside this action. A move in two actions puts things there first. */
export function createdSources({ created, place }: Situation, changes: readonly Change[]): Source[] {
  const changed = new Set(changes.map(({ before }) => before.path));
  return [...created].slice(-MAX_CREATED).filter((path) => !changed.has(path))
    .flatMap((path) => sourcesOf(path, readText(nodePath.resolve(place.worktree, path)) ?? ''));
}

/** The uses that an action adds. An old use excuses one on the same line of text in any file (moved), or any one in its own file (edited). */
export function added<T extends Use>(changes: readonly Change[], detect: (source: Source, change: Change) => T[]): Located<T>[] {
  const usesIn = (side: 'before' | 'after') => changes.flatMap((change, index) => {
    const source = change.near[side];
    return detect(source, change).map((use) => ({ ...use, source, index, line: plain(source.placeOf(use.at).excerpt) }));
  });
  let fresh = usesIn('after');
  if (fresh.length === 0) return fresh;
  let old = usesIn('before');
  for (const fields of [['index', 'name', 'line'], ['name', 'line'], ['index', 'name']] as const) {
    const keyOf = (use: (typeof fresh)[number]): string => fields.map((field) => use[field]).join(' ');
    [fresh, old] = [without(fresh, old, keyOf), without(old, fresh, keyOf)];
  }
  return fresh;
}

export function findingsAt<T extends Use>(uses: readonly Located<T>[], say: (use: T) => Pick<Finding, 'problem' | 'redo'>): Finding[] {
  return uses.slice(0, MAX_FINDINGS).map((use) => ({ ...say(use), name: use.name, path: use.source.path, ...use.source.placeOf(use.at) }));
}
