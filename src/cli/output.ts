// All that reaches the terminal passes here. A prompt, a file name or a model's reply may hold characters that a terminal would obey.

/** Control characters but for the line feed and the tab, and those that reorder or break a line. */
const OBEYED = /[^\P{Cc}\n\t]|[\u2028-\u202E\u2066-\u2069]/gu;

let json = false;

export function useJson(wanted: boolean): void {
  json = wanted;
}

/** Questions are asked only of a person who will read the answer. */
export const mayAsk = (): boolean => process.stdin.isTTY && process.stdout.isTTY && !json;

export const printable = (text: string): string => text.replaceAll('\r\n', '\n').replace(OBEYED, '\uFFFD');

/** A line break in a name must not pass for a line of ours. */
export const printableLine = (text: string): string => printable(text).replaceAll('\n', ' ');

/** Each item of a list is one line. Beside JSON, it goes to standard error. */
export function print(text: string | readonly string[]): void {
  const lines = typeof text === 'string' ? [printable(text)] : text.map(printableLine);
  (json ? process.stderr : process.stdout).write(lines.map((line) => `${line}\n`).join(''));
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2).replace(OBEYED, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`)}\n`);
}

/** A command's result. */
export function show<T>(value: T, readable: (value: T) => string | readonly string[]): void {
  if (json) printJson(value);
  else print(readable(value));
}

/** The result of a step that has only a sentence to show for itself. */
export const showDone = ({ done }: { done: string }): void => show({ done }, () => [done]);

export function complain(cause: string): void {
  process.stderr.write(`error: ${printableLine(cause.trim())}\n`);
}

export const examples = (...lines: string[]): string => `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
