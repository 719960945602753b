import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { statOf } from '../platform/files';
import { Lines } from './lines';
import { mapText } from './redact';

export const RETENTION_MS = 30 * 24 * 3600_000;
const MAX_EVENTS = 100_000;
const SEGMENT_EVENTS = 500;

const LoggedEvent = z.object({
  seq: z.number(), at: z.number(), session: z.string(), project: z.string(), kind: z.string(), data: z.unknown(),
});
export type LoggedEvent = z.infer<typeof LoggedEvent>;

/** The journal's events, in segments named after their first number. Starting reads one segment, and compacting deletes some. */
export class EventLog {
  readonly lastAtOpen: number;
  private readonly starts: number[];
  private current?: Lines;
  private last: number;

  constructor(private readonly folder: string) {
    const names = statOf(folder) ? fs.readdirSync(folder) : [];
    this.starts = names.flatMap((name) => /^events-(\d+)\.jsonl$/.exec(name)?.[1] ?? []).map(Number).sort((a, b) => a - b);
    const start = this.starts.at(-1);
    this.current = start === undefined ? undefined : this.segment(start);
    this.last = this.lastAtOpen = this.current?.read(LoggedEvent).values.at(-1)?.seq ?? (start ?? 1) - 1;
  }

  append(event: Omit<LoggedEvent, 'seq'>): void {
    const seq = this.last + 1;
    if (!this.current || seq - (this.starts.at(-1) ?? 0) >= SEGMENT_EVENTS) {
      this.close();
      this.starts.push(seq);
      this.current = this.segment(seq);
    }
    this.current.append({ ...event, seq });
    this.last = seq;
  }

  /** One segment at a time, so that the caller can let hooks through in between. */
  *after(seq: number): Generator<LoggedEvent[]> {
    for (const start of this.starts.filter((_, index) => (this.starts[index + 1] ?? Infinity) > seq + 1)) {
      yield this.segment(start).read(LoggedEvent).values.filter((event) => event.seq > seq);
    }
  }

  /** Drops what is too old or too much, and returns the number of the first event that is kept. */
  compact(now: number): number {
    for (let start = this.starts[0]; start !== undefined; start = this.starts[0]) {
      const segment = this.segment(start);
      const { values } = segment.read(LoggedEvent);
      const kept = values.filter(({ seq, at }) => this.last - seq < MAX_EVENTS && now - at < RETENTION_MS);
      if (kept[0]) {
        if (kept.length < values.length) segment.replace(kept);
        return kept[0].seq;
      }
      if (this.starts.length === 1) this.close();
      fs.rmSync(segment.file, { force: true });
      this.starts.shift();
    }
    return this.last + 1;
  }

  /** Takes back those of a database's events that are not here. */
  recover(saved: Omit<LoggedEvent, 'seq'>[]): void {
    const keyOf = ({ at, session, kind }: Omit<LoggedEvent, 'seq'>): string => `${at} ${session} ${kind}`;
    const known = new Set([...this.after(0)].flat().map(keyOf));
    for (const event of saved) if (!known.has(keyOf(event))) this.append(event);
  }

  rewrite(change: (text: string) => string): void {
    for (const segment of this.starts.map((start) => this.segment(start))) {
      const { values } = segment.read(LoggedEvent);
      const changed = values.map((event) => ({ ...event, data: mapText(event.data, change) }));
      if (JSON.stringify(changed) !== JSON.stringify(values)) segment.replace(changed);
    }
  }

  close(): void {
    this.current?.close();
    this.current = undefined;
  }

  /** The open one is shared, so that replacing it closes it first. Windows cannot rename over an open file. */
  private segment(start: number): Lines {
    const file = path.join(this.folder, `events-${start}.jsonl`);
    return this.current?.file === file ? this.current : new Lines(file);
  }
}
