import { byName } from '../options';
import type { Program } from '../shell/shell';
import { BUILTINS } from './builtins';
import { FILES } from './files';

/** What each program does to files and dependencies. One that is not here has no effect that can be foreseen. */
export const PROGRAMS = byName<Program>({ ...BUILTINS, ...FILES });
