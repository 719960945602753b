import { LRUCache } from 'lru-cache';
import type { Delivery, Reply } from '../../agents/agent';
import { digest } from '../../platform/text';

/** An agent runs the hooks of one event together or in a row, and gives each ten seconds. */
const WINDOW_MS = 20_000;
const MAX_KEPT = 64;

interface Seen {
  at: number;
  stamp?: string;
  /** The entries that it has come through. */
  entries: Set<string>;
  reply: Promise<Reply>;
}

/** Knows an event that arrives twice, as it does from an agent that also runs another's hooks. */
export class Repeats {
  private readonly seen = new LRUCache<string, Seen>({ max: MAX_KEPT });

  /**
   * Handles an event once. A copy bears the same stamp, or comes through another entry, whereas an honest retry comes through the same
   * one with a new stamp or none. A copy is denied again, as the agent may go by either reply, but nothing is told twice.
   */
  async once(entry: string, { event, stamp }: Delivery, handle: () => Promise<Reply>): Promise<Reply> {
    const key = digest(JSON.stringify(event));
    const first = this.seen.get(key);
    if (first && performance.now() - first.at < WINDOW_MS && ((stamp !== undefined && stamp === first.stamp) || !first.entries.has(entry))) {
      first.entries.add(entry);
      const { sendBack, answered } = await first.reply;
      return { sendBack, answered };
    }
    // The user's word may have changed every verdict.
    if (event.kind === 'prompt') this.seen.clear();
    const reply = handle().then(({ sendBack, context, notice, answered, hold }) => ({ sendBack, context, notice, answered, hold }));
    this.seen.set(key, { at: performance.now(), stamp, entries: new Set([entry]), reply });
    return reply;
  }
}
