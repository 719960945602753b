// What is kept of purged words: enough to know them again in an older file, and not the words.
import * as z from 'zod';
import { digest } from '../../platform/text';
import { ERASED } from '../../store/scrub';

export const Purged = z.object({
  /** The digest of the words. */
  id: z.string().max(40),
  length: z.int().positive(),
  /** Spares the digest at all but one offset in 251. */
  hint: z.int(),
  /** The anchor that held them. */
  anchor: z.string().max(40),
  /** The rules of other projects that keep them. */
  spared: z.array(z.string().max(40)).optional(),
  at: z.number(),
});
export type Purged = z.infer<typeof Purged>;

const hintAt = (text: string, start: number, length: number): number =>
  (text.charCodeAt(start) * 31 + text.charCodeAt(start + (length >> 1)) * 7 + text.charCodeAt(start + length - 1)) % 251;

export const purgedFrom = (words: string, anchor: string): Purged =>
  ({ id: digest(words), length: words.length, hint: hintAt(words, 0, words.length), anchor, at: Date.now() });

function without(text: string, { id, length, hint }: Purged): string {
  let [kept, done] = ['', 0];
  for (let start = 0; start + length <= text.length; start++) {
    if (start < done || hintAt(text, start, length) !== hint || digest(text.slice(start, start + length)) !== id) continue;
    kept += text.slice(done, start) + ERASED;
    done = start + length;
  }
  return kept + text.slice(done);
}

export const scrubbed = (text: string, purged: readonly Purged[]): string => purged.reduce(without, text);
