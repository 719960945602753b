// Notes that wait in a session for the agent's next step.
import type { Memory } from '../intent/memory';
import { clip } from '../platform/text';

/** Agents cut injected text at about 10,000 characters. */
export const MAX_BYTES = 9000;
const MAX_NOTES = 10;
const MAX_NOTED = 500;

export const fits = (text: string): boolean => Buffer.byteLength(text) < MAX_BYTES;

/** Cut short, if need be, to a length that fits in any script. */
export const fitted = (text: string): string => (fits(text) ? text : clip(text, MAX_BYTES / 3 - 100));

/** The oldest give way. One that no reply could carry would hold up all behind it. */
export function leaveNotes(memory: Memory, session: string, ...more: string[]): void {
  memory.updateSession(session, ({ notes }) => ({ notes: [...notes, ...more.map(fitted)].slice(-MAX_NOTES) }));
}

/** One that still waits is dropped. An agent that has had it gets the `correction`. */
export function withdrawNote(memory: Memory, session: string, note: string, correction: string): void {
  const at = memory.sessions.get(session)?.notes.lastIndexOf(note) ?? -1;
  if (at < 0) leaveNotes(memory, session, correction);
  else memory.updateSession(session, ({ notes }) => ({ notes: notes.toSpliced(at, 1) }));
}

/** Remembers what the agent has had a note about, so that it gets no second one. */
export function markNoted(memory: Memory, session: string, ...marks: string[]): void {
  if (marks.length > 0) memory.updateSession(session, ({ noted }) => ({ noted: [...noted, ...marks].slice(-MAX_NOTED) }));
}
