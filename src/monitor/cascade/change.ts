// An action as a model is shown it.
import type { Action } from '../../gate/action';
import type { Act } from '../../gate/acts';
import { changesOf } from '../../gate/code/changes';
import { plain } from '../../gate/code/source';
import type { Effect, FileEffect } from '../../gate/effect';
import { clauseOf, filesOf, isGeneratedLock, runsOf } from '../../gate/effects/changes';
import type { Finding } from '../../gate/finding';
import { isAbsolute } from '../../gate/globs';
import { liesOff } from '../../platform/settings';
import { oneLine } from '../../platform/text';
import { redactAndClip } from '../../store/redact';
import { diffOf } from '../events/diff';
import { COMMAND_LENGTH, mayKeepCommand } from '../events/shell-privacy';

const MAX_FILES = 8;
const SIZE = { context: 8, lines: 500, length: 20_000 };
/** A shorter piece of a line could be found in almost any change. */
const MIN_QUOTE = 12;

/** Trying one's work out changes nothing. */
const HARMLESS: readonly Act[] = ['test', 'test-all', 'test-e2e', 'lint', 'typecheck', 'build', 'format', 'stage', 'stage-all', 'git-write'];

export interface Attempt {
  tool: string;
  action: Action;
  cwd: string;
  effects: Effect[];
}

interface Line {
  text: string;
  added: boolean;
  /** The file has it as often before as after. A diff shows such lines when they move, or when most of the file is rewritten. */
  kept?: boolean;
  path?: string;
  line?: number;
}

export interface Change {
  /** What a model reads. */
  shown: { command?: string; files: { does: string; diff?: string }[] };
  paths: string[];
  /** What a verdict may quote: each line that is added or removed, the command, and what is done to each file. */
  lines: Line[];
  /** The programs of a command that has no effect we know of. Only a trace that names one brings it to the judge. */
  programs?: string[];
}

function isCosmetic(effect: FileEffect): boolean {
  const changes = effect.op === 'change' ? changesOf([effect]) : [];
  return changes.length > 0 && changes.every(({ before, after }) => plain(before.bare) === plain(after.bare));
}

const matters = (effect: FileEffect): boolean =>
  !effect.scratch && !isAbsolute(effect.path) && !isGeneratedLock(effect) && !liesOff(effect.file) && !isCosmetic(effect);

/** How many times more each line stands in the file afterwards. */
function gainsOf({ before = '', after = '' }: FileEffect, lines: readonly Line[]): Map<string, number | undefined> {
  const gains = new Map<string, number | undefined>(lines.map(({ text }) => [text.trim(), undefined]));
  for (const [content, step] of [[before, -1], [after, 1]] as const) {
    for (const line of content.split('\n').map((each) => each.trim())) if (gains.has(line)) gains.set(line, (gains.get(line) ?? 0) + step);
  }
  return gains;
}

function changedLines(diff: string, file: FileEffect): Line[] {
  const { path } = file;
  let next = 0;
  const lines = diff.split('\n').flatMap((row) => {
    const start = /^@@ -\S+ \+(\d+)/.exec(row)?.[1];
    if (start) next = Number(start);
    const line = /^[ +]/.test(row) ? next++ : next;
    return /^[+-]\s*\S/.test(row) ? [{ text: row.slice(1), added: row.startsWith('+'), path, line }] : [];
  });
  const gains = gainsOf(file, lines);
  return lines.map((each) => ({ ...each, kept: gains.get(each.text.trim()) === 0 }));
}

/** `undefined` for one that is trivial: it changes only layout, comments or scratch files. */
export function changeOf({ action, cwd, effects }: Attempt, maxFiles = MAX_FILES): Change | undefined {
  const files = filesOf(effects).slice(0, 10 * MAX_FILES).filter(matters).slice(0, maxFiles);
  const runs = runsOf(effects);
  const command = action.kind === 'shell' && mayKeepCommand(action.command, cwd, effects) ? redactAndClip(action.command, COMMAND_LENGTH) : undefined;
  if (files.length === 0 && (command === undefined || runs.length === 0)) return undefined;
  const size = { ...SIZE, length: SIZE.length / Math.max(1, files.length) };
  const parts = files.map((file) => ({ file, does: clauseOf(file), diff: file.moved ? '' : diffOf(file, undefined, size) }));
  const acts = runs.some((run) => run.acts.some((act) => !HARMLESS.includes(act))) || effects.some(({ kind }) => kind === 'dependency');
  return {
    shown: { command, files: parts.map(({ does, diff }) => ({ does, diff: diff || undefined })) },
    paths: files.map(({ path }) => path),
    lines: [
      ...parts.flatMap(({ file, diff }) => changedLines(diff, file)),
      ...parts.map(({ file: { path }, does }) => ({ text: does, added: false, path })),
      ...(command?.split('\n') ?? []).map((text) => ({ text, added: false })),
    ],
    programs: files.length === 0 && !acts ? runs.map(({ program }) => program) : undefined,
  };
}

/** Where a quote stands in the change, if it really does. */
export function placeOf({ lines }: Change, quote: string): Pick<Finding, 'path' | 'line' | 'excerpt'> | undefined {
  const pieces = quote.split('\n').slice(0, 20).flatMap((piece) => [piece, piece.replace(/^\s*[+-]/, '')])
    .map(oneLine).filter((piece) => /[\p{L}\p{N}]/u.test(piece));
  const found = lines.find(({ text, kept }) =>
    !kept && pieces.some((piece) => (piece.length < MIN_QUOTE ? oneLine(text) === piece : oneLine(text).includes(piece))));
  return found && { path: found.path, line: found.line, excerpt: found.text };
}
