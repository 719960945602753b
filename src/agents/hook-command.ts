import type { Home } from '../platform/home';
import { shellQuote } from '../platform/text';

/** Agents hash this, so it never changes. It exits 0 even with our folder gone. */
export const hookCommand = (home: Home, agent: string, event: string): string =>
  `${shellQuote(home.at('hook'))} ${agent} ${event} 2>/dev/null || true`;

/** Whether a command is one that we wrote, wherever our folder was at the time. */
export const isHookCommand = (command: string): boolean => /^'.*\/hook' [a-z]+ \w+ 2>\/dev\/null \|\| true$/s.test(command);

/** Whether a command runs the hook in this folder, even if the user has reworded the rest. */
export const runsHookOf = (home: Home, command: string): boolean => command.startsWith(`${shellQuote(home.at('hook'))} `);
