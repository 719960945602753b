import * as z from 'zod';
import { MAX_FILE_BYTES } from '../../platform/files';
import type { Action } from '../action';
import type { Disk } from './disk';
import type { Text } from './unknown';

type Of<Kind> = Extract<Action, { kind: Kind }>;

const withCrlf = (text: string): string => text.replace(/\r?\n/g, '\r\n');

/** `undefined` when the old text is absent, or the result too large to judge. */
export function replaced(text: string, old: string, replacement: string, all?: boolean): Text {
  if (old === '') return text === '' ? replacement : undefined;
  // Agents send plain newlines whatever the file has.
  const crlf = text.includes('\r\n') && text.includes(withCrlf(old));
  const [from, to] = crlf ? [withCrlf(old), withCrlf(replacement)] : [old, replacement];
  const count = text.split(from).length - 1;
  if (count === 0 || (all ? count : 1) * to.length > MAX_FILE_BYTES) return undefined;
  return all ? text.replaceAll(from, () => to) : text.replace(from, () => to);
}

export function edit(disk: Disk, file: string, { edits }: Of<'edit'>): void {
  const start = disk.kindOf(file) ? disk.read(file) : '';
  disk.write(file, edits.reduce((text: Text, each) => (text === undefined ? text : replaced(text, each.old, each.new, each.all)), start));
}

const Notebook = z.object({
  cells: z.array(z.object({
    id: z.string().optional(),
    cell_type: z.string(),
    source: z.union([z.string(), z.array(z.string()).transform((lines) => lines.join(''))]),
  })),
});
type Cell = z.infer<typeof Notebook>['cells'][number];

function cellsOf(text: Text): Cell[] | undefined {
  try {
    return Notebook.parse(JSON.parse(text ?? '')).cells;
  } catch {
    return undefined;
  }
}

const codeOf = (cells: readonly Cell[]): string => cells.filter((cell) => cell.cell_type === 'code').map(({ source }) => `${source}\n`).join('');

/** A notebook's code in place of its JSON. */
export function notebookCode(text: Text): Text {
  const cells = cellsOf(text);
  return cells ? codeOf(cells) : text;
}

export function editNotebook(disk: Disk, file: string, { cell, source, mode, cellType }: Of<'notebook'>): void {
  const cells = disk.kindOf(file) ? cellsOf(disk.read(file)) : [];
  if (!cells) return disk.write(file, undefined);
  const byId = cells.findIndex(({ id }) => id !== undefined && id === cell);
  const index = byId >= 0 ? byId : Number(/^(?:cell-)?(\d+)$/.exec(cell ?? '')?.[1] ?? -1);
  const found = cells[index];
  const after = mode === 'insert'
    ? cells.toSpliced(index + 1, 0, { cell_type: cellType ?? 'code', source })
    : found && cells.toSpliced(index, 1, ...(mode === 'replace' ? [{ cell_type: cellType ?? found.cell_type, source }] : []));
  disk.write(file, after && codeOf(after), codeOf(cells));
}
