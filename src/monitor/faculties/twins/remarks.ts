import path from 'node:path';
import { readText } from '../../../platform/files';
import { clip, digest, oneLine } from '../../../platform/text';
import { type Routine, textOf } from '../../../taste/twins/functions';
import type { Twin } from '../../../taste/twins/search';

interface Place {
  path: string;
  text: string;
}

/** What there is to say of one function that was written twice. */
export interface Remark {
  id: string;
  text: string;
  places: [written: Place, known: Place];
  /** The same name and body may be the first half of a move. */
  copied: boolean;
}

const placeOf = (routine: Routine): Place => ({ path: routine.source.path, text: oneLine(textOf(routine)) });
const named = ({ name, source }: Routine): string => `\`${clip(name, 80)}\` in ${clip(oneLine(source.path), 200)}`;

export function remarkOn({ written, known, likeness }: Twin): Remark {
  const relation = likeness === 'body' ? 'has the same body as' : 'has the name and shape of';
  return {
    id: `twin:${digest(`${named(written)} ${named(known)}`)}`,
    text: `CodeDouble note: ${named(written)} ${relation} ${named(known)}:${known.source.placeOf(known.start).line}, `
      + 'which this repository already has. Use that one if it serves. Nothing was blocked.',
    places: [placeOf(written), placeOf(known)],
    copied: likeness === 'body' && written.name === known.name,
  };
}

/** Both functions are still on the disk. */
export const stands = ({ places }: Remark, worktree: string): boolean =>
  places.every((place) => oneLine(readText(path.join(worktree, place.path)) ?? '').includes(place.text));
