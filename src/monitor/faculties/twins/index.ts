// The code monitor: tells an agent that it has written a function which the repository already has.
import { setMaxListeners } from 'node:events';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import type { AgentEvent } from '../../../agents/agent';
import type { Effect, FileEffect } from '../../../gate/effect';
import { filesOf } from '../../../gate/effects/changes';
import { isAbsolute } from '../../../gate/globs';
import { messageOf } from '../../../platform/files';
import { liesOff, offBy } from '../../../platform/settings';
import { Catalog, FEW_FILES } from '../../../taste/twins/catalog';
import { isProgram } from '../../../taste/twins/functions';
import { Pace } from '../../../taste/twins/pace';
import { twinsOf, writingOf } from '../../../taste/twins/search';
import type { Context, Handled } from '../../events/context';
import type { Monitor } from '../../monitor';
import { markNoted } from '../../notes';
import type { Faculty } from '../faculty';
import { type Remark, remarkOn, stands } from './remarks';

const MAX_WORKTREES = 3;
const MAX_SESSIONS = 64;
const MAX_CALLS = 30;
const MAX_TOLD = 3;
const MOVES = String.raw`move|extract|split|relocate|migrate|port|copy|duplicate|(?:break|pull) (?:\w+ ){0,3}(?:up|out)|reorgani[sz]e|restructure`;
/** "Don't duplicate code" asks for the opposite. */
const ASKS_TO_MOVE = new RegExp(String.raw`(?<!(?:n['’]t|\b(?:no|not|never|avoid|without)) (?:\w+ )?)\b(?:${MOVES})\b`, 'i');

/** A tool call that wrote code. Its remarks wait here, not in the session's notes, so that one which has ceased to be true is never told. */
interface Call {
  session: string;
  id: string;
  subagent?: string;
  ended: boolean;
  remarks?: Remark[];
}

type Step = Extract<AgentEvent, { kind: 'prompt' | 'before-tool' | 'after-tool' }>;

/** Takes from a call the remarks whose time has come. `files` are those that the step changes, and `moving` says that the user asked for a move. */
function takeDue(call: Call, step: Step, files: readonly FileEffect[], moving: boolean): Remark[] {
  const own = step.kind !== 'prompt' && step.call === call.id;
  call.ended ||= step.kind === 'prompt' || (own && step.kind === 'after-tool');
  if (!call.ended || !call.remarks) return [];
  const mayMove = step.kind !== 'prompt' && (own || files.length > 0 || moving);
  const waits = ({ copied, places }: Remark): boolean =>
    (copied && mayMove) || (step.kind === 'before-tool' && places.some((place) => files.some((file) => file.path === place.path)));
  const due = call.remarks.filter((remark) => !waits(remark));
  call.remarks = call.remarks.filter(waits);
  return due;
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
  /** Whether each session's latest prompt asked for code to be moved. */
  private readonly moving = new LRUCache<string, boolean>({ max: MAX_SESSIONS });

  constructor(private readonly monitor: Monitor) {
    // Each piece of work that is under way listens to it.
    setMaxListeners(0, this.closing.signal);
  }

  note({ session, shadow }: Context, event: AgentEvent, { effects = [] }: Handled): string | undefined {
    if (shadow || (event.kind !== 'prompt' && event.kind !== 'before-tool' && event.kind !== 'after-tool')) return undefined;
    const calls = this.calls.filter((call) => call.session === session.id && (!event.subagent || event.subagent === call.subagent));
    const due = calls.flatMap((call) => takeDue(call, event, filesOf(effects), this.moving.get(session.id) === true));
    this.calls = this.calls.filter(({ remarks }) => remarks?.length !== 0);
    const told = [...new Map(due.map((remark) => [remark.id, remark])).values()]
      .filter(({ id }) => !session.noted.includes(id)).slice(0, MAX_TOLD).filter((remark) => stands(remark, session.worktree));
    markNoted(this.monitor.memory, session.id, ...told.map(({ id }) => id));
    return told.map(({ text }) => text).join('\n') || undefined;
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
      this.moving.set(id, ASKS_TO_MOVE.test(event.text.slice(0, 2000)));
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
    const writing = await writingOf(files.filter(({ file }) => !liesOff(file, this.monitor.home)), new Pace(this.closing.signal));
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
