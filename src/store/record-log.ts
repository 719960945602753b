import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { FORMAT, NewerStore } from './format';
import { Lines } from './lines';

/** A table, an id and the record; `null` deletes it. */
const Put = z.tuple([z.string(), z.string(), z.unknown()]);
export type Put = z.infer<typeof Put>;

const Header = z.object({ format: z.number(), lineage: z.string().optional() });
const Line = z.union([z.array(Put), Header]);

/** The journal's records: a header, then one line to a transaction, which is so applied whole or not at all. */
export class RecordLog {
  /** Tells a database saved from this journal from one that outlived another. A damaged journal starts a new one. */
  readonly lineage: string;
  /** Whether it opened complete. If not, the database may hold what it lacks. */
  readonly whole: boolean;
  /** Where a damaged journal was kept. */
  readonly setAside?: string;
  private readonly tables = new Map<string, Map<string, unknown>>();
  private readonly lines: Lines;
  private pending: Put[] = [];
  private written = 0;
  private started: boolean;

  constructor(folder: string) {
    this.lines = new Lines(path.join(folder, 'records.jsonl'));
    const { values, damaged } = this.lines.read(Line);
    const header = Header.safeParse(values[0]).data;
    if (header && header.format > FORMAT) throw new NewerStore(this.lines.file, header.format);
    for (const line of values) if (Array.isArray(line)) line.forEach((put) => this.apply(put));
    this.started = this.whole = header !== undefined && damaged === 0;
    this.lineage = (this.whole ? header?.lineage : undefined) ?? randomUUID();
    if (damaged === 0) return;
    this.setAside = `${this.lines.file}.damaged-${Date.now()}`;
    fs.copyFileSync(this.lines.file, this.setAside);
    this.rewrite();
  }

  table(name: string): Map<string, unknown> {
    let table = this.tables.get(name);
    if (!table) this.tables.set(name, (table = new Map<string, unknown>()));
    return table;
  }

  all(): Put[] {
    return [...this.tables].flatMap(([name, table]) => [...table].map(([id, value]): Put => [name, id, value]));
  }

  put(put: Put): void {
    this.apply(put);
    this.pending.push(put);
  }

  /** Returns what it wrote. After a failed write the puts stay pending, for the next commit. */
  commit(): Put[] {
    const puts = this.pending;
    if (puts.length === 0) return puts;
    if (this.started) this.lines.append(puts);
    else this.rewrite();
    this.pending = [];
    return puts;
  }

  /** Rewrites the file once most of it is out of date. */
  compact(): void {
    const live = [...this.tables.values()].reduce((sum, table) => sum + table.size, 0);
    if (this.written > 2 * live + 200) this.rewrite();
    else this.lines.flush();
  }

  rewrite(): void {
    const puts = this.all();
    fs.mkdirSync(path.dirname(this.lines.file), { recursive: true, mode: 0o700 });
    this.lines.replace([{ format: FORMAT, lineage: this.lineage }, ...puts.map((put) => [put])]);
    this.written = puts.length;
    this.started = true;
  }

  close(): void {
    this.lines.close();
  }

  private apply([name, id, value]: Put): void {
    if (value === null) this.table(name).delete(id);
    else this.table(name).set(id, value);
    this.written++;
  }
}
