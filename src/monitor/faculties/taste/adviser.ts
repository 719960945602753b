// The hook's side of act or ask: look-ups in what was distilled beforehand, and at most one note an event.
import * as z from 'zod';
import type { Effect } from '../../../gate/effect';
import { filesOf } from '../../../gate/effects/changes';
import type { Session } from '../../../intent/session';
import { digest } from '../../../platform/text';
import type { Store } from '../../../store/store';
import type { Table } from '../../../store/table';
import { foresightNote, habitsNote, misgivingNote, repeatNote } from '../../../taste/advice';
import { costOfDeeds, deedsOf, isWork } from '../../../taste/assumption';
import type { Lessons } from '../../../taste/lessons';
import type { Passed } from './assumptions';

/** Digests of what a session has been told. Unlike an anchor's note, none comes again after a compaction. */
const Told = z.object({ id: z.string(), at: z.number(), keys: z.array(z.string()) });

const MAX_NOTES = 8;
const MAX_HABITS = 5;
const MAX_FILES = 20;
/** Of one action's files, only these are read on the hook's path. */
const MAX_READ = 3;

interface Remark {
  key: string;
  text: string;
  /** It advises the agent to ask the user. */
  asks?: boolean;
}

export function remarksOnRequest(lessons: Lessons, request: string, mayAsk: boolean): Remark[] {
  const { misgiving, answer } = lessons.foresee(request) ?? {};
  const asks = mayAsk && !answer && !misgiving?.confident;
  const habits = [...lessons.misgivings.values()].filter(({ confident, resolvedBy }) => confident && resolvedBy === 'precedent').slice(0, MAX_HABITS);
  return [
    ...(misgiving ? [{ key: `ask ${misgiving.precedent.id}`, text: foresightNote(misgiving, answer, asks), asks }] : []),
    ...(habits.length > 0 ? [{ key: 'habits', text: habitsNote(habits) }] : []),
  ];
}

/** How each of an action's decisions is resolved, and what there is to say of them, the most telling first. */
export function weigh(lessons: Lessons, request: string, effects: readonly Effect[]): { passed: Passed[]; remarks: Remark[] } {
  const deeds = deedsOf(effects);
  const repeats: Remark[] = [];
  const decisions = filesOf(effects).filter(isWork).slice(0, MAX_FILES).map((file, index) => {
    const { path, before, after } = file;
    const read = index < MAX_READ && before !== undefined && after !== undefined && file.moved === undefined;
    const repeated = read ? lessons.repeats.of(path, before, after) : undefined;
    const resolution = lessons.resolve(request, [`file:${path}`, ...(read ? lessons.subjectsIn({ path, before, after }) : [])], path);
    if (repeated) repeats.push({ key: repeated.id, text: repeatNote(repeated, path) });
    return { ...resolution, ...(repeated && { resolvedBy: 'precedent' as const, confident: false, misgiving: undefined }), file, deeds: [] };
  });
  const passed = [...(deeds.length > 0 ? [{ ...lessons.resolve(request, deeds), deeds }] : []), ...decisions];
  const doubts = passed.flatMap(({ misgiving }) => (misgiving
    ? [{ key: misgiving.subject, text: misgivingNote(misgiving, misgiving.subject.startsWith('file:') || costOfDeeds([misgiving.subject]) !== undefined) }]
    : []));
  return { passed, remarks: [...repeats, ...doubts] };
}

export class Teller {
  readonly told: Table<z.infer<typeof Told>>;

  constructor(store: Store) {
    this.told = store.table('tasteTold', Told, () => '');
  }

  /** The first that this session has not heard. */
  pick({ id }: Session, remarks: readonly Remark[]): Remark | undefined {
    const keys = this.told.get(id)?.keys ?? [];
    const remark = keys.length < MAX_NOTES ? remarks.find(({ key }) => !keys.includes(digest(key))) : undefined;
    if (remark) this.told.put({ id, at: Date.now(), keys: [...keys, digest(remark.key)] });
    return remark;
  }
}
