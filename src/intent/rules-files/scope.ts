// Where a rule holds: its file's folder and front matter, and the headings above it.
import path from 'node:path';
import { matches } from '../../gate/globs';
import type { Repository } from '../reader/repository';

/** Globs; `undefined` is everywhere. */
export type Within = string[] | undefined;

export interface Scope {
  within: Within;
  /** The globs that front matter negates. */
  except: string[];
}

const SCRIPTS = '{ts,tsx,mts,cts,js,jsx,mjs,cjs,vue,svelte,astro}';
const LANGUAGES = new Map(Object.entries({
  'typescript': SCRIPTS, 'javascript': SCRIPTS, 'python': '{py,pyi,ipynb}', 'go': 'go', 'golang': 'go', 'rust': 'rs', 'java': 'java',
  'kotlin': '{kt,kts}', 'swift': 'swift', 'ruby': 'rb', 'php': 'php', 'c#': 'cs', 'c++': '{cc,cpp,cxx,h,hpp}',
}));

function partsOf(glob: string): { folder: string; pattern: string; groups: string[] } {
  const parts = glob.split(/&(?=:)/);
  const segments = (parts.find((part) => !part.startsWith(':')) ?? '').split('/');
  const wild = [...segments, '*'].findIndex((segment) => /[*{]/.test(segment));
  return { folder: segments.slice(0, wild).join('/'), pattern: segments.slice(wild).join('/'), groups: parts.filter((part) => part.startsWith(':')) };
}

const EXTENSION = /(?<=\.)(?:\{[\w,]*\}|\w+)$/;
const extensionsOf = (pattern: string): string[] | undefined => EXTENSION.exec(pattern)?.[0].match(/\w+/g) ?? undefined;

/** `inner`, for those of its extensions that `outer` has too; `undefined` if there are none. */
function ofCommonKind(outer: string, inner: string): string | undefined {
  const [allowed, own] = [extensionsOf(outer), extensionsOf(inner)];
  if (!allowed || !own) return inner;
  const common = own.filter((extension) => allowed.includes(extension));
  return common.length > 0 ? inner.replace(EXTENSION, common.length > 1 ? `{${common.join()}}` : common.join()) : undefined;
}

/** The deeper folder, with a file pattern if either has one, and the groups of both. */
function overlap(outer: string, inner: string): string[] {
  const [a, b] = [partsOf(outer), partsOf(inner)];
  const [shallow = '', deep = ''] = [a.folder, b.folder].sort((x, y) => x.length - y.length);
  if (shallow && !matches(deep, [shallow])) return [];
  const pattern = ofCommonKind(a.pattern, b.pattern || (matches(b.folder, [outer]) ? '' : a.pattern));
  if (pattern === undefined) return [];
  return [[[deep, pattern].filter(Boolean).join('/'), ...new Set([...a.groups, ...b.groups])].filter(Boolean).join('&')];
}

export const narrow = (outer: Within, inner: Within): Within =>
  (outer && inner ? outer.flatMap((a) => inner.flatMap((b) => overlap(a, b))) : outer ?? inner);

const MAX_GLOBS = 30;
const KEY = /^["']?(\w+)["']?\s*:/;

/** Cursor's are no valid YAML. A path may hold spaces and brackets, as `app/[id]/my page` does, so a space parts only finished globs. */
function globsIn(lines: readonly string[]): string[] {
  const values = lines.map((line) => line.replace(KEY, '').replace(/^\s*-\s|(?:^|\s)#.*/g, '').trim()).join().replace(/^,*(?:[>|][-+]?,)?/, '');
  const list = /^\[.*\],*$/.test(values) ? values.slice(1, values.lastIndexOf(']')) : values;
  return (list.match(/(?:\{[^{}]*\}|[^,"'])+/g) ?? []).flatMap((value) => value.trim().split(/(?<=[*}/]|\.[a-z]{1,10})\s+/))
    .filter(Boolean).slice(0, MAX_GLOBS).map((glob) => glob.replace(/\{[^{}]*\}/g, (choice) => choice.replace(/\s/g, '')));
}

/** Cursor's `globs`, Copilot's `applyTo` and Claude Code's `paths`, inline or as a list. A rule that is read only on request holds nowhere. */
export function scopeOf(matter: readonly string[], folder: string, file: string): Scope {
  if (matter.some((line) => /^excludeAgent:.*(coding|cloud)-agent/.test(line))) return { within: [], except: [] };
  if (matter.some((line) => /^alwaysApply:\s*true/.test(line))) return { within: undefined, except: [] };
  const at = matter.findIndex((line) => ['globs', 'applyTo', 'paths'].includes(KEY.exec(line)?.[1] ?? ''));
  const onRequest = matter.some((line) => line.startsWith('alwaysApply:') || (line.startsWith('description:') && /\.(mdc|instructions\.md)$/.test(file)));
  if (at < 0) return { within: onRequest ? [] : undefined, except: [] };
  const end = matter.findIndex((line, index) => index > at && (KEY.test(line) || /^\w/.test(line)));
  const typed = globsIn(matter.slice(at, end < 0 ? undefined : end));
  const globs = (negated: boolean): string[] => typed.filter((glob) => glob.startsWith('!') === negated).map((glob) => glob.replace(/^!/, ''))
    .map((glob) => path.posix.join(folder, glob.includes('/') ? glob.replace(/\/(\*\*(\/\*)?)?$/, '') : `**/${glob}`));
  const [within, except] = [globs(false), globs(true)];
  return { within: within.some((glob) => /^[*/]+$/.test(glob)) || (within.length === 0 && except.length > 0) ? undefined : within, except };
}

const some = (globs: string[]): Within => (globs.length > 0 ? globs : undefined);

/** The files of the languages that a heading names: "Python style". */
export const languagesIn = (heading: string): Within =>
  some([...new Set(heading.toLowerCase().split(/[^\w#+]+/).flatMap((word) => LANGUAGES.get(word) ?? []))].map((extensions) => `**/*.${extensions}`));

/** The folders that a heading names, by their path or by its first word: "In `src/core/`", "Frontend rules". */
export function foldersIn(heading: string, folder: string, repository: Repository): Within {
  const [first = '', ...rest] = heading.split(/[\s`*(),:]+/).filter(Boolean);
  const names = [first.toLowerCase(), ...[first, ...rest].filter((word) => word.includes('/'))].filter((name) => /^\w[\w/-]*$/.test(name));
  return some(names.map((name) => path.posix.join(folder, name.replace(/\/$/, ''))).filter((name) => repository.exists(`${name}/`)));
}
