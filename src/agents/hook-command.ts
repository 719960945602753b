import type { Home } from '../platform/home';
import { slashed, WINDOWS } from '../platform/system';
import { powerShellQuote, shellQuote } from '../platform/text';

/** To sh this sets an argument that nothing reads. To PowerShell it keeps what Cursor pipes in, and opens a comment. */
const OPENING = String.raw`set in\'' <# '; `;

const scriptOf = (home: Home): string => slashed(home.at('hook'));

/**
 * Agents hash this, so it never changes. It exits 0 even with our folder gone.
 * On Windows an agent takes Git Bash or PowerShell by what is installed that day, and one's syntax error in the other can deny a tool.
 * So the command holds a form for each, inside a comment of the other's.
 */
export function hookCommand(home: Home, agent: string, event: string): string {
  const posix = `${shellQuote(scriptOf(home))} ${agent} ${event} 2>/dev/null || true`;
  if (!WINDOWS) return posix;
  const [run, piped] = [`& $hook ${agent} ${event}`, '${in\\}'];
  const powerShell = `$hook = ${powerShellQuote(`${scriptOf(home)}.cmd`)}; try { if (${piped}) { ${piped} | ${run} } else { ${run} } } catch {}; exit 0`;
  return `${OPENING}${posix} #>; ${powerShell}`;
}

const posixFormOf = (command: string): string => (command.startsWith(OPENING) ? command.slice(OPENING.length).replace(/ #>; .*/s, '') : command);

/** Whether a command is one that we wrote, wherever our folder was at the time. */
export const isHookCommand = (command: string): boolean => /^'.*\/hook' [a-z]+ \w+ 2>\/dev\/null \|\| true$/s.test(posixFormOf(command));

/** Whether a command runs the hook in this folder, even if the user has reworded the rest. */
export const runsHookOf = (home: Home, command: string): boolean => posixFormOf(command).startsWith(`${shellQuote(scriptOf(home))} `);
