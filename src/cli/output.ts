import { Home } from '../platform/home';
import { ask } from '../monitor/client';
import { withMonitor } from '../monitor/start';
import type { Answers, Request } from '../protocol';

export const home = new Home();
export const here = (): { folder: string } => ({ folder: process.cwd() });

/** Asks the monitor, and starts one if need be. */
export const request = <Name extends keyof Answers>(name: Name, body: Request<Name>): Promise<Answers[Name]> => withMonitor(home, 20_000, () => ask(home, name, body));

/** A prompt or a file name may hold control characters, which a terminal would obey. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\uFFFD');

export function print(lines: string | string[]): void {
  console.log(printable([lines].flat().join('\n')));
}

export function show<T>(value: T, { json }: { json?: boolean }, readable: (value: T) => string | string[]): void {
  if (json) console.log(JSON.stringify(value, null, 2));
  else print(readable(value));
}
