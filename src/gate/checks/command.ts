import * as z from 'zod';
import { excerptOf, runsOf } from '../effects/changes';
import { anyOf } from '../effects/command';
import { commandOfRun, commandOfWords, isRunOf } from '../effects/typed';
import type { Finder } from '../finding';

/** "Don't run npm", "never git reset --hard", "no --no-verify": the command as the user typed it, in words. `*` is any program. */
export const schema = z.object({
  kind: z.literal('command'),
  words: z.array(z.string()),
  /** "Never run pytest directly": through `uv run`, `npx`, `bundle exec` or a container it is fine. */
  direct: z.boolean().optional(),
});

/** These only look, which a ban on the program or the subcommand that they belong to is not about. */
const looksUp = anyOf([
  'npm|pnpm|yarn|bun view|info|ls|list|outdated|why|search|root|bin', 'npm|pnpm|yarn run show|explain|whoami|prefix',
  'npm show|explain|whoami|prefix|v', 'npm|pnpm|yarn config|pkg get|list', 'npm|pnpm|yarn audit !fix|--fix',
  'pip|poetry|conda|gem|bundle|composer|brew list|show|freeze|info|search|check|index', 'git stash|worktree list|show',
  'git tag|branch|remote $', 'git tag|branch|config -l|--list|--get',
]);

export const find: Finder<z.infer<typeof schema>> = ({ words, direct }, effects) => {
  const runs = runsOf(effects).filter((run) => !run.scripted && isRunOf(words, run));
  if (runs.length === 0) return [];
  const [first = '', ...rest] = words;
  const typed = commandOfWords(words);
  const sparesLookUps = rest.length === 0 ? typed.program !== 'git' : typed.program === 'git' && rest.length === 1;
  // Whoever bans python, pip or mvn wants it run through their environment's tool or wrapper.
  const directOnly = direct ?? (rest.length === 0 && /^(python[\d.]*|pip[\d.]*|mvn|gradle)$/.test(first));
  const shown = words.filter((word) => word !== '*').join(' ');
  return runs
    .filter((run) => !(directOnly && run.via) && !(sparesLookUps && looksUp(commandOfRun(run))))
    .map((run) => ({
      problem: `${first.startsWith('-') ? 'uses' : 'runs'} \`${shown}\``,
      redo: `Do it without \`${shown}\`, or tell the user why it is needed.`,
      name: first.startsWith('-') ? first : typed.program,
      where: run.where,
      excerpt: excerptOf(run),
    }));
};
