import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type * as z from 'zod';
import { messageOf, statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { storeFolder } from '../platform/settings';
import { checkFormat, Database } from './database';
import { EventLog, type LoggedEvent, RETENTION_MS } from './event-log';
import { NewerStore } from './format';
import { RecordLog } from './record-log';
import { mapText, redact } from './redact';
import { Table } from './table';

const DATABASE = 'codedouble.db';
const COPY = /^(?:codedouble\.db|records\.jsonl|events-\d+\.jsonl)\.(damaged-)?(\d+)$/;

/** `data` may be a function that makes it. */
type Loggable = Omit<LoggedEvent, 'seq'>;

/** Hooks touch only the journal. The database catches up from it in `save`, and each can rebuild the other. */
export class Store {
  private readonly journal: string;
  private readonly records: RecordLog;
  private readonly events: EventLog;
  private readonly tables: { load(): void }[] = [];
  private readonly unlogged: Loggable[] = [];
  private database?: Database;
  private saving: Promise<unknown> = Promise.resolve();
  /** Whether the saved database is behind. */
  dirty: boolean;

  private constructor(private readonly home: Home, private readonly warn: (problem: string) => void) {
    this.journal = home.at('journal');
    for (const file of this.savedFiles()) checkFormat(file);
    this.records = new RecordLog(this.journal);
    this.events = new EventLog(this.journal);
    this.dirty = this.records.whole && !statOf(this.file);
    if (this.records.setAside) warn(`Some lines of the journal were damaged. A copy of it is in ${this.records.setAside}.`);
  }

  static async open(home: Home, warn: (problem: string) => void): Promise<Store> {
    const store = new Store(home, warn);
    if (!store.records.whole && store.savedFiles().length > 0) await store.load();
    if (store.records.setAside) store.records.rewrite();
    return store;
  }

  table<T extends { id: string }>(name: string, schema: z.ZodType<T>, ownerOf: (record: T) => string): Table<T> {
    const table = new Table(this.records, name, schema, ownerOf);
    this.tables.push(table);
    return table;
  }

  /** The event is made and written once the hook has its reply. */
  log(event: Loggable): void {
    if (this.unlogged.push(event) === 1) setImmediate(() => this.writeEvents());
    this.dirty = true;
  }

  /** The events after number `seq`, a segment at a time, with hooks let through in between. */
  async *eventsAfter(seq: number): AsyncGenerator<LoggedEvent[]> {
    this.writeEvents();
    for (const events of this.events.after(seq)) {
      yield events;
      await breathe();
    }
  }

  /** Writes all puts since the last commit as one. Nothing is acknowledged before this returns. */
  commit(): void {
    if (this.records.commit()) this.dirty = true;
  }

  save(): Promise<void> {
    return this.inTurn(() => this.catchUp());
  }

  /** Removes texts from the event log, and deleted records from every file. */
  erase(texts: string[]): Promise<void> {
    return this.inTurn(async () => {
      const database = await this.load();
      this.writeEvents();
      this.records.rewrite();
      this.events.rewrite((text) => texts.filter(Boolean).reduce((rest, erased) => rest.replaceAll(erased, '[erased]'), text));
      database.dropEventsBefore(Number.MAX_SAFE_INTEGER);
      this.removeCopies(Infinity);
      this.dirty = true;
      await this.catchUp();
    });
  }

  close(): void {
    this.writeEvents();
    this.records.close();
    this.events.close();
  }

  private get file(): string {
    return path.join(storeFolder(this.home), DATABASE);
  }

  private savedFiles(): string[] {
    return [this.file, this.home.at(DATABASE)].filter((file) => statOf(file)?.isFile());
  }

  private writeEvents(): void {
    for (const { data, ...event } of this.unlogged.splice(0)) {
      try {
        this.events.append({ ...event, data: mapText(typeof data === 'function' ? (data as () => unknown)() : data ?? null, redact) });
      } catch (error) {
        this.warn(`The event log could not be written: ${messageOf(error)}`);
      }
    }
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
      this.records.commit();
      this.records.compact();
      this.writeEvents();
      database.follow(this.records.position, this.records.after(database.position?.transaction ?? 0));
      database.dropEventsBefore(this.events.compact(Date.now()));
      for (const events of this.events.after(database.lastEvent)) {
        database.addEvents(events);
        await breathe();
      }
      await database.save(this.file);
    } catch (error) {
      this.dirty = true;
      throw error;
    }
    if (this.file !== this.home.at(DATABASE)) fs.rmSync(this.home.at(DATABASE), { force: true });
    this.removeCopies(Date.now() - RETENTION_MS);
  }

  /** Removes what a killed save left behind, and the damaged files that were set aside before that time. */
  private removeCopies(before: number): void {
    for (const folder of [this.journal, this.home.folder, storeFolder(this.home)].filter((each) => statOf(each))) {
      for (const name of fs.readdirSync(folder)) {
        const [copy, damaged, time] = COPY.exec(name) ?? [];
        if (copy && (!damaged || Number(time) < before)) fs.rmSync(path.join(folder, name), { force: true });
      }
    }
  }

  private async load(): Promise<Database> {
    return this.database ??= this.reconcile(await this.openDatabase());
  }

  private async openDatabase(): Promise<Database> {
    const [file] = this.savedFiles();
    try {
      return await Database.open(file);
    } catch (error) {
      if (!file || error instanceof NewerStore) throw error;
      const empty = await Database.open();
      const kept = `${file}.damaged-${Date.now()}`;
      fs.renameSync(file, kept);
      this.warn(`The database was damaged (${messageOf(error)}) and is rebuilt from the journal. The old file is ${kept}.`);
      this.dirty = true;
      return empty;
    }
  }

  /** Where the journal was lost, damaged or cut short since the database was saved, takes back what it lacks. */
  private reconcile(database: Database): Database {
    const { position } = database;
    const recordsLost = position !== undefined && !this.records.covers(position);
    if (recordsLost) {
      this.records.recover(position, database.records());
      this.records.rewrite();
      for (const table of this.tables) table.load();
      this.dirty = true;
    }
    if (recordsLost || database.lastEvent > this.events.lastAtOpen) {
      this.events.recover(database.events());
      database.dropEventsBefore(Number.MAX_SAFE_INTEGER);
    }
    // The journal has the last word, should a record's bytes have been damaged in place.
    database.dropRecords();
    return database;
  }
}
