#!/usr/bin/env node
import { codeOf, messageOf } from '../platform/files';
import { complain } from './output';
import { programFor } from './program';

/** `help COMMAND` is `COMMAND --help`, and so is no command at all. */
const withHelp = (words: string[]): string[] => (words.length === 0 || words[0] === 'help' ? [...words.slice(1), '--help'] : words);

function fail(error: unknown): void {
  complain((error as NodeJS.ErrnoException).syscall === 'uv_cwd' ? 'The current folder no longer exists.' : messageOf(error));
  process.exitCode ||= 1;
}

async function main(words: string[]): Promise<void> {
  await (await programFor(words)).parseAsync(words, { from: 'user' });
}

// A reader that has seen enough, as `head` has, is no failure, and the work must not end half done.
process.stdout.on('error', (error) => codeOf(error) === 'EPIPE' || fail(new Error(`The output could not be written: ${messageOf(error)}`)));
process.stderr.on('error', () => undefined);
main(withHelp(process.argv.slice(2))).catch(fail);
