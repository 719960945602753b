// Doctor's round trip: a chat command, which every mode but off answers and no log keeps.
import { exec } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { hookCommand } from '../../agents/hook-command';
import type { Session } from '../../intent/session';
import type { Home } from '../../platform/home';
import { WINDOWS } from '../../platform/system';

const SESSION = 'codedouble-doctor';
const EVENT = 'UserPromptSubmit';
/** As long as agents wait for a hook. */
const TIMEOUT_MS = 10_000;

/** The `examine` request ends it. Until then it counts as no agent's. */
export const isProbe = ({ id }: Session): boolean => id.endsWith(`:${SESSION}`);

/** Whether the monitor's answer came back. It speaks as Claude Code, since all agents' entries run the same script. */
export function roundTrip(home: Home): Promise<boolean> {
  // The root folder is no project's, and so is not switched off.
  const payload = { hook_event_name: EVENT, session_id: SESSION, cwd: path.parse(home.folder).root, prompt: 'Double: help', prompt_id: randomUUID() };
  const options = { shell: WINDOWS ? 'powershell.exe' : undefined, timeout: TIMEOUT_MS, windowsHide: true };
  return new Promise((resolve) => {
    exec(hookCommand(home, 'claude', EVENT), options, (_, stdout) => resolve(stdout.includes('CodeDouble: ')))
      .stdin?.on('error', () => undefined).end(JSON.stringify(payload));
  });
}
