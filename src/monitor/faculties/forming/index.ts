// Intent that is still forming: hears it, advises on it, and keeps the list for review. Nothing here blocks.
import * as z from 'zod';
import type { AgentEvent } from '../../../agents/agent';
import { isConcern, keyOf } from '../../../intent/anchor';
import { anchorNamed, edit, named } from '../../../intent/editing';
import { Exchange, hearConcession } from '../../../intent/forming/exchange';
import { handoff } from '../../../intent/forming/handoff';
import { close, openIn } from '../../../intent/forming/records';
import { reviewOf, type Waiting } from '../../../intent/forming/review';
import { holdsPlan, type Utterance } from '../../../intent/hearing';
import { shelve } from '../../../intent/proposals';
import type { Session, Standpoint } from '../../../intent/session';
import { realPath } from '../../../platform/files';
import { offBy } from '../../../platform/settings';
import { clip, digest, oneLine } from '../../../platform/text';
import type { FormingAnswers, FormingStep, FormingView, PastRule, ReviewItem, Where } from '../../../protocol';
import { redact, redactAndClip } from '../../../store/redact';
import type { Table } from '../../../store/table';
import { ASK_FIRST } from '../../../taste/advice';
import { scrubbed } from '../../../taste/portable/purged';
import type { Handled } from '../../logged';
import type { Monitor } from '../../monitor';
import type { Context } from '../../telling';
import { anchorView } from '../../views';
import type { Faculty, Handlers } from '../faculty';
import { adviseOnAction, adviseOnRequest } from './adviser';

const SHOWN = 30;
const MAX_SESSIONS = 200;
/** Hearing a prompt of this length takes about a millisecond. */
const AT_ONCE = 600;

const Seen = z.object({ id: z.string() });

/** Its words are all in anchors, which a purge erases. */
export class Forming implements Faculty {
  readonly handlers: Handlers<keyof FormingAnswers> = {
    formingStep: ({ step, ...where }) => ({ done: this.committed(() => this.take(this.standpoint(where), step)) }),
    review: (where) => reviewOf(this.monitor.memory, this.standpoint(where)).map((each) => this.itemOf(each)),
    handoff: (where) => handoff(this.monitor.memory, this.standpoint(where)),
    previewImport: ({ findings, ...where }) => this.unseen(this.standpoint(where), findings).map(({ key }) => key),
    keepImported: ({ findings, ...where }) => ({ added: this.committed(() => this.shelveAll(this.standpoint(where), findings)) }),
  };

  /** Digests of what has been imported, so that whatever became of it, it does not come again. */
  private readonly imported: Table<z.infer<typeof Seen>>;
  /** For the latest sessions, the turn in which taste advised to ask. */
  private readonly tasteAsked = new Map<string, number>();

  constructor(private readonly monitor: Monitor) {
    this.imported = monitor.store.table('imported', Seen, () => '');
  }

  note({ session: before, shadow }: Context, event: AgentEvent, { effects = [] }: Handled): string | undefined {
    const { memory } = this.monitor;
    const session = memory.sessions.get(before.id) ?? before;
    const silent = shadow || event.subagent || this.tasteAsked.get(session.id) === session.turn;
    if (event.kind === 'before-tool') return silent ? undefined : adviseOnAction(memory, session, effects);
    if (event.kind === 'stop') hearConcession(memory, session, event.message);
    if (event.kind === 'answers') for (const { question, answer } of event.answers) this.hear(session, { kind: 'answer', text: answer, question: redact(question) }, true);
    // A prompt that is delivered again has not moved the turn on.
    if (event.kind !== 'prompt' || session.turn === before.turn) return undefined;
    return event.text.length > AT_ONCE ? undefined : this.hear(session, { kind: 'prompt', text: event.text, question: before.agentMessage }, shadow);
  }

  /** A long prompt is heard after the reply, and its advice goes with the agent's first step. */
  observe({ session: before, shadow }: Context, event: AgentEvent): void {
    const { memory } = this.monitor;
    const session = memory.sessions.get(before.id);
    if (event.kind !== 'prompt' || event.text.length <= AT_ONCE || !session || session.turn === before.turn) return;
    const advice = this.hear(session, { kind: 'prompt', text: event.text, question: before.agentMessage }, shadow);
    if (advice) memory.updateSession(session.id, ({ notes }) => ({ notes: [...notes, advice] }));
    this.monitor.commit();
  }

