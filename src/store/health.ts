// What the store's files show, with or without a monitor.
import type { Home } from '../platform/home';
import { count } from '../platform/text';
import { copiesIn } from './files';

const SHOWN_MS = 30 * 60_000;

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
