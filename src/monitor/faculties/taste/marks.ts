import * as z from 'zod';
import type { Store } from '../../../store/store';
import type { Table } from '../../../store/table';

const Mark = z.object({ id: z.string(), kind: z.enum(['erased', 'dismissed', 'confirmed', 'judged']), value: z.string() });
type Mark = z.infer<typeof Mark>;

/** What has been decided about precedents and habits, which are themselves worked out again and again. It holds ids, and no words. */
export class Marks {
  /** It grows with each change. */
  version = 0;
  private readonly table: Table<Mark>;

  constructor(store: Store) {
    this.table = store.table('tasteMarks', Mark, ({ kind }) => kind);
  }

  get(kind: Mark['kind'], id: string): string | undefined {
    return this.table.get(`${kind} ${id}`)?.value;
  }

  has(kind: Mark['kind'], id: string): boolean {
    return this.get(kind, id) !== undefined;
  }

  set(kind: Mark['kind'], id: string, value = ''): void {
    this.table.put({ id: `${kind} ${id}`, kind, value });
    this.version++;
  }
}
