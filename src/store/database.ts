import fs from 'node:fs';
import type { Database as Sqlite, SqlJsStatic, SqlValue } from 'sql.js';
import writeFileAtomic from 'write-file-atomic';
import { readWasm } from '../platform/bundle';
import type { LoggedEvent } from './event-log';
import { FORMAT, NewerStore } from './format';
import type { Position, Put } from './record-log';

const SCHEMA = `
  PRAGMA secure_delete = ON;
  PRAGMA user_version = ${FORMAT};
  CREATE TABLE IF NOT EXISTS journal (lineage TEXT NOT NULL, txn INTEGER NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS records (tbl TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (tbl, id)) STRICT;
  CREATE TABLE IF NOT EXISTS events (
    seq INTEGER PRIMARY KEY, at INTEGER NOT NULL, session TEXT NOT NULL, project TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL
  ) STRICT;`;

let sqlJs: Promise<SqlJsStatic> | undefined;

/** Throws when the file is from a newer version. It reads SQLite's header, as loading sql.js would slow every start. */
export function checkFormat(file: string): void {
  const header = Buffer.alloc(64);
  const fd = fs.openSync(file, 'r');
  try {
    fs.readSync(fd, header);
  } finally {
    fs.closeSync(fd);
  }
  const userVersion = header.toString('latin1').startsWith('SQLite format 3\0') ? header.readInt32BE(60) : 0;
  if (userVersion > FORMAT) throw new NewerStore(file, userVersion);
}

/** The sql.js database: all that the journal holds, as one SQLite file. */
export class Database {
  private constructor(private readonly sqlite: Sqlite) {}

  /** Throws when the file is damaged or from a newer version. With no file, the database is empty. */
  static async open(file?: string): Promise<Database> {
    sqlJs ??= import('sql.js').then(({ default: start }) => start({ wasmBinary: readWasm('sql-wasm').buffer }));
    if (file) checkFormat(file);
    const database = new Database(new (await sqlJs).Database(file ? await fs.promises.readFile(file) : undefined));
    if (database.value('PRAGMA quick_check(1)') !== 'ok') throw new Error('it fails its integrity check');
    database.sqlite.run(SCHEMA);
    return database;
  }

  get position(): Position | undefined {
    const [row] = this.rows('SELECT lineage, txn FROM journal');
    return row && { lineage: String(row[0]), transaction: Number(row[1]) };
  }

  get lastEvent(): number {
    return Number(this.value('SELECT max(seq) FROM events'));
  }

  records(): Put[] {
    return this.rows('SELECT tbl, id, body FROM records WHERE json_valid(body) ORDER BY rowid')
      .map(([table, id, body]) => [String(table), String(id), JSON.parse(String(body))]);
  }

  events(): Omit<LoggedEvent, 'seq'>[] {
    const rows = this.rows('SELECT at, session, project, kind, data FROM events WHERE json_valid(data) ORDER BY seq');
    return rows.map(([at, session, project, kind, data]) => ({
      at: Number(at), session: String(session), project: String(project), kind: String(kind), data: JSON.parse(String(data)) as unknown,
    }));
  }

  /** Applies the puts that bring it to `position`. */
  follow({ lineage, transaction }: Position, puts: Put[]): void {
    const kept = puts.filter(([, , value]) => value !== null);
    const deleted = puts.filter(([, , value]) => value === null);
    this.each('DELETE FROM records WHERE tbl = ? AND id = ?', deleted.map(([table, id]) => [table, id]));
    // An update keeps its row, since records are read back oldest first.
    const upsert = 'INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body';
    this.each(upsert, kept.map(([table, id, value]) => [table, id, JSON.stringify(value)]));
    this.sqlite.run('DELETE FROM journal').run('INSERT INTO journal VALUES (?, ?)', [lineage, transaction]);
  }

  addEvents(events: LoggedEvent[]): void {
    const rows = events.map(({ seq, at, session, project, kind, data }) => [seq, at, session, project, kind, JSON.stringify(data ?? null)]);
    this.each('INSERT OR REPLACE INTO events VALUES (?, ?, ?, ?, ?, ?)', rows);
  }

  dropRecords(): void {
    this.sqlite.run('DELETE FROM journal; DELETE FROM records');
  }

  dropEventsBefore(seq: number): void {
    this.each('DELETE FROM events WHERE seq < ?', [[seq]]);
  }

  save(file: string): Promise<void> {
    const { buffer, byteOffset, byteLength } = this.sqlite.export();
    return writeFileAtomic(file, Buffer.from(buffer, byteOffset, byteLength), { mode: 0o600 });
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
