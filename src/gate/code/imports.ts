import nodePath from 'node:path';
import { readText, statOf } from '../../platform/files';
import type { Use } from './changes';
import { JS, JVM, type Language } from './languages';
import { normalName } from './packages';
import { perSource, type Source } from './source';
import { foldersToRoot } from './workspace';

/** `name` is the package, and `path` all that is imported: `lodash` and `lodash/get`. */
export interface Import extends Use {
  path: string;
}

type Found = [at: number, path: string];

const quoted = (pattern: RegExp) => (source: Source): Found[] =>
  source.findWithStrings(pattern).map(({ start, groups }) => [start, groups[0] ?? '']);
const unquoted = (pattern: RegExp) => (source: Source): Found[] => source.find(pattern).map(({ start, groups }) => [start, groups[0] ?? '']);
const firstPart = (path: string): string => path.split(/[./:]/)[0] ?? '';
const whole = (path: string): string => path;
const npmName = (path: string): string => /^(?:@[^/]*\/)?[^/@]*/.exec(path)?.[0] ?? '';

const CDN = /^(?:https?:)?\/\/(?:(?:unpkg\.com|esm\.\w+|cdn\.skypack\.dev|[^/]+\/(?:npm|ajax\/libs))\/(.+)|(?:cdn|code)\.([\w-]+)\.)/;

/** The package that a CDN serves at an address, or the address when it is no CDN's. */
function served(address: string): string {
  const [, inPath, inHost] = CDN.exec(address) ?? [];
  return inPath ?? inHost ?? address.replace(/^npm:|^~(?=\w)/, '');
}

const fromScript = (pattern: RegExp) => (source: Source): Found[] =>
  quoted(pattern)(source).filter(([at]) => source.isCode(at)).map(([at, path]) => [at, served(path)]);

