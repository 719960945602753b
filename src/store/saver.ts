import fs from 'node:fs';
import path from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { Database } from './database';
import { type EventLog, isSegment } from './event-log';
import { damagedOf, databaseFile, journalFolder, savedDatabases } from './files';
import { checkFormat } from './format';
import type { RecordLog } from './record-log';

/** Keeps the database and the journal in step, so that either can rebuild the other. */
export class Saver {
  /** The transaction that the saved database is known to have reached. */
  saved = 0;
  private database?: Database;
  /** The time of the file that was last saved. */
  private savedAt?: number;

  constructor(
    private readonly home: Home,
    private readonly records: RecordLog,
    private readonly events: EventLog,
    private readonly onRecovered: () => void,
  ) {}

  /** Whether the file is the one that this monitor saved. */
  get isSaved(): boolean {
    return this.savedAt !== undefined && statOf(databaseFile(this.home))?.mtimeMs === this.savedAt;
  }

  /** Where the journal's records were lost, damaged or cut short since the database was saved, it takes back what they lack. */
  async load(): Promise<Database> {
    checkFormat(this.home);
    if (this.database) return this.database;
    const database = await this.read();
    const { position } = database;
    if (position && !this.records.covers(position)) {
      this.records.recover(position, database.records());
      this.onRecovered();
    }
    // The journal has the last word, should a record's bytes have been damaged in place.
    await database.dropRecords();
    return (this.database = database);
  }

  /** Takes back the events that the journal lacks, from number `first` on. */
  async mendEvents(first: number, signal: AbortSignal): Promise<void> {
    const database = await this.load();
    for (const name of this.differing(database)) {
      const saved = await database.file(name);
      await breathe(undefined, { signal });
      await this.events.mend(name, saved, first);
    }
  }

  async save(signal: AbortSignal): Promise<void> {
    const [database, file] = [await this.load(), databaseFile(this.home)];
    for (const name of this.differing(database)) {
      const segment = path.join(journalFolder(this.home), name);
      const stat = statOf(segment);
      if (stat) await database.archive(name, fs.readFileSync(segment), Math.round(stat.mtimeMs));
      else if (!this.events.names.includes(name)) database.dropFile(name);
    }
    // What the database holds must be in the journal first.
    this.records.commit();
    const { position } = this.records;
    await database.follow(position, this.records.after(database.position?.transaction ?? 0));
    await database.save(file, signal);
    [this.saved, this.savedAt] = [position.transaction, statOf(file)?.mtimeMs];
    for (const former of savedDatabases(this.home)) if (former !== file) fs.rmSync(former);
  }

  /** The segments that are not the same in both. */
  private differing({ files }: Database): string[] {
    return [...new Set([...files.keys(), ...this.events.names])].filter((name) => {
      const [saved, stat] = [files.get(name), statOf(path.join(journalFolder(this.home), name))];
      return isSegment(name) && (!stat || stat.size !== saved?.size || Math.round(stat.mtimeMs) !== saved.mtimeMs);
    });
  }

  private async read(): Promise<Database> {
    const [file] = savedDatabases(this.home);
    const database = file ? await Database.open(await fs.promises.readFile(file)) : undefined;
    if (file && !database) fs.renameSync(file, damagedOf(file));
    return database ?? Database.empty();
  }
}
