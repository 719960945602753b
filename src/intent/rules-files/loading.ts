// The text of a rules file, or why its rules cannot be read.
import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import { codeOf, decode, statOf } from '../../platform/files';

const MAX_BYTES = 200_000;
const MAX_LINES = 3000;
const TOO_LARGE = `is larger than ${MAX_BYTES / 1000} KB or ${MAX_LINES} lines`;
const NOT_UTF8 = 'is not saved as UTF-8';
export const UNENFORCED = 'so its rules are not enforced.';

/** With a problem, the text is empty. */
export interface Loaded {
  text: string;
  problem?: string;
}

const declined = (file: string, cause: string): Loaded => ({ text: '', problem: `${file} ${cause}, ${UNENFORCED}` });

export function admit(file: string, text: string): Loaded {
  if (text.length > MAX_BYTES || text.split(/\r\n?|\n/, MAX_LINES + 1).length > MAX_LINES) return declined(file, TOO_LARGE);
  return text.includes('\0') ? declined(file, NOT_UTF8) : { text };
}

export function load(file: string): Loaded {
  const stat = statOf(file);
  if (!stat?.isFile()) return { text: '' };
  if (stat.size > MAX_BYTES) return declined(file, TOO_LARGE);
  try {
    const bytes = fs.readFileSync(file);
    const text = decode(bytes);
    // UTF-16 with its mark is no UTF-8 either, but nothing of it is lost.
    return !isUtf8(bytes) && text.includes('\uFFFD') ? declined(file, NOT_UTF8) : admit(file, text);
  } catch (error) {
    return declined(file, `cannot be read (${codeOf(error)})`);
  }
}
