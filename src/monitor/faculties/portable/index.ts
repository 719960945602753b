import { randomBytes } from 'node:crypto';
import { setImmediate as breathe, setTimeout as after } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import * as z from 'zod';
import type { AgentEvent } from '../../../agents/agent';
import type { Anchor } from '../../../intent/anchor';
import { yieldToWords } from '../../../intent/borrowed';
import { messageOf } from '../../../platform/files';
import { checkoutOf } from '../../../platform/project';
import { readSettings } from '../../../platform/settings';
import { clip } from '../../../platform/text';
import type { PortableAnswers, Preview, Request } from '../../../protocol';
import type { Table } from '../../../store/table';
import { refused, refuseToReplace } from '../../../taste/portable/format';
import type { Place } from '../../../taste/portable/places';
import { Purged, purgedFrom } from '../../../taste/portable/purged';
import { purgeAnchor } from '../../erasing';
import type { Context } from '../../events/context';
import type { Monitor } from '../../monitor';
import { current } from '../../sessions';
import type { Faculty, Handlers } from '../faculty';
import { loanIn, planBorrowing } from './borrowing';
import { contributionOf, exportDouble, write } from './exporting';
import { planImport, rehome } from './importing';
import { Share } from './learned';
import { Loans } from './loans';
import { Moves } from './moves';
import { Projects } from './projects';
import { type Section, sectionsOf } from './sections';
import { contribute, receive, share } from './sharing';
import { Staged } from './staging';

const SHARE_EVERY_MS = 10 * 60_000;
/** In a vast repository the root commit takes longer than this to find, and the hook goes on without it. */
const MEETING_MS = 1000;
const MAX_STAGED = 3;

export class Portable implements Faculty {
  readonly purged: Table<Purged>;
  /** What other stores have added to the counts of reactions. */
  readonly shares: Table<Share>;
  readonly loans: Loans;
  readonly projects: Projects;
  private readonly moves: Moves;
  private readonly authors: Table<{ id: string }>;
  private readonly staged = new LRUCache<string, Staged>({ max: MAX_STAGED });
  private readonly met = new Map<string, Promise<void>>();
  /** A purge deletes its anchors, and in the same breath tells the faculties. */
  private justDeleted: Anchor[] = [];
  private readonly queue = pLimit(1);
  /** That of the work whose turn it is. */
  private cancel?: AbortSignal;
  private sharedAt = -Infinity;
  closed = false;

  readonly handlers: Handlers<keyof PortableAnswers> = {
    exportDouble: ({ file, kind }, cancel) => this.monitor.faculties.taste.takeStock().then(() => this.inTurn(async () => {
      await refuseToReplace(file);
      if (kind === 'double') return { lines: await exportDouble(this, file) };
      const { text, summary } = contributionOf(this);
      await write(this, file, text, 0o600);
      return { lines: [`Wrote ${summary}, to ${file}.`] };
    }, cancel)),
    stageDouble: ({ ticket, file, section, records }) => {
      const staged = this.staged.get(ticket) ?? new Staged(file, this.sections);
      this.staged.delete(ticket);
      staged.add(section, records);
      this.staged.set(ticket, staged);
      return null;
    },
    importDouble: (request, cancel) => this.inTurn(() => this.import(request), cancel),
    borrowed: () => this.inTurn(() => (this.loans.settle(), this.loans.view)),
    settleBorrowed: ({ folder, name, op }) => this.inTurn(() => ({ done: this.loans.answer(this.monitor.standpoint({ folder }), name, op) })),
    share: (request) => this.inTurn(async () => ({ done: await share(this, request.switch, request.folder) })),
  };

  constructor(readonly monitor: Monitor) {
    this.purged = monitor.store.table('purged', Purged, () => '');
    this.authors = monitor.store.table('author', z.object({ id: z.string() }), () => '');
    this.shares = monitor.store.table('reactionShares', Share, ({ project }) => project);
    this.loans = new Loans(monitor);
    this.projects = new Projects(monitor);
    this.moves = new Moves(this);
    monitor.memory.onDelete = (anchor) => {
      if (this.justDeleted.push(anchor) === 1) queueMicrotask(() => (this.justDeleted = []));
    };
  }

  get sections(): Section[] {
    return sectionsOf(this);
  }

  get author(): string {
    return (this.authors.all()[0] ?? this.authors.put({ id: randomBytes(6).toString('hex') })).id;
  }

  /** Gives a project what it had in a former folder, and what an import holds for it. It costs nothing unless the folder is new or something waits. */
  meet(project: string): Promise<void> | undefined {
    if (!this.met.has(project) && (this.projects.waiting || this.moves.mayHaveMoved(project)) && !this.projects.isOff(project)) {
      const meeting = this.inTurn(async () => {
        const former = await this.moves.formerFolder(project);
        if (former && !this.closed) await this.move(former, project);
        const places = this.projects.waiting ? await this.projects.recognize(project) : [];
        if (places.length === 0 || this.closed) return;
        await rehome(this, places, project);
        this.loans.pool();
      }).catch((error: unknown) => this.monitor.warn(`What is kept for other folders could not be matched to ${project}: ${messageOf(error)}`));
      this.met.set(project, Promise.race([meeting, after(MEETING_MS, undefined, { ref: false })]));
    }
    return this.met.get(project);
  }

