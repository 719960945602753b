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
const Line = z.union([z.object({ n: z.number(), puts: z.array(Put) }), Header]);

/** How far a database has followed which journal. */
export interface Position {
  lineage: string;
  transaction: number;
}

/** The journal's records: a header, then one line to a transaction, which is so applied whole or not at all. */
export class RecordLog {
  /** Whether it opened complete. If not, the database may hold what it lacks. */
  readonly whole: boolean;
  /** Where a damaged journal was kept. */
  readonly setAside?: string;
  private readonly lineage: string;
  /** The last put of each record, deletions included, and its transaction. */
  private readonly latest = new Map<string, { put: Put; n: number }>();
  private readonly lines: Lines;
  private readonly lastAtOpen: number;
  private last = 0;
  private pending: Put[] = [];
  private written = 0;

  constructor(folder: string) {
    this.lines = new Lines(path.join(folder, 'records.jsonl'));
    const { values, damaged } = this.lines.read(Line);
    const header = Header.safeParse(values[0]).data;
    if (header && header.format > FORMAT) throw new NewerStore(this.lines.file, header.format);
    for (const { n, puts } of values.filter((line) => 'puts' in line)) {
      for (const put of puts) this.apply(put, n);
      this.last = Math.max(this.last, n);
    }
    this.lastAtOpen = this.last;
    this.whole = header !== undefined && damaged === 0;
    this.lineage = header?.lineage ?? randomUUID();
    if (this.whole || this.lines.size === 0) return;
    this.setAside = `${this.lines.file}.damaged-${Date.now()}`;
    fs.copyFileSync(this.lines.file, this.setAside);
  }

  get position(): Position {
    return { lineage: this.lineage, transaction: this.last };
  }

  /** The present state of each record that was put or deleted after that transaction. */
  after(transaction: number): Put[] {
    return [...this.latest.values()].filter(({ n }) => n > transaction).map(({ put }) => put);
  }

  put(put: Put): void {
    this.apply(put, this.last + 1);
    this.pending.push(put);
  }

  /** Returns whether it wrote. After a failed write the puts stay pending, for the next commit. */
  commit(): boolean {
    if (this.pending.length === 0) return false;
    if (this.lines.size === 0) {
      this.rewrite();
    } else {
      this.lines.append({ n: this.last + 1, puts: this.pending });
      this.advance();
    }
    return true;
  }

  /** Whether a database at that position holds nothing that this journal lacks. */
  covers(saved: Position): boolean {
    return this.whole && saved.lineage === this.lineage && saved.transaction <= this.lastAtOpen;
  }

  /** The database is right about all that it had followed, and the journal about what came after. So nothing deleted comes back. */
  recover(saved: Position, records: Put[]): void {
    const newer = this.after(saved.lineage === this.lineage ? Math.min(saved.transaction, this.lastAtOpen) : 0);
    for (const [key, { put }] of this.latest) if (put[2] !== null) this.latest.delete(key);
    this.last = Math.max(this.last, saved.transaction);
    for (const put of [...records, ...newer]) this.put(put);
  }

  /** Rewrites the file once most of it is out of date. */
  compact(): void {
    if (this.written > 2 * this.latest.size + 200) this.rewrite();
    else this.lines.flush();
  }

  /** A deletion stays, as a bare id, so that an older database cannot undo it. */
  rewrite(): void {
    const lines = [...this.latest.values()].map(({ put, n }) => ({ n, puts: [put] }));
    this.lines.replace([{ format: FORMAT, lineage: this.lineage }, ...lines]);
    this.written = lines.length;
    if (this.pending.length > 0) this.advance();
  }

  close(): void {
    this.lines.close();
  }

  private advance(): void {
    this.last++;
    this.pending = [];
  }

  private apply(put: Put, n: number): void {
    this.latest.set(`${put[0]} ${put[1]}`, { put, n });
    this.written++;
  }
}
