// A file's records, checked as they arrive and held until the whole file is known to be sound.
import type * as z from 'zod';
import { causeOf } from '../../../platform/json';
import { refused } from '../../../taste/portable/format';
import { OverrideRecord, Pattern } from '../../../taste/portable/patterns';
import { Place } from '../../../taste/portable/places';
import type { Item, Section } from './sections';

type Shape = { name: string; schema: z.ZodType; limit: number };

const FIXED: Shape[] = [
  { name: 'projects', schema: Place, limit: 2000 },
  { name: 'record', schema: OverrideRecord, limit: 1 },
  { name: 'patterns', schema: Pattern, limit: 1000 },
];
/** As JSON. Redacting a longer one would hold up hooks. */
const MAX_RECORD = 100_000;

export class Staged {
  parts = 0;
  /** Sections that a later release wrote. */
  readonly unknown = new Set<string>();
  private readonly records = new Map<string, unknown[]>();
  private readonly ids = new Set<string>();

  constructor(readonly file: string, private readonly sections: readonly Section[]) {}

  add(name: string, records: readonly unknown[]): void {
    this.parts++;
    const shape = [...FIXED, ...this.sections].find((each) => each.name === name);
    if (!shape) return void this.unknown.add(name);
    const held = this.of<unknown>(name);
    if (held.length + records.length > shape.limit) throw refused(this.file, `holds more than the ${shape.limit} ${name} that a file may`);
    for (const record of records) {
      const damaged = (cause: string): Error => refused(this.file, `is damaged at record ${held.length + 1} of ${name}: ${cause}`);
      if (JSON.stringify(record).length > MAX_RECORD) throw damaged(`it is longer than ${MAX_RECORD} characters`);
      const { data, error } = shape.schema.safeParse(record);
      if (error) throw damaged(causeOf(error));
      const { id, project } = data as Partial<Item>;
      if (project && !this.ids.has(`projects ${project}`)) throw damaged('the file does not list its project');
      if (id !== undefined && this.ids.has(`${name} ${id}`)) throw damaged('an earlier record has the same id');
      this.ids.add(`${name} ${id}`);
      held.push(data);
    }
    this.records.set(name, held);
  }

  /** `T` is the type of that section's schema. */
  of<T = Item>(name: string): T[] {
    return (this.records.get(name) ?? []) as T[];
  }
}
