// Replacing a file whole or not at all. The usual library ignores a short write, and so puts a cut file in place on a full disk.
import fs from 'node:fs';
import { patiently, realPath, statOf } from './files';

/** A link stays a link. The file keeps its owner, and its mode unless one is given. */
function draftFor(file: string, given: number | undefined) {
  const target = realPath(file);
  const former = statOf(target);
  const [draft, mode] = [`${target}.${process.hrtime.bigint()}`, given ?? former?.mode];
  return {
    draft,
    options: { mode, flag: 'wx', flush: true },
    adopt: (): void => {
      if (former && process.getuid?.() === 0) fs.chownSync(draft, former.uid, former.gid);
      // The umask has narrowed it.
      if (mode !== undefined) fs.chmodSync(draft, mode);
      patiently(() => fs.renameSync(draft, target));
    },
  };
}

/** On Windows, nobody may have it open, and that includes us. */
export function replaceFile(file: string, text: string, mode?: number): void {
  const { draft, options, adopt } = draftFor(file, mode);
  try {
    fs.writeFileSync(draft, text, options);
    adopt();
  } finally {
    fs.rmSync(draft, { force: true });
  }
}

/** The same without blocking the thread. */
export async function replaceLargeFile(file: string, text: string | Buffer, mode: number): Promise<void> {
  const { draft, options, adopt } = draftFor(file, mode);
  try {
    await fs.promises.writeFile(draft, text, options);
    adopt();
  } finally {
    fs.rmSync(draft, { force: true });
  }
}