  async observe({ session }: Context, event: AgentEvent): Promise<void> {
    await this.meet(session.project);
    if (this.closed || !['session-start', 'prompt', 'answers', 'stop', 'session-end'].includes(event.kind)) return;
    await this.moves.note(session.project, event.kind === 'stop');
    if (this.closed) return;
    if (this.loans.active.length > 0) {
      const said = event.kind === 'prompt' ? [event.text] : event.kind === 'answers' ? event.answers.map(({ answer }) => answer) : [];
      for (const text of said) yieldToWords(this.monitor.memory, current(this.monitor, session), text);
      this.loans.settle();
      this.monitor.commit();
    }
    if (performance.now() - this.sharedAt > SHARE_EVERY_MS || event.kind === 'session-end') await this.exchange();
  }

  erase(holds: (record: unknown) => boolean): void {
    const spared = this.monitor.memory.all().filter(({ quote, statement, sentence }) => holds([quote, statement, sentence])).map(({ id }) => id);
    // Of those with the same words, the last is the one that another store purges. A project's says where.
    const deleted = this.justDeleted.filter(holds).sort((a, b) => Number(a.scope === 'project') - Number(b.scope === 'project'));
    for (const { id, quote, statement } of deleted) {
      for (const words of new Set([statement, quote].filter(Boolean))) this.purged.put({ ...purgedFrom(words, id), spared });
    }
    for (const { id } of this.loans.lent.all().filter(holds)) this.loans.lent.delete(id);
    this.loans.pool();
    this.staged.clear();
  }

  /** For anchors that another store has purged. */
  async purge(anchors: readonly Anchor[]): Promise<void> {
    for (const anchor of anchors) await purgeAnchor(this.monitor, anchor, anchor);
  }

  close(): void {
    this.closed = true;
  }

  /** Between the slices of long work. Once the monitor has left, the journal is its successor's. */
  checkpoint(): void {
    if (this.closed) throw new Error('The monitor was stopped. Run the command again to finish.');
    this.monitor.store.commit();
    this.cancel?.throwIfAborted();
  }

  /** One at a time, as each works from what the last has left. */
  private inTurn<T>(work: () => T | Promise<T>, cancel?: AbortSignal): Promise<T> {
    return this.queue(async () => {
      this.cancel = cancel;
      try {
        this.checkpoint();
        const result = await work();
        this.checkpoint();
        return result;
      } finally {
        if (!this.closed) this.monitor.commit();
      }
    });
  }

  private async move(from: string, to: string): Promise<void> {
    // It may be moved back.
    this.met.delete(from);
    await this.moves.move(from, to);
    this.loans.pool();
  }

  private async exchange(): Promise<void> {
    this.sharedAt = performance.now();
    const { receiving, contributing } = readSettings(this.monitor.home);
    const failed = (what: string) => (error: unknown): undefined => void this.monitor.warn(`${what} failed: ${messageOf(error)}`);
    if (receiving ?? this.loans.active.some(({ received }) => received)) {
      const [problem] = await this.inTurn(() => receive(this, receiving)).catch(failed('Receiving')) ?? [];
      if (problem) this.monitor.warn(problem);
    }
    if (contributing) await this.inTurn(() => contribute(this, contributing)).catch(failed('Contributing'));
  }

  private async import({ ticket, parts, file, folder, lender, apply, ...header }: Request<'importDouble'>): Promise<Preview> {
    const staged = this.staged.get(ticket) ?? new Staged(file, []);
    this.staged.delete(ticket);
    if (staged.parts !== parts) throw refused(file, 'did not reach the monitor whole, as that was restarted. Try again');
    if (header.kind === 'contribution' && lender === undefined) throw refused(file, 'is a contribution, which can only be borrowed: add --borrowed');
    const { memory, precedents } = this.monitor;
    const places = staged.of<Place>('projects');
    const known = [checkoutOf(folder).project, ...memory.sessions.owners(), ...memory.all().map(({ project }) => project ?? ''), ...precedents.owners()];
    const projects = await this.projects.resolve(places, known.filter(Boolean));
    const plan = lender === undefined ? await planImport(this, staged, projects)
      : planBorrowing(this, staged, loanIn(this, staged, header, lender, projects), projects);
    const moved = lender === undefined ? await this.moves.shownBy(places, projects) : [];
    const changes = plan.changes || moved.length > 0;
    if (apply && changes) {
      await breathe();
      this.checkpoint();
      for (const place of places) this.projects.keep(place, projects.get(place.id) ?? '');
      await plan.apply();
      for (const { from, to } of moved) await this.move(from, to);
      this.loans.pool();
      this.met.clear();
    }
    const unknown = [...staged.unknown].slice(0, 10).map((name) => `! Leaves out "${clip(name, 40)}", which only a newer CodeDouble can read.`);
    const moves = moved.map(({ from, to }) => `! Moves what is kept for ${from}, which is gone, to ${to}.`);
    return { changes, lines: [...plan.lines, ...moves, ...unknown] };
  }
}
