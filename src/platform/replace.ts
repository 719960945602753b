import writeFileAtomic from 'write-file-atomic';
import { patiently } from './files';

/** Replaces a file whole or not at all. On Windows, nobody may have it open, and that includes us. */
export function replaceFile(file: string, text: string, mode: number): void {
  patiently(() => writeFileAtomic.sync(file, text, { mode }));
}
