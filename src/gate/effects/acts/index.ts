import { inside } from '../../../platform/files';
import type { Act } from '../../acts';
import { lookup } from '../command';
import type { Call } from '../shell/shell';
import { databaseActs } from './sql';
import { COMMANDS, IMPLIES } from './table';
import { taskActs } from './tasks';
import { testActs } from './tests';

const commandActs = lookup(COMMANDS);


export function withImplied(acts: readonly Act[]): Act[] {
  const all = new Set(acts);
  for (const act of all) for (const broader of IMPLIES[act] ?? []) all.add(broader);
  return [...all];
}

/** A folder that holds only some of the tests: one member of a workspace, or one group of tests. */
const PART = /^(packages|apps|crates|services|libs|modules)\/.|(^|\/)(tests?|spec)\/./;

export function actsOf(call: Call): Act[] {
  const { place, scope: { cwd = place.cwd, scripts } } = call.shell;
  const acts = withImplied([...commandActs(call), ...taskActs(call), ...testActs(call), ...databaseActs(call)]);
  return acts.filter((act) => {
    // A script that clears its own output is not what a ban on `rm -rf` is about, and `test:unit` is not the whole suite.
    if (act === 'recursive-delete') return scripts.length === 0;
    if (act === 'test-all') return !PART.test(inside(place.worktree, cwd) ?? '') && !scripts.some((name) => /\btest\W(?!all|ci|cov|full)/.test(name));
    return act !== 'download' || !/^(-|\/dev\/(null|stdout|stderr))$/.test(call.options.value('-o --output -O --output-document') ?? '');
  });
}
