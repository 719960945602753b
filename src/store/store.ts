import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type * as z from 'zod';
import { messageOf, statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { storeFolder } from '../platform/settings';
import { Database } from './database';
import { EventLog, type LoggedEvent } from './event-log';
import { NewerStore } from './format';
import { type Put, RecordLog } from './record-log';
import { mapText, redact } from './redact';
import { Table } from './table';

const DATABASE = 'codedouble.db';

/** Hooks touch only the journal. The database catches up from it in `save`, and each can rebuild the other. */
export class Store {
  private readonly journal: string;
  private readonly records: RecordLog;
  private readonly events: EventLog;
  private readonly tables: { load(): void }[] = [];
  private readonly unsaved = new Map<string, Put>();
  private database?: Database;
  private saving: Promise<unknown> = Promise.resolve();
  /** Whether the saved database is behind. */
  dirty: boolean;

  private constructor(private readonly home: Home, private readonly warn: (problem: string) => void) {
    this.journal = home.at('journal');
    this.records = new RecordLog(this.journal);
    this.events = new EventLog(this.journal);
    this.dirty = this.records.whole && !statOf(this.file);
    if (this.records.setAside) warn(`Some lines of the journal were damaged. A copy of it is in ${this.records.setAside}.`);
  }

  static async open(home: Home, warn: (problem: string) => void): Promise<Store> {
    const store = new Store(home, warn);
    if (!store.records.whole && store.savedFile()) await store.load();
    return store;
  }

  table<T extends { id: string }>(name: string, schema: z.ZodType<T>, ownerOf: (record: T) => string): Table<T> {
    const table = new Table(this.records, name, schema, ownerOf);
    this.tables.push(table);
    return table;
  }

  log(event: Omit<LoggedEvent, 'seq'>): void {
    this.events.append(mapText(event, redact));
    this.dirty = true;
  }

  /** Writes all puts since the last commit as one. Nothing is acknowledged before this returns. */
  commit(): void {
    for (const put of this.records.commit()) {
      this.unsaved.set(`${put[0]} ${put[1]}`, put);
      this.dirty = true;
    }
  }

  save(): Promise<void> {
    return this.inTurn(() => this.catchUp());
  }

  /** Removes texts from the event log, and deleted records from every file. */
  erase(texts: string[]): Promise<void> {
    return this.inTurn(async () => {
      this.commit();
      this.records.rewrite();
      this.events.rewrite((text) => texts.reduce((rest, erased) => rest.replaceAll(erased, '[erased]'), text));
      (await this.load()).dropEventsBefore(Number.MAX_SAFE_INTEGER);
      this.removeCopies(/\.damaged-\d+$/);
      this.dirty = true;
      await this.catchUp();
    });
  }

  close(): void {
    this.records.close();
    this.events.close();
  }

  private get file(): string {
    return path.join(storeFolder(this.home), DATABASE);
  }

  private savedFile(): string | undefined {
    return [this.file, this.home.at(DATABASE)].find((file) => statOf(file));
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.saving.then(work);
    this.saving = done.catch(() => undefined);
    return done;
  }

  private async catchUp(): Promise<void> {
    if (!this.dirty) return;
    const database = await this.load();
    this.dirty = false;
    try {
      this.records.compact();
      this.events.compact(Date.now());
      database.put([...this.unsaved.values()]);
      this.unsaved.clear();
      database.dropEventsBefore(this.events.first);
      for (const events of this.events.after(database.lastEvent)) {
        database.addEvents(events);
        await setImmediate();
      }
      await database.save(this.file);
    } catch (error) {
      this.dirty = true;
      throw error;
    }
    if (this.file !== this.home.at(DATABASE)) fs.rmSync(this.home.at(DATABASE), { force: true });
    // What a killed save left behind.
    this.removeCopies(/\.(db|jsonl)\.\d+$/);
  }

  private removeCopies(ending: RegExp): void {
    for (const folder of [this.journal, this.home.folder, storeFolder(this.home)].filter((each) => statOf(each))) {
      for (const name of fs.readdirSync(folder)) if (ending.test(name)) fs.rmSync(path.join(folder, name), { force: true });
    }
  }

  private async load(): Promise<Database> {
    if (this.database) return this.database;
    const file = this.savedFile();
    const attach = (database: Database): Database => {
      if (database.lineage !== this.records.lineage) this.recover(database);
      database.follow(this.records.lineage, this.records.all());
      return (this.database = database);
    };
    try {
      return attach(await Database.open(file));
    } catch (error) {
      if (!file || error instanceof NewerStore) throw error;
      const empty = await Database.open();
      const kept = `${file}.damaged-${Date.now()}`;
      fs.renameSync(file, kept);
      this.warn(`The database was damaged (${messageOf(error)}) and is rebuilt from the journal. The old file is ${kept}.`);
      return attach(empty);
    }
  }

  /** The journal that this database was saved from is gone or damaged: take back what the present one lacks. */
  private recover(database: Database): void {
    for (const put of database.records()) if (!this.records.table(put[0]).has(put[1])) this.records.put(put);
    this.commit();
    for (const table of this.tables) table.load();
    if (!this.records.setAside) for (const event of database.events()) this.events.append(event);
    database.dropEventsBefore(Number.MAX_SAFE_INTEGER);
  }
}
