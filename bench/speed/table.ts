/** A figure that should be at most `goal`. */
export interface Goal {
  value: number;
  goal: number;
}

type Cell = number | Goal | undefined;

/** Cells by column, in rows by name. */
export type Table = Record<string, Record<string, Cell>>;

export const atMost = (goal: number, value: number): Goal => ({ value, goal });

const isMissed = (cell: Cell): cell is Goal => typeof cell === 'object' && cell.value > cell.goal;
const figure = (value: number): string => (Number.isNaN(value) ? 'not run' : value.toFixed(Number.isInteger(value) || value >= 100 ? 0 : value >= 10 ? 1 : 2));

function textOf(cell: Cell): string {
  if (typeof cell !== 'object') return cell === undefined ? '' : figure(cell);
  return Number.isNaN(cell.value) ? figure(cell.value) : `${figure(cell.value)} ${cell.value > cell.goal ? '> ' : '<='} ${cell.goal}`;
}

export function linesOf(table: Table): string[] {
  const columns = [...new Set(Object.values(table).flatMap((row) => Object.keys(row)))];
  const rows = [['', ...columns], ...Object.entries(table).map(([name, row]) => [name, ...columns.map((column) => textOf(row[column]))])];
  const width = (at: number): number => Math.max(...rows.map((row) => row[at]?.length ?? 0));
  return rows.map((row) => row.map((text, at) => (at === 0 ? text.padEnd(width(at)) : text.padStart(width(at)))).join('   ').trimEnd());
}

export const missesIn = (table: Table): string[] => Object.entries(table).flatMap(([name, row]) =>
  Object.entries(row).flatMap(([column, cell]) => (isMissed(cell) ? `${name}, ${column}: ${figure(cell.value)} against ${cell.goal}` : [])));
