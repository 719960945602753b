import os from 'node:os';
import path from 'node:path';
import { inside, realPath } from '../../platform/files';
import type { Place } from '../effect';
import { isAbsolute } from '../globs';
import type { Repository } from './repository';

const CACHES = new Set([
  'node_modules', '__pycache__', '.pytest_cache', '.mypy_cache', '.ruff_cache', '.tox', '.nox', '.venv', '.cache', '.gradle', '.next', '.nuxt',
  '.svelte-kit', '.turbo', '.parcel-cache', '.vite', '.nyc_output', '.terraform', '.dart_tool', '.eslintcache', '.coverage', '.DS_Store',
  'index.lock',
]);
const LEFT_BEHIND = /\.(log|tmp|pyc|o|out|prof|pid|tsbuildinfo|egg-info)$/;
/** These names are also given to source folders, so they count only where git tracks nothing. */
const OUTPUT = [/^(dist|_?build|out|target|obj|coverage|htmlcov|venv|\.?te?mp|\.?scratch|test-results|playwright-report)$/, LEFT_BEHIND];
/** Where agents keep their plans and notes: in a folder of theirs that a variable may move, and some in the project too. */
const PLANS: [variable: string, folder: string, plans: string[]][] = [
  ['CLAUDE_CONFIG_DIR', '.claude', ['plans', 'todos', 'projects']],
  ['CODEX_HOME', '.codex', ['plans', 'memories']],
  ['GEMINI_CLI_HOME', '', ['.gemini/tmp']],
  ['COPILOT_HOME', '.copilot', ['session-state']],
];
const PLAN_IN_PROJECT = /^\.(cursor|opencode)\/plans(\/[^/]+\.md)?$/;
const IN_HOME = ['.cursor/plans', '.local/share/opencode/plans', '.cache', '.npm', 'Library/Caches', 'AppData/Local/Temp'];
const TEMPORARY = [os.tmpdir(), '/tmp', '/var/tmp', '/var/folders', '/dev/shm'].map(realPath);

export const isCache = (name: string): boolean => CACHES.has(name);

/** What appears beside any code that runs, going by its path alone. */
export const isByproduct = (label: string): boolean => label.split('/').some(isCache) || LEFT_BEHIND.test(label);

/** Folders that are taken whole, because they are large and hold nobody's work file by file. */
export const isClosed = (folder: string): boolean => path.basename(folder) === '.git' || isCache(path.basename(folder));

/** `label` is the file in the form of `FileEffect.path`. */
export function isScratch(file: string, label: string, place: Place, repository: Repository): boolean {
  if (!isAbsolute(label)) {
    const parts = label.split('/');
    const output = parts.findIndex((part) => OUTPUT.some((pattern) => pattern.test(part)));
    return parts.some(isCache) || (PLAN_IN_PROJECT.test(label) && !repository.tracks(label))
      || (output >= 0 && !repository.tracks(parts.slice(0, output + 1).join('/')));
  }
  const holds = (folder: string): boolean => inside(folder, file) !== undefined;
  const home = realPath(place.home);
  const plans = PLANS.flatMap(([variable, usual, names]) => {
    const moved = process.env[variable];
    return [path.join(home, usual), ...(moved ? [realPath(moved)] : [])].flatMap((folder) => names.map((name) => path.join(folder, name)));
  });
  if (plans.some(holds) || IN_HOME.some((folder) => holds(path.join(home, folder)))) return true;
  // The home folder and the project's neighbours are not scratch, even where they lie in a temporary folder.
  const kept = [home, path.dirname(place.project)].filter(holds);
  return TEMPORARY.some((folder) => holds(folder) && !kept.some((each) => inside(folder, each))) && inside(file, place.project) === undefined;
}
