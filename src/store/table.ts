import type * as z from 'zod';
import type { RecordLog } from './record-log';
import { mapText, redact } from './redact';

/** Records of one kind, held in memory and grouped by their owner, so that no hook's work grows with history. */
export class Table<T extends { id: string }> {
  private readonly byId = new Map<string, T>();
  private readonly byOwner = new Map<string, Map<string, T>>();

  constructor(
    private readonly log: RecordLog,
    private readonly name: string,
    private readonly schema: z.ZodType<T>,
    private readonly ownerOf: (record: T) => string,
  ) {
    this.load();
  }

  /** A record that does not fit the schema stays in the journal, unseen. */
  load(): void {
    this.byId.clear();
    this.byOwner.clear();
    for (const [name, , value] of this.log.after(0)) {
      const record = name === this.name && value !== null ? this.schema.safeParse(value).data : undefined;
      if (record) this.index(record);
    }
  }

  get(id: string): T | undefined {
    return this.byId.get(id);
  }

  all(): T[] {
    return [...this.byId.values()];
  }

  owners(): string[] {
    return [...this.byOwner.keys()];
  }

  /** Oldest first. */
  of(owner: string): T[] {
    return [...(this.byOwner.get(owner)?.values() ?? [])];
  }

  put(value: T): T {
    const record = mapText(value, redact);
    this.index(record);
    this.log.put([this.name, record.id, record]);
    return record;
  }

  delete(id: string): void {
    const record = this.byId.get(id);
    if (!record) return;
    this.byOwner.get(this.ownerOf(record))?.delete(id);
    this.byId.delete(id);
    this.log.put([this.name, id, null]);
  }

  private index(record: T): void {
    const [former, owner] = [this.byId.get(record.id), this.ownerOf(record)];
    if (former && this.ownerOf(former) !== owner) this.byOwner.get(this.ownerOf(former))?.delete(record.id);
    this.byId.set(record.id, record);
    this.byOwner.set(owner, (this.byOwner.get(owner) ?? new Map<string, T>()).set(record.id, record));
  }
}
