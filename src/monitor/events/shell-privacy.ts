// What may be kept of a shell command and its output. Redaction knows secrets by shape, and these know them by where they are.
import os from 'node:os';
import type { Effect } from '../../gate/effect';
import { filesOf } from '../../gate/effects/changes';
import { realPath, statOf } from '../../platform/files';
import { Home } from '../../platform/home';
import { liesOff, offBy } from '../../platform/settings';
import { resolvePath } from '../../platform/system';
import { holdsSecrets } from '../../store/redact';

export const COMMAND_LENGTH = 2000;
export const FILES = 20;

/** Commands whose output may be a secret with no name in front of it. */
const PRINTS_SECRETS = /\b(printenv|env *($|\|)|auth (token|print-)|openssl rand|(get|show|read)[ -]secret)|\$\{?\w{0,40}(PASS|SECRET|TOKEN|KEY)/;

/** Commands that print from files which they do not name, and so perhaps from a secret or a folder that is off. */
const SEARCHES = /(^|[;&(\n]|\bxargs) *([ef]?grep|rg|ag|ack|fd|find|tree|git (diff|show|log|grep|status))\b/;

const wordsOf = (command: string): string[] => [...new Set(command.slice(0, COMMAND_LENGTH).split(/[\s"'<>;|&()]+/))];

/** Reading is no effect, so only the command's words tell that it looks into a folder that is off. */
function namesOffFolder(command: string, cwd: string): boolean {
  const quoted = command.slice(0, COMMAND_LENGTH).match(/"[^"]*"|'[^']*'/g)?.map((word) => word.slice(1, -1)) ?? [];
  return [...wordsOf(command), ...quoted]
    .map((word) => resolvePath(cwd, word.replace(/^(~|\$HOME)(?=\/)/, () => os.homedir()).replace(/[^/]*\*.*/s, '')))
    .some((file) => file !== cwd && statOf(file) && offBy(new Home(), realPath(file)));
}

/** A command may spell out what it writes. */
export const mayKeepCommand = (command: string, cwd: string, effects: readonly Effect[]): boolean => !namesOffFolder(command, cwd)
  && !effects.some((effect) => effect.kind === 'file' && effect.op !== 'delete' && holdsSecrets(effect.path))
  && !filesOf(effects).slice(0, FILES).some(({ file }) => liesOff(file));

export const mayKeepOutput = (command: string, cwd: string): boolean =>
  !wordsOf(command).some(holdsSecrets)
  && ![PRINTS_SECRETS, SEARCHES].some((each) => each.test(command.slice(0, COMMAND_LENGTH)))
  && !namesOffFolder(command, cwd);
