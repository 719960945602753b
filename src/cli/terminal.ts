// Questions at a terminal.
import { createInterface } from 'node:readline/promises';
import { Writable } from 'node:stream';
import type { Dialog } from '../monitor/setup/model-setup';
import { print, printable } from './output';
import { watched } from './progress';

/** `undefined` on Ctrl-C or Ctrl-D. */
async function line(question: string, secret = false): Promise<string | undefined> {
  const output = secret ? new Writable({ write: (_chunk, _encoding, done) => done() }) : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  if (secret) process.stderr.write(question);
  const answer = await new Promise<string | undefined>((resolve) => {
    reader.on('close', () => resolve(undefined)).question(printable(question)).then(resolve, () => resolve(undefined));
  });
  reader.close();
  if (secret || answer === undefined) print('');
  return answer?.trim();
}

export const terminal: Dialog = {
  async pick(question, choices) {
    print([...question.split('\n'), ...choices.map(({ label, description }, index) => `  ${index + 1}. ${label}${description ? ` (${description})` : ''}`)]);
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
  // A download takes minutes, so a log hears of it too.
  progress: (title, work) => watched(title, ({ report, signal }) =>
    work((progress) => (process.stderr.isTTY ? report(`${title}: ${progress}`) : print([`${title}: ${progress}`])), signal)),
};
