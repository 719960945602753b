import * as z from 'zod';
import { clauseOf, filesOf, isGeneratedLock } from '../effects/changes';
import type { Finder } from '../finding';
import { expand, matches } from '../globs';

/** "Keep your changes inside frontend/". */
export const schema = z.object({ kind: z.literal('only-paths'), paths: z.array(z.string()) });

export const find: Finder<z.infer<typeof schema>> = ({ paths }, effects) => {
  const allowed = paths.map((glob) => (expand(glob).includes(glob) ? glob : `the ${glob.slice(1)} files`)).join(', ');
  return filesOf(effects)
    // A workspace keeps one lock file at its root, and of a folder that is not listed nothing is sure but its removal.
    .filter((effect) => !effect.scratch && !isGeneratedLock(effect) && (!effect.folder || effect.op === 'delete'))
    .filter(({ path, link = path }) => !matches(path, paths) && !matches(link, paths))
    .map((effect) => ({ problem: `${clauseOf(effect)}, outside ${allowed}`, redo: `Make the change within ${allowed}.`, path: effect.path }));
};
