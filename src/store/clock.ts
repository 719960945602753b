import * as z from 'zod';
import type { Table } from './table';

const HOUR_MS = 3600_000;
const DAY_MS = 24 * HOUR_MS;
export const RETENTION_MS = 30 * DAY_MS;
/** A longer step from one use to the next is a leap: a holiday, or a clock that is wrong. */
const STEP_MS = 3 * DAY_MS;
/** A leap is believed once the clock has run on from it for a day. Much more than that is another leap. */
const HELD_MS = { least: DAY_MS, most: 90 * DAY_MS };
/** A leap forward is reported only when no holiday explains it. */
const ABSENCE_MS = 180 * DAY_MS;

export const Reading = z.object({
  id: z.literal('clock'),
  /** The last time that was believed. */
  trusted: z.number(),
  /** What the clock showed when it leapt. */
  leap: z.number().optional(),
  /** The clock was wrong until `ended`. What is dated in the future, or up to `upTo`, counts as made then. */
  slip: z.object({ upTo: z.number(), ended: z.number() }).optional(),
});
type Reading = z.infer<typeof Reading>;

function advanced(reading: Reading, now: number): Reading {
  const { id, trusted, leap, slip } = reading;
  const slipped = (upTo: number): Reading['slip'] => ({ upTo: Math.max(upTo, slip?.upTo ?? 0), ended: now });
  if (Math.abs(now - trusted) <= STEP_MS) {
    return { id, trusted: now, slip: leap === undefined ? slip : slipped(leap < trusted ? leap + HELD_MS.least : 0) };
  }
  if (leap === undefined || now < leap - STEP_MS || now > leap + HELD_MS.most) return { ...reading, leap: now };
  return now < leap + HELD_MS.least ? reading : advanced({ id, trusted: leap, slip: leap < trusted ? slipped(0) : slip }, now);
}

/** Tells what has expired, so that a system clock which jumps and comes back destroys nothing. */
export class Clock {
  constructor(private readonly table: Table<Reading>) {}

  /** The time to expire by. It stands still during a leap. */
  get now(): number {
    return Math.min(Date.now(), this.reading.trusted);
  }

  get problems(): string[] {
    const { trusted } = this.reading;
    const ahead = Date.now() - trusted;
    if (ahead >= -STEP_MS && ahead <= ABSENCE_MS) return [];
    const [days, side] = [Math.round(Math.abs(ahead) / DAY_MS), ahead > 0 ? 'after' : 'before'];
    const last = new Date(trusted).toISOString().slice(0, 10);
    return [`The clock is ${days} days ${side} the last use, on ${last}. Nothing expires until it is set right, or has run on for a day.`];
  }

  outlived(at: number, lifetime = RETENTION_MS): boolean {
    const { now, reading: { slip } } = this;
    const misdated = slip && (at <= slip.upTo || at > now + STEP_MS);
    return now - (misdated ? slip.ended : at) > lifetime;
  }

  /** Keeps the reading for the next monitor, to the hour. */
  note(): void {
    const [kept, reading] = [this.table.get('clock'), this.reading];
    if (!kept || kept.leap !== reading.leap || Math.abs(kept.trusted - reading.trusted) > HOUR_MS) this.table.put(reading);
  }

  private get reading(): Reading {
    const now = Date.now();
    return advanced(this.table.get('clock') ?? { id: 'clock', trusted: now }, now);
  }
}