  /** A turn gets one advice to ask. After ours, taste's warning goes without its own. After taste's, an unknown waits for a later turn. */
  askingOnce(id: string, told: string): string {
    const { memory } = this.monitor;
    const session = told.includes(ASK_FIRST) ? memory.sessions.get(id) : undefined;
    if (!session) return told;
    const isAdvised = openIn(memory, session.project).some(({ advised }) => advised?.session === id && advised.turn === session.turn);
    if (isAdvised) return told.replaceAll(` ${ASK_FIRST}`, '');
    for (const old of [...this.tasteAsked.set(id, session.turn).keys()].slice(0, -MAX_SESSIONS)) this.tasteAsked.delete(old);
    return told;
  }

  view(standpoint: Standpoint): FormingView {
    const all = reviewOf(this.monitor.memory, standpoint);
    return { review: all.slice(0, SHOWN).map((each) => this.itemOf(each)), waiting: all.length };
  }

  private hear(session: Session, utterance: Utterance, silent: boolean): string | undefined {
    if (holdsPlan(utterance)) return undefined;
    const { memory } = this.monitor;
    const exchange = new Exchange(memory, session, utterance);
    const voiced = memory.undoable(session, () => `What was read from "${clip(oneLine(redactAndClip(utterance.text, 200)), 60)}".`, () => exchange.hear(), true);
    return silent ? undefined : adviseOnRequest(memory, session, exchange, voiced);
  }

  private standpoint(where: Where): Standpoint {
    if (offBy(this.monitor.home, realPath(where.folder))) throw new Error('CodeDouble is switched off in this folder.');
    return this.monitor.standpoint(where);
  }

  private committed<T>(work: () => T): T {
    try {
      return work();
    } finally {
      this.monitor.commit();
    }
  }

  private itemOf({ anchor, why, rival }: Waiting): ReviewItem {
    return { why, anchor: anchorView(this.monitor, anchor), rival: rival && anchorView(this.monitor, rival) };
  }

  private take(standpoint: Standpoint, step: FormingStep): string {
    const { memory } = this.monitor;
    const anchor = anchorNamed(memory, standpoint, step.id);
    if (anchor.status === 'superseded') throw new Error(`${named(anchor)} has ended already.`);
    if (step.op === 'answer') {
      if (!isConcern(anchor)) throw new Error(`${named(anchor)} is no unknown or disagreement. Keep or drop it.`);
      // With no session under way, nobody would hear of an answer that was a session's.
      const lasts = !standpoint.id || standpoint.ended;
      return memory.undoable(standpoint, (done) => done, () => {
        const answer = close(memory, standpoint, anchor, { text: step.text, source: { kind: 'editor', at: Date.now() }, lasts });
        return `Answered ${named(anchor)} (${answer.id}, this ${answer.scope}).`;
      });
    }
    const pair = reviewOf(memory, standpoint).find((each) => each.rival && [each.anchor.id, each.rival.id].includes(anchor.id));
    const loser = step.op === 'drop' ? anchor : pair && (pair.anchor.id === anchor.id ? pair.rival : pair.anchor);
    return edit(memory, standpoint, loser ? { op: 'remove', id: loser.id } : { op: 'confirm', id: anchor.id });
  }

  /** Not what is known here, was ended or purged here, or was imported before. */
  private unseen(standpoint: Standpoint, findings: readonly PastRule[]): PastRule[] {
    const { memory, faculties } = this.monitor;
    const known = new Set([...memory.distills(standpoint.project), ...memory.fromFiles(standpoint)].map(keyOf));
    const purged = faculties.portable.purged.all();
    return findings.filter(({ key, statement }) => !known.has(key) && !this.imported.get(digest(`${standpoint.project} ${key}`))
      && scrubbed(statement, purged) === statement && known.add(key));
  }

  private shelveAll(standpoint: Standpoint, findings: readonly PastRule[]): number {
    const fresh = this.unseen(standpoint, findings);
    for (const finding of fresh) {
      shelve(this.monitor.memory, standpoint.project, finding);
      this.imported.put({ id: digest(`${standpoint.project} ${finding.key}`) });
    }
    return fresh.length;
  }
}
