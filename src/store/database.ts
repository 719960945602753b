import fs from 'node:fs';
import { setImmediate as breathe } from 'node:timers/promises';
import { promisify } from 'node:util';
import zlib from 'node:zlib';
import type { Database as Sqlite, SqlJsStatic, SqlValue } from 'sql.js';
import { readWasm } from '../platform/bundle';
import { patiently } from '../platform/files';
import { digest } from '../platform/text';
import { draftOf } from './files';
import { FORMAT } from './format';
import type { Position, Put } from './record-log';

/** `sqlar` is SQLite's own archive table, with one more column. As rows, a month's events would be 80 MB, held in memory and written at each save. */
const SCHEMA = `
  PRAGMA secure_delete = ON;
  PRAGMA user_version = ${FORMAT};
  CREATE TABLE IF NOT EXISTS journal (lineage TEXT NOT NULL, txn INTEGER NOT NULL) STRICT;
  CREATE TABLE IF NOT EXISTS records (tbl TEXT NOT NULL, id TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (tbl, id)) STRICT;
  CREATE TABLE IF NOT EXISTS sqlar (name TEXT PRIMARY KEY, mode INT, mtime INT, sz INT, digest TEXT, data BLOB);`;
const FILE_MODE = 0o100600;
/** Records that are written between two hooks. */
const BATCH = 200;

const [deflate, inflate] = [promisify(zlib.deflate), promisify(zlib.inflate)];

let sqlJs: Promise<SqlJsStatic> | undefined;

/** Tells whether a file has changed. */
type Stamp = Pick<fs.Stats, 'size' | 'mtimeMs'>;

/** The sql.js database: all that the journal holds, as one SQLite file. Long work lets hooks through. */
export class Database {
  private constructor(private readonly sqlite: Sqlite) {}

  /** `undefined` when those bytes are damaged. */
  static async open(bytes: Uint8Array): Promise<Database | undefined> {
    if (bytes.length === 0) return undefined;
    const database = await Database.load(bytes);
    if (await database.check().catch(() => false)) return database;
    database.sqlite.close();
    return undefined;
  }

  static async empty(): Promise<Database> {
    const database = await Database.load();
    database.sqlite.run(SCHEMA);
    return database;
  }

  private static async load(bytes?: Uint8Array): Promise<Database> {
    sqlJs ??= import('sql.js').then(({ default: start }) => start({ wasmBinary: readWasm('sql-wasm').buffer }));
    const { Database: Sqlite } = await sqlJs;
    await breathe();
    return new Database(new Sqlite(bytes));
  }

  get position(): Position | undefined {
    const [row] = this.rows('SELECT lineage, txn FROM journal');
    return row && { lineage: String(row[0]), transaction: Number(row[1]) };
  }

  records(): Put[] {
    return this.rows('SELECT tbl, id, body FROM records WHERE json_valid(body) ORDER BY rowid')
      .map(([table, id, body]) => [String(table), String(id), JSON.parse(String(body))]);
  }

  /** Applies the puts that bring it to `position`. */
  async follow({ lineage, transaction }: Position, puts: Put[]): Promise<void> {
    // An update keeps its row, since records are read back oldest first.
    const upsert = 'INSERT INTO records VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body';
    for (let start = 0; start < puts.length; start += BATCH) {
      const batch = puts.slice(start, start + BATCH);
      this.each('DELETE FROM records WHERE tbl = ? AND id = ?', batch.filter(([, , value]) => value === null).map(([table, id]) => [table, id]));
      this.each(upsert, batch.filter(([, , value]) => value !== null).map(([table, id, value]) => [table, id, JSON.stringify(value)]));
      await breathe();
    }
    this.sqlite.run('DELETE FROM journal').run('INSERT INTO journal VALUES (?, ?)', [lineage, transaction]);
  }

  async dropRecords(): Promise<void> {
    this.sqlite.run('DELETE FROM journal');
    while (this.sqlite.run('DELETE FROM records WHERE rowid IN (SELECT rowid FROM records LIMIT ?)', [BATCH]).getRowsModified() > 0) await breathe();
  }

  /** The archived files, by name. */
  get files(): Map<string, Stamp> {
    return new Map(this.rows('SELECT name, sz, mtime FROM sqlar')
      .map(([name, size, seconds]) => [String(name), { size: Number(size), mtimeMs: Math.round(Number(seconds) * 1000) }]));
  }

  /** Empty if it is not archived. */
  async file(name: string): Promise<Buffer> {
    const [size, data] = this.rows('SELECT sz, data FROM sqlar WHERE name = ?', [name])[0] ?? [];
    if (!(data instanceof Uint8Array)) return Buffer.alloc(0);
    return data.length === size ? Buffer.from(data) : inflate(data);
  }

  async archive(name: string, bytes: Buffer, mtimeMs: number): Promise<void> {
    const packed = await deflate(bytes);
    const data = packed.length < bytes.length ? packed : bytes;
    this.dropFile(name);
    this.sqlite.run('INSERT INTO sqlar VALUES (?, ?, ?, ?, ?, ?)', [name, FILE_MODE, mtimeMs / 1000, bytes.length, digest(data), data]);
  }

  dropFile(name: string): void {
    this.sqlite.run('DELETE FROM sqlar WHERE name = ?', [name]);
  }

  async save(file: string, signal: AbortSignal): Promise<void> {
    await breathe();
    const draft = draftOf(file);
    try {
      await fs.promises.writeFile(draft, this.sqlite.export(), { mode: 0o600, flush: true });
      signal.throwIfAborted();
      patiently(() => fs.renameSync(draft, file));
    } finally {
      fs.rmSync(draft, { force: true });
    }
  }

  /** SQLite checks its pages, but not the bytes of a blob. */
  private async check(): Promise<boolean> {
    await breathe();
    this.sqlite.run(SCHEMA);
    await breathe();
    if (this.rows('PRAGMA quick_check(1)')[0]?.[0] !== 'ok') return false;
    for (const name of this.files.keys()) {
      await breathe();
      const [kept, data] = this.rows('SELECT digest, data FROM sqlar WHERE name = ?', [name])[0] ?? [];
      if (!(data instanceof Uint8Array) || digest(data) !== kept) return false;
    }
    return true;
  }

  private rows(query: string, values?: SqlValue[]): SqlValue[][] {
    return this.sqlite.exec(query, values)[0]?.values ?? [];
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
