// The code monitor: tells an agent that it has written a function which the repository already has.
import { setMaxListeners } from 'node:events';
import path from 'node:path';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { AgentEvent } from '../../../agents/agent';
import type { Effect, FileEffect } from '../../../gate/effect';
import { filesOf } from '../../../gate/effects/changes';
import { isAbsolute } from '../../../gate/globs';
import { messageOf, readText } from '../../../platform/files';
import { offBy } from '../../../platform/settings';
import { clip, digest, oneLine } from '../../../platform/text';
import { Catalog, FEW_FILES } from '../../../taste/twins/catalog';
import { isProgram, type Routine, textOf } from '../../../taste/twins/functions';
import { Pace } from '../../../taste/twins/pace';
import { type Twin, twinsOf, writingOf } from '../../../taste/twins/search';
import type { Context, Handled } from '../../context';
import type { Monitor } from '../../monitor';
import { markNoted } from '../../notes';
import type { Faculty } from '../faculty';

const MAX_WORKTREES = 3;
const MAX_CALLS = 30;
const MAX_TOLD = 3;
const ASKS_TO_MOVE = /\b(?:move|extract|split|relocate|migrate|port|copy|duplicate|break (?:\w+ ){0,3}up|pull (?:\w+ ){0,3}out|reorgani[sz]e|restructure)\b/i;

interface Place {
  path: string;
  text: string;
}

interface Remark {
  id: string;
  text: string;
  places: [written: Place, known: Place];
  /** The same name and body may be the first half of a move. */
  copied: boolean;
}

/** A tool call that wrote code. Its remarks wait here, not in the session's notes, so that one which has ceased to be true is never told. */
interface Call {
  session: string;
  id: string;
  subagent?: string;
  ended: boolean;
  remarks?: Remark[];
}

function remarkOn({ written, known, likeness }: Twin): Remark {
  const place = (routine: Routine): Place => ({ path: routine.source.path, text: oneLine(textOf(routine)) });
  const named = ({ name, source }: Routine): string => `\`${clip(name, 80)}\` in ${clip(oneLine(source.path), 200)}`;
  const relation = likeness === 'body' ? 'has the same body as' : 'has the name and shape of';
  return {
    id: `twin:${digest(`${named(written)} ${named(known)}`)}`,
    text: `CodeDouble note: ${named(written)} ${relation} ${named(known)}:${known.source.placeOf(known.start).line}, which this repository already has. `
      + 'Use that one if it serves. Nothing was blocked.',
    places: [place(written), place(known)],
    copied: likeness === 'body' && written.name === known.name,
  };
}

export class Twins implements Faculty {
  /** Settles when all code so far has been compared. It is apart from `observed`, for which commands wait, as a large repository takes minutes. */
  examined: Promise<unknown> = Promise.resolve();
  private readonly catalogs = new LRUCache<string, { catalog: Catalog; inTurn: LimitFunction }>({
    max: MAX_WORKTREES,
    memoMethod: (worktree) => ({ catalog: new Catalog(worktree, (folder) => !!offBy(this.monitor.home, folder)), inTurn: pLimit(1) }),
  });
  private readonly closing = new AbortController();
  private calls: Call[] = [];
  /** The sessions whose latest prompt asked for code to be moved. */
  private moving: string[] = [];

  constructor(private readonly monitor: Monitor) {
    // Each piece of work that is under way listens to it.
    setMaxListeners(0, this.closing.signal);
  }

  note({ session, shadow }: Context, event: AgentEvent, { effects = [] }: Handled): string | undefined {
    if (shadow || (event.kind !== 'prompt' && event.kind !== 'before-tool' && event.kind !== 'after-tool')) return undefined;
    const files = filesOf(effects);
    const calls = this.calls.filter((call) => call.session === session.id && (!event.subagent || event.subagent === call.subagent));
    const due = calls.flatMap((call) => {
      const own = event.kind !== 'prompt' && event.call === call.id;
      call.ended ||= event.kind === 'prompt' || (own && event.kind === 'after-tool');
      if (!call.ended || !call.remarks) return [];
      const mayMove = event.kind !== 'prompt' && (own || files.length > 0 || this.moving.includes(session.id));
      const waits = ({ copied, places }: Remark): boolean =>
        (copied && mayMove) || (event.kind === 'before-tool' && places.some((place) => files.some((file) => file.path === place.path)));
      const ready = call.remarks.filter((remark) => !waits(remark));
      call.remarks = call.remarks.filter(waits);
      return ready;
    });
    this.calls = this.calls.filter(({ remarks }) => remarks?.length !== 0);
    const stands = (place: Place): boolean => oneLine(readText(path.join(session.worktree, place.path)) ?? '').includes(place.text);
    const told = [...new Map(due.map((remark) => [remark.id, remark])).values()]
      .filter(({ id }) => !session.noted.includes(id)).slice(0, MAX_TOLD).filter(({ places }) => places.every(stands));
    if (told.length === 0) return undefined;
    markNoted(this.monitor.memory, session.id, ...told.map(({ id }) => id));
    return told.map(({ text }) => text).join('\n');
  }

  observe(context: Context, event: AgentEvent, { effects = [], sendBack }: Handled): void {
    if (context.shadow || sendBack) return;
    const following = this.follow(context, event, effects).catch((error: unknown) => {
      if (!this.closing.signal.aborted) this.monitor.warn(`New code could not be compared with the repository's: ${messageOf(error)}`);
    });
    this.examined = Promise.all([this.examined, following]).then(() => undefined);
  }

  close(): void {
    this.closing.abort();
  }

  private async follow({ session: { id, worktree } }: Context, event: AgentEvent, effects: readonly Effect[]): Promise<void> {
    const files = filesOf(effects).filter((file) => isProgram(file.path) && !isAbsolute(file.path));
    if (event.kind === 'prompt') {
      this.moving = [...this.moving.filter((each) => each !== id), ...(ASKS_TO_MOVE.test(event.text.slice(0, 2000)) ? [id] : [])].slice(-MAX_CALLS);
      // A small repository is read while the agent thinks. A large one waits until a function is written.
      if (!this.catalogs.has(worktree)) await this.queue(worktree, (catalog, pace) => catalog.refresh(pace, FEW_FILES));
    } else if (event.kind === 'after-tool') {
      this.catalogs.get(worktree)?.catalog.touch(files.map((file) => file.path));
    } else if (event.kind === 'before-tool' && files.length > 0 && this.calls.filter(({ remarks }) => !remarks).length < MAX_CALLS) {
      const call: Call = { session: id, id: event.call, subagent: event.subagent, ended: false };
      this.calls = [...this.calls, call].slice(-2 * MAX_CALLS);
      await this.examine(worktree, call, files).finally(() => (call.remarks ??= []));
    }
  }

  /** What is already known is asked first, as that answer can be ready before the tool has finished. */
  private async examine(worktree: string, call: Call, files: FileEffect[]): Promise<void> {
    const writing = await writingOf(files, new Pace(this.closing.signal));
    if (writing.written.length === 0) return;
    await this.queue(worktree, async (catalog, pace) => {
      let twins = await twinsOf(writing, catalog, pace);
      if (twins.length === 0) {
        await catalog.refresh(pace);
        twins = await twinsOf(writing, catalog, pace);
      }
      call.remarks = twins.map(remarkOn);
    });
  }

  /** One piece of work at a time in each worktree. */
  private queue(worktree: string, work: (catalog: Catalog, pace: Pace) => Promise<void>): Promise<void> {
    const { catalog, inTurn } = this.catalogs.memo(worktree);
    return inTurn(() => work(catalog, new Pace(this.closing.signal)));
  }
}
