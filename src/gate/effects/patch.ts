import { applyPatch, parsePatch, reversePatch, type StructuredPatch } from 'diff';
import type { Shell } from './shell/shell';
import { linesOf, printed, type Text } from './unknown';

interface Section {
  verb: string;
  name: string;
  movedTo?: string;
  lines: string[];
}

/** Applies the hunks of a `*** Update File` section, which have context but no line numbers. */
function updated(text: string, lines: readonly string[], shell: Shell): Text {
  const source = linesOf(text.replaceAll('\r\n', '\n'));
  const trimmed = source.map((line) => line.trim());
  const pieces: string[][] = [];
  let at = 0;
  for (const hunk of `\n${lines.join('\n')}`.split(/\n(?=@@)/)) {
    const [header = '', ...body] = hunk.split('\n');
    const old = body.filter((line) => !line.startsWith('+')).map((line) => line.slice(1).trim());
    if (!shell.budget.spend('matching', source.length * (old.length + 1))) return undefined;
    const from = header.length > 3 ? Math.max(at, trimmed.indexOf(header.slice(2).trim(), at)) : at;
    const fits = (_: string, start: number): boolean => start >= from && old.every((line, index) => trimmed[start + index] === line);
    const start = body.length === 0 ? from : old.length === 0 ? source.length : trimmed.findIndex(fits);
    if (start < 0) return undefined;
    pieces.push(source.slice(at, start));
    at = start;
    pieces.push(body.flatMap((line) => (line.startsWith('+') ? [line.slice(1)] : source.slice(at++, line.startsWith('-') ? 0 : at))));
  }
  const result = printed([...pieces.flat(), ...source.slice(at)]);
  return text.includes('\r\n') ? result.replaceAll('\n', '\r\n') : result;
}

function applyEnvelope(text: string, shell: Shell): void {
  const sections: Section[] = [];
  for (const line of linesOf(text.replaceAll('\r\n', '\n'))) {
    const [, verb, name = ''] = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)/.exec(line) ?? [];
    const section = sections.at(-1);
    if (verb === 'Move to' && section) section.movedTo = name.trim();
    else if (verb) sections.push({ verb, name: name.trim(), lines: [] });
    else if (line.startsWith('*** End Patch')) break;
    else if (!line.startsWith('***')) section?.lines.push(line);
  }
  for (const { verb, name, movedTo, lines } of sections) {
    const [file, target] = [shell.resolve(name), shell.resolve(movedTo)];
    if (!file) continue;
    if (verb === 'Add File') shell.disk.write(file, printed(lines.map((line) => line.slice(1))));
    else if (verb === 'Delete File') shell.disk.remove(file);
    else shell.disk.change(file, (before) => updated(before, lines, shell));
    if (target) shell.disk.move(file, target);
  }
}

function parsed(text: string): StructuredPatch[] {
  try {
    return parsePatch(text);
  } catch {
    // Miscounted hunks still say which files they are for.
    const headers = [...text.matchAll(/^--- ([^\t\r\n]+)(?:\t.*)?\r?\n\+\+\+ ([^\t\r\n]+)/gm)];
    return headers.map(([, oldFileName, newFileName]) => ({ oldFileName, newFileName, oldHeader: '', newHeader: '', hunks: [] }));
  }
}

interface PatchOptions {
  /** Leading folders to drop from each name. By default, git's `a/` and `b/`. */
  strip?: string;
  reverse?: boolean;
  /** The file to patch, whatever the diff names. */
  target?: string;
  skips?: (name: string) => boolean;
}

/** A unified diff, or the `*** Begin Patch` form. */
export function patch(text: Text, shell: Shell, { strip, reverse, target, skips }: PatchOptions = {}): void {
  if (text === undefined) return shell.resolveAll([target]).forEach((file) => shell.disk.change(file));
  if (/^\*\*\* (Begin Patch|(Add|Update|Delete) File:)/m.test(text)) return applyEnvelope(text, shell);
  const { disk } = shell;
  const fileOf = (name?: string): string | undefined => {
    if (name === undefined || name === '/dev/null') return undefined;
    const stripped = strip === undefined ? name.replace(/^[ab]\//, '') : name.split('/').slice(Number(strip)).join('/');
    return skips?.(stripped) ? undefined : shell.resolve(target ?? stripped);
  };
  for (const each of parsed(text)) {
    const diff = reverse ? reversePatch(each) : each;
    const [from, to] = [diff.isCreate ? undefined : fileOf(diff.oldFileName), diff.isDelete ? undefined : fileOf(diff.newFileName)];
    if (from && !to) disk.remove(from);
    if (!to) continue;
    if (from && diff.isRename) disk.move(from, to);
    if (from && diff.isCopy) disk.copy(from, to);
    if (diff.hunks.length === 0 && (diff.isRename || diff.isCopy)) continue;
    const file = from && !disk.kindOf(to) ? from : to;
    const before = from ? disk.read(file) : '';
    const applies = before !== undefined && diff.hunks.length > 0 && shell.budget.spend('matching', before.length * diff.hunks.length);
    const after = applies && applyPatch(before, diff);
    disk.write(file, after === false ? undefined : after);
  }
}
