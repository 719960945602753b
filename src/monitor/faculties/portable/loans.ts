// Who has lent what, and the borrowed anchors and precedents that follow from it.
import { isDeepStrictEqual } from 'node:util';
import { type Anchor, isActive, keyOf } from '../../../intent/anchor';
import { settleBorrowed } from '../../../intent/editing';
import type { Standpoint } from '../../../intent/session';
import { clip, count, digest } from '../../../platform/text';
import type { BorrowedView } from '../../../protocol';
import type { Table } from '../../../store/table';
import { conventionsBannedBy, patternsOf } from '../../../taste/portable/patterns';
import { Lender, lenderName, Lent, pooled, type Prior, type Rule, slotOf, trustOf } from '../../../taste/portable/pool';
import type { Monitor } from '../../monitor';
import { isWaiting } from './projects';

const MAX_LENDERS = 50;

export type Loan = Omit<Lender, 'at'> & { rules: Rule[] };

/** Without the fields that are `undefined`, as the journal would give it back. */
const stored = (value: unknown): unknown => JSON.parse(JSON.stringify(value));
const isSame = (a: unknown, b: unknown): boolean => isDeepStrictEqual(stored(a), stored(b));

export class Loans {
  readonly lenders: Table<Lender>;
  readonly lent: Table<Lent>;
  private prior?: Prior;

  constructor(private readonly monitor: Monitor) {
    this.lenders = monitor.store.table('lenders', Lender, () => '');
    this.lent = monitor.store.table('lent', Lent, ({ lender }) => lender);
  }

  get active(): Lender[] {
    return this.lenders.all().filter(({ removed }) => !removed);
  }

  /** The name that a lender gets, which no other has. */
  nameFor(id: string, wanted: string): string {
    const name = lenderName(wanted);
    return this.active.some((other) => other.id !== id && other.name === name) ? `${name.slice(0, 35)}-${id.slice(0, 4)}` : name;
  }

  holds({ rules, ...lender }: Loan): boolean {
    const known = this.lenders.get(lender.id);
    if (!known || !isSame({ ...lender, at: known.at }, known)) return false;
    const words = (all: readonly Rule[]): string[] => all.map(({ quote, checks }) => JSON.stringify([quote, checks])).sort();
    return isSame(words(rules), words(this.rulesOf(known)));
  }

  /** In place of all that this lender lent before. */
  take({ rules, ...lender }: Loan): void {
    if (this.active.filter(({ id }) => id !== lender.id).length >= MAX_LENDERS) throw new Error(`At most ${MAX_LENDERS} lenders are pooled. Remove one first.`);
    const at = Date.now();
    this.dropRules(lender.id);
    this.lenders.put({ ...lender, at });
    rules.forEach((rule, index) => this.lent.put({ ...rule, id: digest(`${lender.id} ${index}`), lender: lender.id, at }));
  }

  /** A lender whom the user `removed` is not received again. */
  drop(lender: Lender, removed: boolean): void {
    this.dropRules(lender.id);
    if (removed) this.lenders.put({ ...lender, removed, patterns: [], at: Date.now() });
    else this.lenders.delete(lender.id);
  }

  /** After a change to the lenders. */
  pool(): void {
    this.prior = undefined;
    this.settle();
  }

  /** Brings the borrowed anchors and precedents in line with the prior, less what the user's own signals oppose. */
  settle(): void {
    const { memory, precedents } = this.monitor;
    this.prior ??= pooled(this.active, (lender) => this.rulesOf(lender));
    const own = this.prior.anchors.length + this.prior.precedents.length > 0 ? patternsOf(precedents.all()) : [];
    const kept = new Set(own.filter(({ good, bad }) => good > bad).map(({ convention }) => convention));
    const ended = memory.all().filter((anchor) => anchor.status === 'superseded' && (anchor.borrowed ?? (anchor.forgotten && anchor.scope !== 'session')));
    const declined = new Set(ended.map((anchor) => slotOf(anchor.scope === 'global' ? { ...anchor, project: undefined } : anchor)));
    const bans = ({ checks }: Anchor): string[] => checks.flatMap(conventionsBannedBy);
    const isOpposed = (anchor: Anchor): boolean =>
      declined.has(slotOf(anchor)) || declined.has(`undefined ${keyOf(anchor)}`) || bans(anchor).some((convention) => kept.has(convention));
    this.follow(this.prior.anchors.filter((anchor) => !isOpposed(anchor)));

    const spoken = new Set([...own.map(({ convention }) => convention), ...ended.filter(({ scope }) => scope === 'global').flatMap(bans)]);
    const wanted = new Map(this.prior.precedents.filter(({ taken }) => !spoken.has(taken)).map((precedent) => [precedent.id, precedent]));
    for (const { id, origin } of precedents.of('')) if (origin === 'borrowed' && !wanted.has(id)) precedents.delete(id);
    for (const precedent of wanted.values()) if (!isSame(precedents.get(precedent.id) ?? null, precedent)) precedents.put(precedent);
  }

  get view(): BorrowedView {
    return {
      lenders: this.active.map(({ name, received = false, record }) => ({ name, received, ...record, trust: trustOf(record) })),
      anchors: this.monitor.memory.borrowed().filter(isActive)
        .map(({ id, quote, project, borrowed }) => ({ id, quote, project, lenders: borrowed?.lenders ?? [], weight: borrowed?.weight ?? 0 }))
        .sort((a, b) => b.weight - a.weight),
    };
  }

  /** Confirms or removes one anchor, or all of one lender's. */
  answer(standpoint: Standpoint, name: string, op: 'confirm' | 'remove'): string {
    const { memory } = this.monitor;
    const lender = this.active.find((each) => each.name === name);
    const anchors = memory.borrowed().filter((anchor) => isActive(anchor) && (lender ? anchor.borrowed?.lenders.includes(name) : anchor.id === name));
    if (!lender && anchors.length === 0) throw new Error(`There is no lender or borrowed anchor ${clip(name, 40)}. "codedouble borrowed" lists them.`);
    if (lender && op === 'remove') {
      this.drop(lender, true);
      this.pool();
      return `Removed ${name}, and all that only they had lent.`;
    }
    const here = anchors.filter(({ project = '' }) => !isWaiting(project));
    const settled = op === 'remove' ? anchors : here;
    const done = memory.undoable(standpoint, (label) => label, () => {
      const said = settled.map((anchor) => settleBorrowed(memory, standpoint, anchor, { op, id: anchor.id }));
      return lender ? `Adopted ${count(said.length, 'rule')} of ${name}'s.` : said[0] ?? 'That rule is for a project that is not known here yet.';
    });
    this.settle();
    return done;
  }

  /** An import may have left some of an earlier loan. */
  private rulesOf({ id, at }: Lender): Lent[] {
    return this.lent.of(id).filter((rule) => rule.at === at);
  }

  private dropRules(lender: string): void {
    for (const { id } of this.lent.of(lender)) this.lent.delete(id);
  }

  /** An anchor that stays keeps its id. */
  private follow(anchors: readonly Anchor[]): void {
    const { memory } = this.monitor;
    const wanted = new Map(anchors.map((anchor) => [slotOf(anchor), anchor]));
    for (const held of memory.borrowed().filter(({ status }) => status === 'borrowed')) {
      const { statement, quote, sentence, borrowed } = wanted.get(slotOf(held)) ?? {};
      if (!wanted.delete(slotOf(held))) memory.delete(held.id);
      else if (!isSame([held.statement, held.borrowed], [statement, borrowed])) memory.update(held, { statement, quote, sentence, borrowed });
    }
    for (const anchor of wanted.values()) memory.add(anchor);
  }
}
