// A git diff, as the whole text of each file before and after.
import fs from 'node:fs';
import path from 'node:path';
import { decode, MAX_FILE_BYTES, readText } from '../platform/files';
import type { Git } from '../platform/git';
import type { FileChange } from '../protocol';

/** A batch holds up the monitor's hooks, and JSON can make it six times larger. */
const BATCH_BYTES = 2 * MAX_FILE_BYTES;
const BATCH_FILES = 500;

/** A file's content: a blob, or else what is on disk. It has no size when it is not to be read: a link, a submodule, a huge file. */
interface Side {
  blob?: string;
  size?: number;
}

/** A side that does not exist is `null`. */
interface Entry {
  path: string;
  movedFrom?: string;
  before: Side | null;
  after: Side | null;
}

function onDisk(git: Git, name: string): Side {
  const stat = fs.lstatSync(path.join(git.folder, name), { throwIfNoEntry: false });
  return { size: stat?.isFile() ? stat.size : undefined };
}

/** The raw format is described in git-diff(1). */
async function tracked(git: Git, revisions: readonly string[]): Promise<Entry[]> {
  const fields = await git.fields(['diff', '--raw', '-z', '--no-abbrev', '--find-renames', '--diff-filter=u', '--ignore-submodules=dirty', ...revisions, '--']);
  const records = [];
  for (let at = 0; at < fields.length;) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = fields[at++]?.split(' ') ?? [];
    if (oldMode.startsWith('::')) throw new Error('The range names more than two commits. For a merge, give COMMIT^..COMMIT.');
    const movedFrom = status.startsWith('R') ? fields[at++] : undefined;
    records.push({ oldMode: oldMode.slice(1), newMode, oldId, newId, movedFrom, name: fields[at++] ?? '' });
  }
  const isFile = (mode: string): boolean => mode.startsWith('100');
  const sizes = await git.sizes(records.flatMap(({ oldMode, newMode, oldId, newId }) =>
    [isFile(oldMode) ? oldId : '', isFile(newMode) ? newId : ''].filter((id) => /[^0]/.test(id))));
  return records.map(({ oldMode, newMode, oldId, newId, movedFrom, name }) => {
    const side = (mode: string, blob: string): Side | null => (Number(mode) === 0 ? null : { blob, size: sizes.get(blob) });
    const after = isFile(newMode) && !sizes.has(newId) ? onDisk(git, name) : side(newMode, newId);
    return { path: name, movedFrom, before: side(oldMode, oldId), after };
  });
}

/** Before the first commit, that is the empty tree. Git takes /dev/null for an empty file on Windows too. */
const lastCommitted = async (git: Git): Promise<string> =>
  ((await git.sizes(['HEAD'])).size > 0 ? 'HEAD' : (await git.text(['hash-object', '-t', 'tree', '--no-filters', '/dev/null'])).trim());

/** What `git diff` would list. With no range and nothing `staged`: all that is not yet committed, untracked files too. */
export async function entriesOf(git: Git, range: string | undefined, staged = false): Promise<Entry[]> {
  if (range?.startsWith('-')) throw new Error(`"${range}" is not a revision or a range.`);
  const revisions = [...(staged ? ['--cached'] : []), ...(range === undefined ? [] : [range])];
  if (revisions.length > 0) return tracked(git, revisions);
  const [changed, untracked] = await Promise.all([
    lastCommitted(git).then((base) => tracked(git, [base])),
    git.fields(['ls-files', '-z', '--others', '--exclude-standard']),
  ]);
  const entries = new Map(changed.map((entry) => [entry.path, entry]));
  for (const listed of untracked) {
    // A repository inside this one is listed as a folder. A file that only left the index was there before.
    const name = listed.replace(/\/$/, '');
    entries.set(name, { path: name, before: entries.get(name)?.before ?? null, after: onDisk(git, name) });
  }
  return [...entries.values()];
}

const isReadable = (side: Side | null): boolean => side === null || (side.size ?? Infinity) <= MAX_FILE_BYTES;
const sidesToRead = ({ before, after }: Entry): Side[] => ([before, after].every(isReadable) ? [before ?? [], after ?? []].flat() : []);

/** Git sees no rename when the new name is untracked. */
function withMoves(changes: FileChange[]): FileChange[] {
  const deleted = new Map(changes.flatMap((change) => (change.before && change.after === null ? [[change.before, change]] : [])));
  const paired = changes.map((change) => {
    const origin = change.before === null ? deleted.get(change.after ?? '') : undefined;
    return origin && deleted.delete(origin.before ?? '') ? { ...change, before: origin.before, movedFrom: origin.path } : change;
  });
  const origins = new Set(paired.map(({ movedFrom }) => movedFrom));
  return paired.filter((change) => change.after !== null || !origins.has(change.path));
}

async function read(git: Git, entries: readonly Entry[]): Promise<FileChange[]> {
  const blobs = await git.blobs(entries.flatMap(sidesToRead).flatMap(({ blob }) => blob ?? []));
  return withMoves(entries.map((entry) => {
    const textOf = (side: Side | null): string | null | undefined => {
      if (side === null || sidesToRead(entry).length === 0) return side && undefined;
      const text = side.blob ? decode(blobs.get(side.blob) ?? Buffer.alloc(0)) : readText(path.join(git.folder, entry.path));
      // A checkout may have other line ends than its blobs.
      return text?.includes('\0') ? undefined : text?.replaceAll('\r\n', '\n');
    };
    return { ...entry, before: textOf(entry.before), after: textOf(entry.after) };
  }));
}

/** Each batch is read only when it is asked for. */
export async function* batchesOf(git: Git, entries: readonly Entry[]): AsyncGenerator<FileChange[]> {
  let batch: Entry[] = [];
  let bytes = 0;
  for (const entry of entries) {
    const size = sidesToRead(entry).reduce((sum, side) => sum + (side.size ?? 0), 0);
    if (bytes + size > BATCH_BYTES || batch.length === BATCH_FILES) {
      yield read(git, batch);
      [batch, bytes] = [[], 0];
    }
    batch.push(entry);
    bytes += size;
  }
  if (batch.length > 0) yield read(git, batch);
}
