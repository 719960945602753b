/** Stands in a word for a part that cannot be foreseen. No real argument can hold it. */
export const UNKNOWN = '\0';

/** What a program prints or a file holds; `undefined` when that cannot be foreseen. */
export type Text = string | undefined;

export const isKnown = (text: Text): text is string => text !== undefined && !text.includes(UNKNOWN);
export const shown = (text: string): string => text.replaceAll(UNKNOWN, '…');
export const joined = (texts: readonly Text[]): Text => (texts.includes(undefined) ? undefined : texts.join(''));
export const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
export const printed = (lines: readonly string[]): string => lines.map((line) => `${line}\n`).join('');
