import writeFileAtomic from 'write-file-atomic';
import { patiently } from './files';

/** Replaces a file whole or not at all. On Windows, nobody may have it open, and that includes us. With no `mode` it keeps its own. */
export function replaceFile(file: string, text: string, mode?: number): void {
  patiently(() => writeFileAtomic.sync(file, text, { mode }));
}
