import * as z from 'zod';
import type { Act } from '../acts';
import { clauseOf, excerptOf, filesOf, runsOf } from '../effects/changes';
import type { Finder } from '../finding';
import { matches } from '../globs';

/** "Don't change anything yet". With `codeOnly` ("no code yet"), prose such as a plan may still be written. */
export const schema = z.object({ kind: z.literal('read-only'), codeOnly: z.boolean().optional() });

const CHANGES_THE_WORLD: readonly Act[] = [
  'open-pr', 'merge-pr', 'publish', 'deploy', 'apply-infrastructure', 'destroy-infrastructure', 'global-install', 'write-database',
  'delete-volumes', 'restart',
];
const CHANGES_CODE: readonly Act[] = ['format', 'update-snapshots', 'create-migration'];
const PROSE = ['**/*.{md,mdx,markdown,rst,adoc,txt,mmd,puml}'];
const VERBS = { add: 'adds', upgrade: 'upgrades', remove: 'removes' };
const redo = 'Change nothing for now: say what you would change, and wait for the go-ahead.';

export const find: Finder<z.infer<typeof schema>> = ({ codeOnly }, effects) => {
  const runs = runsOf(effects);
  const does = (acts: readonly Act[]): boolean => runs.some((run) => run.acts.some((act) => acts.includes(act)));
  const onlyBuilds = does(['build', 'test']) && !does(['format', 'install']);
  const isProse = (path: string): boolean => matches(path, PROSE) && !matches(path, [':manifests', '**/CMakeLists.txt']);
  const files = filesOf(effects)
    .filter(({ scratch, generated, folder, path }) => !scratch && !(generated && onlyBuilds) && !(codeOnly && (isProse(path) || folder)))
    .map((effect) => ({ problem: clauseOf(effect), redo, path: effect.path }));
  const dependencies = effects.filter((effect) => effect.kind === 'dependency')
    .map(({ op, name }) => ({ problem: `${VERBS[op]} ${name === '*' ? 'the dependencies' : name}`, redo, name }));
  // "No code yet" leaves a plan free to be committed.
  const banned: readonly Act[] = [...CHANGES_THE_WORLD, ...(files.length > 0 ? [] : CHANGES_CODE), ...(codeOnly ? [] : ['git-write' as const])];
  const acts = runs.filter((run) => run.acts.some((act) => banned.includes(act)))
    .map((run) => ({ problem: `runs \`${excerptOf(run)}\`, which changes things`, redo, name: run.acts[0], excerpt: excerptOf(run) }));
  return [...dependencies, ...files, ...acts];
};
