// The client's side of an import. It reads the file, so that the monitor never has to take it in at once.
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Preview } from '../../protocol';
import { readDouble } from '../../taste/portable/format';
import type { Ask } from './start';

const PART_LENGTH = 200_000;

function* partsOf(records: readonly unknown[]): Generator<unknown[]> {
  let [start, length] = [0, 0];
  for (const [index, record] of records.entries()) {
    length += JSON.stringify(record).length + 100;
    if (length < PART_LENGTH && index < records.length - 1) continue;
    yield records.slice(start, index + 1);
    [start, length] = [index + 1, 0];
  }
}

export const lenderOf = (file: string): string => path.basename(file).replace(/(\.codedouble)?\.json$/i, '');

/** Returns a function that previews the import, or applies it. The file is read once, so what is applied is what was shown. */
export async function openImport(ask: Ask, file: string, folder: string, lender?: string): Promise<(apply: boolean) => Promise<Preview>> {
  const { sections: { projects = [], ...sections }, ...header } = await readDouble(file);
  return async (apply) => {
    const ticket = randomUUID();
    let parts = 0;
    for (const [section, all] of [['projects', projects] as const, ...Object.entries(sections)]) {
      for (const records of partsOf(all)) {
        await ask('stageDouble', { ticket, file, section, records });
        parts++;
      }
    }
    return ask('importDouble', { ...header, ticket, parts, file, folder, lender, apply });
  };
}
