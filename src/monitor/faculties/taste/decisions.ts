// What taste puts before the user, and what they decide: habits to confirm or dismiss, flags to clear, precedents to erase.
import { isDeepStrictEqual } from 'node:util';
import { isEnforced } from '../../../intent/anchor';
import { named } from '../../../intent/editing';
import type { Standpoint } from '../../../intent/session';
import { clip } from '../../../platform/text';
import type { TasteStep, TasteView } from '../../../protocol';
import { RETENTION_MS } from '../../../store/clock';
import { statementOf } from '../../../taste/advice';
import { partsOf, wordsOf } from '../../../taste/conventions';
import { checkOf } from '../../../taste/signature';
import type { Monitor } from '../../monitor';
import type { Assumptions } from './assumptions';
import type { Knowledge, Known, Proposal } from './knowledge';
import type { Marks } from './marks';
import { habitView, precedentView } from './views';

const SHOWN = { precedents: 30, flags: 20 };

export class Decisions {
  constructor(
    private readonly monitor: Monitor,
    private readonly knowledge: Knowledge,
    private readonly marks: Marks,
    private readonly flags: Assumptions['flags'],
  ) {}

  view(project: string, known: Known, all = false): TasteView {
    const { listed, proof } = known;
    return {
      proposals: this.proposals(project, known).map(habitView),
      flagged: this.flags.of(project).filter(({ cleared, at }) => !cleared && Date.now() - at < RETENTION_MS).slice(-SHOWN.flags).reverse(),
      precedents: (all ? listed : listed.slice(0, SHOWN.precedents)).map(precedentView),
      total: listed.length,
      proof,
    };
  }

  take(standpoint: Standpoint, known: Known, { op, id }: TasteStep): string {
    const { monitor: { precedents }, flags, marks } = this;
    const found = <T>(thing: T | undefined, what: string): T => {
      if (!thing) throw new Error(`There is no ${what} ${clip(id, 40)} here.`);
      return thing;
    };
    if (op === 'clear') {
      flags.put({ ...found(flags.get(id), 'flag'), cleared: true });
      return 'Marked as reviewed.';
    }
    if (op === 'erase') {
      marks.markPrecedent('erased', found(precedents.get(id), 'precedent').id, String(Date.now()));
      return 'Erased the precedent. It is not learned again.';
    }
    const habit = found(this.proposals(standpoint.project, known).find((each) => each.id === id), 'proposed habit');
    if (op === 'confirm') return this.confirm(standpoint, habit);
    marks.markHabit({ kind: 'dismissed', convention: habit.convention, project: habit.project });
    return `Dismissed "${statementOf(habit)}" It is not proposed again.`;
  }

  /** One that an enforced anchor already covers needs no proposing. */
  private proposals(project: string, { habits }: Known): Proposal[] {
    const firm = habits.filter((habit) => habit.firm && !this.knowledge.isSettled(habit.convention, project));
    const anchors = firm.length > 0 ? this.monitor.memory.inForce({ project, worktree: project }, []) : [];
    const enforced = anchors.filter((each) => isEnforced(each) && !each.within).flatMap(({ checks }) => checks);
    return firm.filter(({ convention }) => !enforced.some((check) => isDeepStrictEqual(check, checkOf(convention))));
  }

  private confirm(standpoint: Standpoint, habit: Proposal): string {
    const { memory } = this.monitor;
    const { project, convention, scope, except } = habit;
    const [quote, check] = [statementOf(habit), checkOf(convention)];
    return memory.undoable(standpoint, (done) => done, () => {
      const anchor = memory.add({
        role: 'constraint', quote, scope, status: 'confirmed', lifetime: 'always', source: { kind: 'editor', at: Date.now() }, project: standpoint.project,
        checks: check ? [check] : [], topics: wordsOf(partsOf(convention)[1]), exceptions: except.length > 0 ? [{ quote, paths: except }] : [],
      });
      this.marks.markHabit({ kind: 'confirmed', convention, project, anchor: anchor.id });
      return `Confirmed ${named(anchor)} (${anchor.id}, ${scope === 'global' ? 'all projects' : 'this project'}, ${check ? 'enforced' : 'steers'}).`;
    });
  }
}
