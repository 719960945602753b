import fs from 'node:fs/promises';
import type { Database as Sqlite, SqlJsStatic, SqlValue } from 'sql.js';
import writeFileAtomic from 'write-file-atomic';
import { readWasm } from '../platform/bundle';
import type { LoggedEvent } from './event-log';
import { FORMAT, NewerStore } from './format';
import type { Put } from './record-log';

const SCHEMA = `
  PRAGMA secure_delete = ON;
  PRAGMA user_version = ${FORMAT};
  CREATE TABLE IF NOT EXISTS journal (lineage TEXT NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS records (tbl TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (tbl, id)) STRICT;
  CREATE TABLE IF NOT EXISTS events (
    seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, session TEXT NOT NULL, project TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL
  ) STRICT;`;

let sqlJs: Promise<SqlJsStatic> | undefined;

/** The sql.js database: all that the journal holds, as one SQLite file. */
export class Database {
  private constructor(private readonly sqlite: Sqlite) {}

  /** Throws when the file is damaged or from a newer version. With no file, the database is empty. */
  static async open(file?: string): Promise<Database> {
    sqlJs ??= import('sql.js').then(({ default: start }) => start({ wasmBinary: readWasm('sql-wasm').buffer }));
    const database = new Database(new (await sqlJs).Database(file ? await fs.readFile(file) : undefined));
    const format = Number(database.value('PRAGMA user_version'));
    if (file && format > FORMAT) throw new NewerStore(file, format);
    database.sqlite.run(SCHEMA);
    return database;
  }

  get lineage(): string | undefined {
    return this.value('SELECT lineage FROM journal')?.toString();
  }

  get lastEvent(): number {
    return Number(this.value('SELECT max(seq) FROM events'));
  }

  records(): Put[] {
    return this.rows('SELECT tbl, id, body FROM records').map(([table, id, body]) => [String(table), String(id), JSON.parse(String(body))]);
  }

  events(): Omit<LoggedEvent, 'seq'>[] {
    return this.rows('SELECT at, session, project, kind, data FROM events ORDER BY seq').map(([at, session, project, kind, data]) =>
      ({ at: Number(at), session: String(session), project: String(project), kind: String(kind), data: JSON.parse(String(data)) as unknown }));
  }

  /** Starts over from a journal's records. */
  follow(lineage: string, records: Put[]): void {
    this.sqlite.run('DELETE FROM journal; DELETE FROM records');
    this.each('INSERT INTO journal VALUES (?)', [[lineage]]);
    this.put(records);
  }

  put(puts: Put[]): void {
    this.each('DELETE FROM records WHERE tbl = ? AND id = ?', puts.map(([table, id]) => [table, id]));
    this.each('INSERT INTO records VALUES (?, ?, ?)', puts.flatMap(([table, id, value]) => (value === null ? [] : [[table, id, JSON.stringify(value)]])));
  }

  addEvents(events: LoggedEvent[]): void {
    const rows = events.map(({ seq, at, session, project, kind, data }) => [seq, at, session, project, kind, JSON.stringify(data ?? null)]);
    this.each('INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?)', rows);
  }

  dropEventsBefore(seq: number): void {
    this.each('DELETE FROM events WHERE seq < ?', [[seq]]);
  }

  save(file: string): Promise<void> {
    const { buffer, byteOffset, byteLength } = this.sqlite.export();
    return writeFileAtomic(file, Buffer.from(buffer, byteOffset, byteLength), { mode: 0o600 });
  }

  close(): void {
    this.sqlite.close();
  }

  private rows(query: string): SqlValue[][] {
    return this.sqlite.exec(query)[0]?.values ?? [];
  }

  private value(query: string): SqlValue | undefined {
    return this.rows(query)[0]?.[0];
  }

  private each(query: string, rows: SqlValue[][]): void {
    const statement = this.sqlite.prepare(query);
    this.sqlite.run('BEGIN');
    try {
      for (const row of rows) statement.run(row);
    } finally {
      statement.free();
      this.sqlite.run('COMMIT');
    }
  }
}