function python(source: Source): Found[] {
  return source.find(/(?<=^[ \t]{0,80}|[;:] )(?:from +([\w.]+) +import\b[ (]*(\w*)|import +([\w., ]+))/)
    .flatMap(({ start, groups: [from, first, list = ''] }) =>
    (from ? [`${from}.${first}`] : list.split(',').map((item) => item.trim().split(' ')[0] ?? '')).map((path): Found => [start, path]));
}

/** Read from the top of the file, because a long import block may start outside the focus. */
function go(source: Source): Found[] {
  return source.find(/^import\b *(\(|(?:[\w.]+ +)?")/, 'code', { start: 0, end: source.text.length }).flatMap(({ end, groups }) =>
    source.find(/"([^"\n]+)"/, 'bare', groups[0] === '(' ? source.bracketAt(end - 1)
      : { start: end - 1, end: source.code.indexOf('"', end) + 1 })
      .map(({ start, groups: [path = ''] }): Found => [start, path]));
}

const READERS: [Language[], read: (source: Source) => Found[], packageOf: (path: string) => string][] = [
  [JS, fromScript(/(?<![.\w$])(?:from|import|(?:require|import) ?\()\s*['"`]([^'"`\s$]{1,300})['"`]/), npmName],
  [['css'], fromScript(/@(?:import|use|plugin) +(?:url\()?['"]([^'"\s]{1,300})['"]/), npmName],
  [['css'], (source) => source.find(/@tailwind\b/).map(({ start }) => [start, 'tailwindcss']), whole],
  [['html'], fromScript(/<(?:script|link)\b[^<>]{0,300}?\b(?:src|href)=['"]((?:https?:)?\/\/[^'"\s]{1,300})/), npmName],
  [['python'], python, firstPart],
  [['python'], quoted(/\b(?:import_module|__import__)\(['"]([\w.]+)/), firstPart],
  [['go'], go, whole],
  [['rust'], unquoted(/\b(?:use|extern crate) +(?:::)?([a-z]\w*(?:::\w+){0,9})/), firstPart],
  [JVM, unquoted(/\bimport +(?:static +)?([\w.]+)/), whole],
  [['csharp'], unquoted(/\busing +(?:static +|\w+ *= *)?([A-Z][\w.]*);/), whole],
  [['c'], quoted(/#include *[<"]([\w./+-]+)/), firstPart],
  [['ruby'], quoted(/\brequire[ (]+['"]([^'"\s]+)/), firstPart],
  [['php'], unquoted(/^use +(?:function +)?\\?([\w\\]+)/), (path) => path.split('\\')[0] ?? ''],
  [['swift'], unquoted(/^import +(\w+)/), whole],
  [['dart'], quoted(/^import +['"]package:([\w/.]+)/), firstPart],
  [['elixir'], unquoted(/\b(?:use|import|alias|require) +([A-Z][\w.]*)/), firstPart],
];

/** Rust needs no import to use a crate. Such a path may as well be a module's, so it counts only for a crate that the user named. */
export const cratePathsOf = (source: Source): Import[] => (source.language === 'rust'
  ? unquoted(/(?<![\w:]|\buse )([a-z]\w*)::/)(source).map(([at, path]) => ({ at, path, name: path })) : []);

/** The imports that name a package, as opposed to a relative path or a bundler's alias. */
export const importsOf = perSource((source): readonly Import[] => READERS.filter(([languages]) => languages.includes(source.language))
  .flatMap(([, read, packageOf]) => read(source).map(([at, path]) => ({ at, path, name: packageOf(path) })))
  .filter(({ name, path }) => /^@?\w/.test(path) && !/^(crate|self|super|https?:|virtual:.*|astro:.*)$/.test(name)));

const BINDING = /^(?:import (?:\* as )?([\w$]+)(?:,.*)? from\b|(?:const|let|var) ([\w$]+) = require\()/;

/** The name by which code reaches a whole module that it imports. */
function bindingOf({ at, path }: Import, source: Source): string | undefined {
  const line = source.placeOf(at).excerpt;
  if (source.language !== 'python') return JS.includes(source.language) ? BINDING.exec(line)?.slice(1).find(Boolean) : undefined;
  const item = /^import ([\w., ]+)/.exec(line)?.[1]?.split(',').map((each) => each.trim().split(' as ')).find(([name]) => name === path);
  return item?.at(-1);
}

/** The calls in a source of what `whole`, the same file, imports: `pickle.dumps(…)`, `moment(…)`. */
export const callsOf = (imported: Import, whole: Source, source: Source): number[] => {
  const binding = bindingOf(imported, whole)?.replace(/[.$]/g, '\\$&');
  return binding ? source.find(new RegExp(`(?<![\\w$.])${binding}(?:\\.\\w+)?\\(`)).map(({ start }) => start) : [];
};

/** Tests whether an import of a file is of the project's own code. `written` are the files that the same action writes. */
export function localTest(file: string, source: Source, written: readonly string[]): (imported: Import) => boolean {
  const folders = foldersToRoot(nodePath.dirname(file));
  const manifests = folders.flatMap((folder) => ['go.mod', 'Cargo.toml', 'package.json']
    .map((name) => readText(nodePath.join(folder, name)) ?? ''));
  const own = [
    ...manifests.map((text) => /^(?:module +|name *= *"| {0,4}"name": *")([^\s"]+)/m.exec(text)?.[1]),
    /^(?:package|namespace) +(\w+\.\w+)/m.exec(source.code)?.[1],
    ...Array.from(source.code.matchAll(/\bmod +(\w+)/g), ([, name]) => name),
  ].flatMap((name) => (name ? [normalName(name)] : []));
  const known = new Map<string, boolean>();
  const endings = JS.includes(source.language) ? [''] : ['', nodePath.extname(file)];
  const onDisk = (name: string): boolean => folders.some((folder) => ['', 'src', 'lib'].some((under) => endings.some((ending) => {
    const candidate = nodePath.join(folder, under, name + ending);
    return candidate !== file && (statOf(candidate) !== undefined || written.some((each) =>
      each === candidate || each.startsWith(candidate + nodePath.sep)));
  })));
  const ownNames = new Set(own);
  return ({ name, path }) => {
    const parts = normalName(path).split(/(?=[./])/, 8);
    if (parts.some((_, index) => ownNames.has(parts.slice(0, index + 1).join('')))) return true;
    // A bare name in JavaScript is a package even beside a folder of that name; only a path below it can be an alias.
    if (JS.includes(source.language) && name === path && !name.startsWith('@')) return false;
    const root = name.replace(/^@([^/]*).*/, '$1');
    if (!known.has(root)) known.set(root, onDisk(root));
    return known.get(root) === true;
  };
}
