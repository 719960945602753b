// The questions of `models`, at a terminal.
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Dialog } from '../monitor/model-setup';
import { print, printable } from './output';

/** `undefined` on Ctrl-C or Ctrl-D. */
async function line(question: string, secret = false): Promise<string | undefined> {
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stdout;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  if (secret) process.stdout.write(question);
  const answer = await new Promise<string | undefined>((resolve) => {
    reader.on('close', () => resolve(undefined)).question(printable(question)).then(resolve, () => resolve(undefined));
  });
  reader.close();
  if (secret || answer === undefined) print('');
  return answer?.trim();
}

export const terminal: Dialog = {
  async pick(question, choices) {
    print([question, ...choices.map(({ label, description }, index) => `  ${index + 1}. ${label}${description ? ` (${description})` : ''}`)]);
    for (;;) {
      const answer = await line('Number: ');
      const choice = choices[Number(answer) - 1];
      if (choice ?? !answer) return choice?.value;
    }
  },
  async text(question, { value, secret } = {}) {
    const answer = await line(`${question}${value ? ` [${value}]` : ''}: `, secret);
    return answer === '' ? value ?? '' : answer;
  },
  async confirm(lines) {
    print(lines);
    return /^y(es)?$/i.test(await line('Go ahead? [y/N] ') ?? '');
  },
  // Ctrl-C ends the process, and with it the work.
  progress(title, work) {
    print(`${title}…`);
    const report = (progress: string): unknown => (process.stdout.isTTY ? process.stdout.write(`\x1b[K${printable(progress)}\r`) : print(progress));
    return work(report, new AbortController().signal);
  },
};
