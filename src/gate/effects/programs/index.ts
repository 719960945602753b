import path from 'node:path';
import { byName } from '../options';
import type { Call, Program } from '../shell/shell';
import type { Text } from '../unknown';
import { BUILTINS } from './builtins';
import { CMDLETS } from './cmdlets';
import { FILES } from './files';
import { find } from './find';
import { FORMATTERS } from './fixers';
import { branchTool, git } from './git';
import { editGoMod } from './manifest';
import { MANAGERS } from './packages';
import { runUnlisted, SCRIPTS } from './scripts';
import { SEARCH } from './search';
import { TEXT } from './text';

/** What each program does to files and dependencies. A program such as `cargo` is in several of the tables. */
const TABLES = [
  MANAGERS,
  FORMATTERS,
  byName<Program>({ ...BUILTINS, ...FILES, ...TEXT, ...SEARCH, ...SCRIPTS, ...CMDLETS, find, git, 'gh glab gt': branchTool, go: editGoMod }),
];

/** `word` is the program as it was typed. */
export function applyProgram(call: Call, word: string): Text {
  // `./scripts/install` is the project's own, whatever else has that name.
  const rows = !word.includes('/') || path.dirname(word).endsWith('bin') ? TABLES.flatMap((table) => table.get(call.program) ?? []) : [];
  return rows.length === 0 ? runUnlisted(call, word) : rows.map((row) => row(call)).at(-1) ?? undefined;
}
