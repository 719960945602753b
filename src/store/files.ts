// The names of the store's files, and of the copies beside them.
import fs from 'node:fs';
import path from 'node:path';
import { statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { storeFolder } from '../platform/settings';

const DATABASE = 'codedouble.db';
const COPY = /^(?:codedouble\.db|records\.jsonl|events-\d+\.jsonl)\.(damaged-)?(\d+)$/;

export const journalFolder = (home: Home): string => home.at('journal');
export const recordsFile = (home: Home): string => path.join(journalFolder(home), 'records.jsonl');
export const databaseFile = (home: Home): string => path.join(storeFolder(home), DATABASE);

/** The one in our folder is there until the first save in an editor's. */
export const savedDatabases = (home: Home): string[] => [...new Set([databaseFile(home), home.at(DATABASE)])].filter((file) => statOf(file)?.isFile());

/** Where a file's next contents are written, so that it is replaced whole or not at all. */
export const draftOf = (file: string): string => `${file}.${process.hrtime.bigint()}`;

/** Where a damaged file is set aside. */
export const damagedOf = (file: string): string => `${file}.damaged-${Date.now()}`;

/** The damaged files that were set aside, and with no time, the drafts that a killed monitor left. */
export function copiesIn(home: Home): { file: string; damagedAt?: number }[] {
  const folders = [...new Set([journalFolder(home), home.folder, storeFolder(home)])].filter((folder) => statOf(folder)?.isDirectory());
  return folders.flatMap((folder) => fs.readdirSync(folder).flatMap((name) => {
    const [copy, damaged, time] = COPY.exec(name) ?? [];
    return copy ? [{ file: path.join(folder, name), damagedAt: damaged ? Number(time) : undefined }] : [];
  }));
}
