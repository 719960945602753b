import * as z from 'zod';
import { redactAndClip } from '../../../store/redact';
import type { Table } from '../../../store/table';
import { Reaction } from '../../../taste/reaction';
import type { Monitor } from '../../monitor';

const TEXT_LENGTH = 1000;

export type Counts = Record<Reaction['kind'], number>;

const Count = z.object({ id: z.string(), counts: z.record(z.string(), z.number()) });

const kept = (text: string | undefined): string | undefined => text && redactAndClip(text, TEXT_LENGTH);

/** Logs reactions, and keeps counts of them by project that outlast the log. */
export class Tally {
  private readonly table: Table<z.infer<typeof Count>>;

  constructor(private readonly monitor: Monitor) {
    this.table = monitor.store.table('reactionCounts', Count, ({ id }) => id);
  }

  counts(project: string): Counts {
    const counts = this.table.get(project)?.counts;
    return Object.fromEntries(Reaction.shape.kind.options.map((kind) => [kind, counts?.[kind] ?? 0])) as Counts;
  }

  get projects(): string[] {
    return this.table.owners();
  }

  add(project: string, more: Partial<Counts>, sign = 1): void {
    const counts = this.counts(project);
    for (const kind of Reaction.shape.kind.options) counts[kind] += sign * (more[kind] ?? 0);
    this.table.put({ id: project, counts });
  }

  record(project: string, session: string, reaction: Reaction): void {
    this.add(project, { [reaction.kind]: 1 });
    const data: Reaction = { ...reaction, from: kept(reaction.from), to: kept(reaction.to), words: kept(reaction.words) };
    this.monitor.store.log({ at: Date.now(), session, project, kind: 'reaction', data });
  }
}
