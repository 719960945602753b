// What an event may hold. Each limit is far above what a model writes in one call, and past it the event goes through unchecked.
import * as z from 'zod';
import type { Action } from '../gate/action';

const LIMITS = {
  'characters in an id or a path': 4096,
  'characters in an edit or a patch': 4_000_000,
  'edits in one call': 200,
  'files in a patch': 2000,
  'answers at once': 50,
};

export function limit(what: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[what]) throw new Error(`it has more than ${LIMITS[what].toLocaleString('en')} ${what}`);
}

export const Name = z.string().transform((name) => (limit('characters in an id or a path', name.length), name));

/** Counted before they are read, as each wrong one would cost an error. */
export const Edits = z.array(z.unknown()).transform((edits) => (limit('edits in one call', edits.length), edits));

export const limitEdits = (edits: readonly { old: string; new: string }[]): void =>
  limit('characters in an edit or a patch', edits.reduce((sum, edit) => sum + edit.old.length + edit.new.length, 0));

/** A whole file has no limit of its own, since the gate judges a large one by its path. */
export function limitAction(action: Action): void {
  if (action.kind === 'edit') limitEdits(action.edits);
  if (action.kind !== 'patch') return;
  limit('characters in an edit or a patch', action.text.length);
  limit('files in a patch', action.text.match(/^(?:\*\*\* \w+ File:|\+\+\+ )/gm)?.length ?? 0);
}
