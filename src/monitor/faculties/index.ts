import { setImmediate as afterReply } from 'node:timers/promises';
import type { AgentEvent } from '../../agents/agent';
import { messageOf } from '../../platform/files';
import type { Handled } from '../logged';
import type { Monitor } from '../monitor';
import type { Context } from '../telling';
import type { Faculty } from './faculty';
import { History } from './history';
import { Portable } from './portable';
import { Reactions } from './reactions';
import { Taste } from './taste';
import { Twins } from './twins';

export class Faculties {
  readonly reactions: Reactions;
  readonly taste: Taste;
  readonly history: History;
  readonly portable: Portable;
  private readonly all: Faculty[];
  /** Settles when every event so far has been observed. */
  observed: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(private readonly monitor: Monitor) {
    this.reactions = new Reactions(monitor);
    this.taste = new Taste(monitor);
    this.history = new History(monitor);
    this.portable = new Portable(monitor);
    this.all = [this.reactions, this.taste, this.history, this.portable, new Twins(monitor)];
  }

  get handlers() {
    return { ...this.reactions.handlers, ...this.taste.handlers, ...this.history.handlers, ...this.portable.handlers };
  }

  notes(context: Context, event: AgentEvent, handled: Handled): string[] {
    return this.all.flatMap((faculty) => {
      try {
        return faculty.note?.(context, event, handled) ?? [];
      } catch (error) {
        this.monitor.warn(`A note could not be made: ${messageOf(error)}`);
        return [];
      }
    });
  }

  observe(context: Context, event: AgentEvent, handled: Handled): void {
    const failed = (error: unknown): void => this.monitor.warn(`An event could not be learned from: ${messageOf(error)}`);
    const replied = afterReply();
    const observing = this.all.map((faculty) => replied.then(() => (this.closed ? undefined : faculty.observe?.(context, event, handled))).catch(failed));
    this.observed = Promise.all([this.observed, ...observing]).then(() => undefined);
  }

  erase(holds: (record: unknown) => boolean): void {
    for (const faculty of this.all) faculty.erase?.(holds);
  }

  close(): void {
    this.closed = true;
    for (const faculty of this.all) faculty.close?.();
  }
}
