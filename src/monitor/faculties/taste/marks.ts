import * as z from 'zod';
import { digest } from '../../../platform/text';
import type { Store } from '../../../store/store';
import type { Table } from '../../../store/table';
import { idIn, keyOf, type Precedent } from '../../../taste/precedent';

export const OnPrecedent = z.object({
  id: z.string(),
  kind: z.enum(['erased', 'judged']),
  /** The precedent's, in any clone. */
  key: z.string(),
  /** When it was erased, or the judge's verdict. */
  value: z.string(),
});
export type OnPrecedent = z.infer<typeof OnPrecedent>;

export const OnHabit = z.object({
  id: z.string(),
  kind: z.enum(['dismissed', 'confirmed']),
  /** Absent for all projects. */
  project: z.string().optional(),
  convention: z.string(),
  /** What confirming it made. */
  anchor: z.string().optional(),
});
export type OnHabit = z.infer<typeof OnHabit>;

/** It stays the same as a habit narrows, so that a dismissal holds. */
export const habitId = (convention: string, project = ''): string => `h${digest(`${project}\0${convention}`).slice(0, 7)}`;

/** What has been decided about precedents and habits, which are themselves worked out again and again. It holds none of the user's words. */
export class Marks {
  /** It grows with each change. */
  version = 0;
  private readonly precedentMarks: Table<OnPrecedent>;
  private readonly habitMarks: Table<OnHabit>;

  constructor(store: Store, private readonly precedents: Table<Precedent>) {
    this.precedentMarks = store.table('precedentMarks', OnPrecedent, () => '');
    this.habitMarks = store.table('habitMarks', OnHabit, () => '');
  }

  get onPrecedents(): OnPrecedent[] {
    return this.precedentMarks.all();
  }

  get onHabits(): OnHabit[] {
    return this.habitMarks.all();
  }

  onPrecedent(kind: OnPrecedent['kind'], id: string): string | undefined {
    return this.precedentMarks.get(`${kind} ${keyOf(id)}`)?.value;
  }

  onHabit(kind: OnHabit['kind'], convention: string, project?: string): OnHabit | undefined {
    return this.habitMarks.get(`${kind} ${habitId(convention, project)}`);
  }

  /** A situation that the user answers again is a new precedent under the old id. */
  isErased({ id, origin, at }: Precedent): boolean {
    const erasedAt = this.onPrecedent('erased', id);
    return erasedAt !== undefined && (origin !== 'bootstrap' || at <= Number(erasedAt));
  }

  /** An erased precedent goes from every clone. */
  markPrecedent(kind: OnPrecedent['kind'], id: string, value: string): void {
    const { precedents } = this;
    const key = keyOf(id);
    this.precedentMarks.put({ id: `${kind} ${key}`, kind, key, value });
    const copies = [key, ...precedents.owners().map((project) => idIn(project, key))].flatMap((each) => precedents.get(each) ?? []);
    for (const copy of copies) if (this.isErased(copy)) precedents.delete(copy.id);
    this.version++;
  }

  markHabit(mark: Omit<OnHabit, 'id'>): void {
    this.habitMarks.put({ ...mark, id: `${mark.kind} ${habitId(mark.convention, mark.project)}` });
    this.version++;
  }

  delete(id: string): void {
    this.precedentMarks.delete(id);
    this.habitMarks.delete(id);
    this.version++;
  }
}
