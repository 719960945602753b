import type * as z from 'zod';
import type { RecordLog } from './record-log';
import { mapText, redact } from './redact';

const NONE: readonly never[] = [];

/** Records of one kind, held in memory and grouped by their owner, so that no hook's work grows with history. */
export class Table<T extends { id: string }> {
  private loaded?: { byId: Map<string, T>; byOwner: Map<string, Map<string, T>> };
  private readonly lists = new Map<string, readonly T[]>();

  constructor(
    private readonly log: Pick<RecordLog, 'of' | 'put'>,
    private readonly name: string,
    private readonly schema: z.ZodType<T>,
    private readonly ownerOf: (record: T) => string,
  ) {}

  /** The journal has changed beneath it. */
  reload(): void {
    this.loaded = undefined;
    this.lists.clear();
  }

  get(id: string): T | undefined {
    return this.records.byId.get(id);
  }

  all(): T[] {
    return [...this.records.byId.values()];
  }

  owners(): string[] {
    return [...this.records.byOwner.keys()];
  }

  /** Oldest first. */
  of(owner: string): T[] {
    return [...(this.records.byOwner.get(owner)?.values() ?? [])];
  }

  /** The same list until one of that owner's records changes, so that what is worked out from it can be kept. */
  listOf(owner: string): readonly T[] {
    if (!this.lists.has(owner) && this.records.byOwner.get(owner)?.size) this.lists.set(owner, this.of(owner));
    return this.lists.get(owner) ?? NONE;
  }

  /** A field that is the stored record's own has been redacted before, and stays the same object. */
  put(value: T): T {
    const former = this.get(value.id);
    const changed = Object.entries(value).filter(([key, field]) => field !== former?.[key as keyof T]);
    const record = { ...value, ...mapText(Object.fromEntries(changed), redact) };
    this.index(record);
    this.log.put([this.name, record.id, record]);
    return record;
  }

  delete(id: string): void {
    const record = this.records.byId.get(id);
    if (!record) return;
    this.disown(record);
    this.records.byId.delete(id);
    this.log.put([this.name, id, null]);
  }

  /** Read on first use, so that a start pays only for what its hook needs. A record that does not fit the schema stays in the journal, unseen. */
  private get records(): NonNullable<typeof this.loaded> {
    if (this.loaded) return this.loaded;
    this.loaded = { byId: new Map(), byOwner: new Map() };
    for (const value of this.log.of(this.name)) {
      const { data } = this.schema.safeParse(value);
      if (data) this.index(data);
    }
    return this.loaded;
  }

  private index(record: T): void {
    const { byId, byOwner } = this.records;
    const [former, owner] = [byId.get(record.id), this.ownerOf(record)];
    if (former && this.ownerOf(former) !== owner) this.disown(former);
    this.lists.delete(owner);
    byId.set(record.id, record);
    byOwner.set(owner, (byOwner.get(owner) ?? new Map<string, T>()).set(record.id, record));
  }

  private disown(record: T): void {
    const owner = this.ownerOf(record);
    this.records.byOwner.get(owner)?.delete(record.id);
    this.lists.delete(owner);
  }
}
