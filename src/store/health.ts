// What the store's files show, with or without a monitor.
import fs from 'node:fs';
import path from 'node:path';
import { statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { count } from '../platform/text';
import { isSegment } from './event-log';
import { copiesIn, journalFolder, recordsFile, savedDatabases } from './files';

const SHOWN_MS = 30 * 60_000;
/** Nothing mends a loss, and the user may not look for days. */
const LOSS_SHOWN_MS = 7 * 24 * 3600_000;

export const LOST = 'The journal and the database were both missing, so all rules that were remembered before are lost.';

/** The new journal will look like any other, so a marker keeps the fact. */
export const lossMarker = (home: Home): string => path.join(journalFolder(home), 'lost');

/** Events are logged only after their session's record, so they show that there were records. */
export function isLost(home: Home): boolean {
  const folder = journalFolder(home);
  return !statOf(recordsFile(home))?.size && savedDatabases(home).length === 0 && statOf(folder) !== undefined && fs.readdirSync(folder).some(isSegment);
}

export function lossIn(home: Home): string[] {
  const marker = statOf(lossMarker(home));
  return marker && Math.abs(Date.now() - marker.mtimeMs) < LOSS_SHOWN_MS ? [LOST] : [];
}

function tell(copies: string[]): string {
  const databases = copies.filter((file) => /\.db\.damaged-\d+$/.test(file)).length;
  if (databases === copies.length) return 'The database was damaged, and is rebuilt from the journal.';
  if (databases === 0) return 'Lines of the journal were damaged. What the database had saved of them is taken back.';
  return 'The journal and the database were both damaged. What the damaged lines held may be lost, so look over "codedouble anchors".';
}

/** One line for the files that were lately set aside. */
export function damageIn(home: Home): string[] {
  const copies = copiesIn(home).filter(({ damagedAt }) => damagedAt && Math.abs(Date.now() - damagedAt) < SHOWN_MS).map(({ file }) => file);
  const more = copies.length > 3 ? ` and ${count(copies.length - 3, 'other')}` : '';
  return copies.length > 0 ? [`${tell(copies)} Set aside: ${copies.slice(0, 3).join(', ')}${more}`] : [];
}
