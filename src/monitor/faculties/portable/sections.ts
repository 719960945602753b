// What a double is made of. A new kind of record joins it with one row of `sectionsOf`.
import type * as z from 'zod';
import type { Anchor } from '../../../intent/anchor';
import type { Table } from '../../../store/table';
import { Distill, merging, type Step, travelling } from '../../../taste/portable/distills';
import { Lender, Lent } from '../../../taste/portable/pool';
import { Purged } from '../../../taste/portable/purged';
import { idIn, Precedent } from '../../../taste/precedent';
import { Choice, Evidence } from '../../../taste/profile/items';
import type { Monitor } from '../../monitor';
import type { Portable } from '.';
import { habits, marks, reactions } from './learned';

/** `project` is a path in the store, and a place's id in the file. */
export interface Item {
  id: string;
  project?: string;
}

export interface Section<T extends Item = Item> {
  name: string;
  /** One of them, for the preview. */
  noun: string;
  schema: z.ZodType<T>;
  /** The most that a file may hold. */
  limit: number;
  all(): T[];
  /** When it was learned. A purge after that applies to it. */
  learnedAt(record: T): number;
  merge(records: readonly T[]): Iterable<Step>;
  delete(id: string): void;
}

interface Options<T> {
  limit?: number;
  travels?: (record: T) => boolean;
  /** Of two with one id. By default the later, by `at`. */
  wins?: (theirs: T, ours: T) => boolean;
  /** The id of the same record here, where that may differ. */
  idOf?: (record: T) => string;
}

function row<T extends Item & { at: number }>(name: string, noun: string, schema: z.ZodType<T>, table: Table<T>, options: Options<T> = {}): Section<T> {
  const { limit = 200_000, travels = () => true, wins = (theirs, ours) => theirs.at > ours.at, idOf = ({ id }) => id } = options;
  return {
    name, noun, schema, limit,
    all: () => table.all().filter(travels),
    learnedAt: ({ at }) => at,
    delete: (id) => table.delete(id),
    *merge(records) {
      for (const theirs of records.filter(travels)) {
        const id = idOf(theirs);
        const ours = table.get(id);
        const apply = (): T => table.put({ ...theirs, id, at: Math.min(theirs.at, Date.now()), project: (ours ?? theirs).project });
        if (ours && (!wins(theirs, ours) || theirs.at > Date.now())) yield { outcome: 'known' };
        else yield { outcome: ours ? 'updated' : 'added', apply };
      }
    },
  };
}

const distills = ({ memory }: Monitor): Section<Anchor> => ({
  name: 'distills', noun: 'distill', schema: Distill, limit: 20_000,
  all: () => travelling(memory),
  learnedAt: ({ validFrom }) => validFrom,
  merge: (records) => merging(memory, records),
  delete: (id) => memory.delete(id),
});

const precedents = ({ precedents: table, faculties: { taste } }: Monitor): Section<Precedent> => row('precedents', 'precedent', Precedent, table, {
  // The borrowed ones are made anew from the lenders.
  travels: (each) => each.origin !== 'borrowed' && !taste.marks.isErased(each),
  // A decision keeps its time when a late reaction labels it.
  wins: (theirs, ours) => theirs.at > ours.at || (theirs.at === ours.at && theirs.weight > ours.weight),
  idOf: ({ id, origin, project }) => (origin === 'session' ? id : idIn(project, id)),
});

export const sectionsOf = (portable: Portable, { monitor, purged, loans } = portable): Section[] => [
  row('purged', 'purge', Purged, purged, { limit: 2000 }),
  distills(monitor),
  habits(monitor.faculties.taste.marks),
  precedents(monitor),
  marks(monitor.faculties.taste.marks),
  reactions(portable),
  row('profile', 'profile choice', Choice, monitor.faculties.profile.ledger.choices, { limit: 2000 }),
  row('profileEvidence', 'profile observation', Evidence, monitor.faculties.profile.ledger.evidence, { limit: 500 }),
  row('lenders', 'lender', Lender, loans.lenders, { limit: 200, travels: ({ received, removed }) => !received || removed === true }),
  row('lent', 'borrowed rule', Lent, loans.lent, { limit: 20_000 }),
];
