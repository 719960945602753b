// Keeps the precedents of sessions up with the event log.
import { setImmediate as breathe } from 'node:timers/promises';
import pLimit from 'p-limit';
import * as z from 'zod';
import { offBy } from '../../../platform/settings';
import type { TasteAnswers } from '../../../protocol';
import type { LoggedEvent } from '../../../store/event-log';
import { mapText, redact } from '../../../store/redact';
import type { Table } from '../../../store/table';
import { Precedent } from '../../../taste/precedent';
import { reflect } from '../../../taste/reflection';
import type { Monitor } from '../../monitor';
import type { Marks } from './marks';

/** How far the log has been read, under the id `log`; and under a session's id, where its events begin. */
const Bookmark = z.object({ id: z.string(), seq: z.number(), at: z.number() });
const LOG = 'log';
const TELLING = ['before-tool', 'assumption', 'reaction'];
/** Of those with no outcome, a project keeps only this many. */
const MAX_UNLABELLED = 2000;

export class Reflector {
  /** It grows whenever a precedent changes. */
  version = 0;
  private readonly bookmarks: Table<z.infer<typeof Bookmark>>;
  private readonly queue = pLimit(1);
  private purges = 0;

  constructor(private readonly monitor: Monitor, private readonly marks: Marks, private readonly closing: AbortSignal) {
    this.bookmarks = monitor.store.table('reflected', Bookmark, () => '');
  }

  /** Reflects on each session that has news, or with `all` on every one. */
  run(all = false): Promise<TasteAnswers['reflect']> {
    return this.queue(() => this.catchUp(all));
  }

  /** What was read before a purge must not be stored after it. */
  purged(): void {
    this.purges++;
    this.version++;
  }

  private async catchUp(all: boolean): Promise<TasteAnswers['reflect']> {
    const { monitor, bookmarks, closing, purges } = this;
    const totals = { sessions: 0, precedents: 0, changed: 0 };
    if (closing.aborted) return totals;
    for (const { id, at } of bookmarks.all()) if (monitor.store.clock.outlived(at)) bookmarks.delete(id);
    const starts = new Map<string, number>();
    const news = new Set<string>();
    let last: LoggedEvent | undefined;
    for await (const events of monitor.store.eventsAfter(all ? 0 : bookmarks.get(LOG)?.seq ?? 0)) {
      for (const { session, seq, kind } of events) {
        if (!starts.has(session)) starts.set(session, Math.min(seq, bookmarks.get(session)?.seq ?? seq));
        if (TELLING.includes(kind)) news.add(session);
      }
      last = events.at(-1) ?? last;
    }
    if (!last) return totals;
    const sessions = await this.eventsOf(news, Math.min(...[...news].map((session) => starts.get(session) ?? 0)) - 1);
    for (const events of sessions) {
      const project = events[0]?.project ?? '';
      const precedents = offBy(monitor.home, project) ? [] : await reflect(events);
      for (const precedent of precedents.filter((each) => !this.marks.isErased(each))) {
        if (++totals.precedents % 20 === 0) await breathe();
        if (closing.aborted || purges !== this.purges) return totals;
        totals.changed += Number(this.keep(precedent));
      }
      totals.sessions++;
    }
    if (closing.aborted) return totals;
    for (const project of new Set(sessions.map((events) => events[0]?.project ?? ''))) {
      const unlabelled = monitor.precedents.of(project).filter(({ outcome }) => outcome === 'unknown').sort((a, b) => a.at - b.at);
      for (const { id } of unlabelled.slice(0, -MAX_UNLABELLED)) monitor.precedents.delete(id);
    }
    for (const [id, seq] of [...starts, [LOG, last.seq] as const]) bookmarks.put({ id, seq, at: last.at });
    monitor.commit();
    return totals;
  }

  private async eventsOf(wanted: ReadonlySet<string>, after: number): Promise<LoggedEvent[][]> {
    const sessions = new Map<string, LoggedEvent[]>([...wanted].map((session) => [session, []]));
    if (wanted.size > 0) for await (const events of this.monitor.store.eventsAfter(after)) for (const event of events) sessions.get(event.session)?.push(event);
    return [...sessions.values()];
  }

  private keep(precedent: Precedent): boolean {
    const { precedents } = this.monitor;
    const fresh = Precedent.parse(mapText(precedent, redact));
    if (JSON.stringify(precedents.get(fresh.id)) === JSON.stringify(fresh)) return false;
    precedents.put(fresh);
    this.version++;
    return true;
  }
}
