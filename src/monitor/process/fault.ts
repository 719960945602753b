// The marker of a fault that no monitor could record.
import fs from 'node:fs';
import { codeOf, messageOf, readText, statOf } from '../../platform/files';
import type { Home } from '../../platform/home';
import { redactAndClip } from '../../store/redact';

/** How long a fault stays in the status. */
export const PROBLEM_MS = 30 * 60_000;
export const FAILED_START = 'The monitor could not start';
const RETRY_AFTER_MS = 15_000;

const ageOf = (home: Home): number => Math.abs(Date.now() - (statOf(home.fault)?.mtimeMs ?? 0));

export function recordFault(home: Home, cause: string): void {
  try {
    fs.writeFileSync(home.fault, `${cause}\n`);
  } catch {
    // A home that cannot be written is the fault itself, and the command line reports it.
  }
}

export const failedStart = (cause: string): string => `${FAILED_START}: ${cause}`;
/** Its first line only, and cut short: the rest may quote what was being read. */
export const crashed = (error: unknown): string => `The monitor crashed: ${redactAndClip(messageOf(error).split('\n', 1).join(), 200)}`;
export const lastStartFailed = (home: Home): boolean => readText(home.fault)?.startsWith(FAILED_START) ?? false;

/** Hooks come many times a second, and each must not pay for a start that will fail again. */
export const backingOff = (home: Home): boolean => lastStartFailed(home) && ageOf(home) < RETRY_AFTER_MS;

export const unwritable = (file: string, error: unknown): string =>
  `${file} cannot be written (${codeOf(error)}). Until it can, actions go through unchecked.`;

/** No marker can be left in such a folder, so each client looks for itself. */
export function whyReadOnly(home: Home): string | undefined {
  const folder = statOf(home.run) ? home.run : home.folder;
  try {
    if (statOf(folder)) fs.accessSync(folder, fs.constants.W_OK);
    return undefined;
  } catch (error) {
    return unwritable(folder, error);
  }
}

export function recordedFault(home: Home): string[] {
  const cause = ageOf(home) < PROBLEM_MS || lastStartFailed(home) ? readText(home.fault)?.trim() : undefined;
  return cause ? [cause] : [];
}
