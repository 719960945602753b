import { createHash } from 'node:crypto';

export { count } from '../wording/common';

export const clip = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length - 1)}…` : text);

export const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const digest = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex').slice(0, 12);

export const shellQuote = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** PowerShell takes typographic quotes for plain ones. */
export const powerShellQuote = (word: string): string => `'${word.replace(/['\u2018-\u201B]/g, '$&$&')}'`;
