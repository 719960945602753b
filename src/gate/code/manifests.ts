import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';

/** One package that a manifest asks for. */
export interface Entry {
  name: string;
  /** As written; empty when any will do. */
  version: string;
  dev: boolean;
}

const fieldsOf = (value: unknown): Record<string, unknown> =>
  (typeof value === 'object' && value !== null ? value as Record<string, unknown> : {});
const dig = (value: unknown, keys: string): unknown => keys.split('.').reduce((inner, key) => fieldsOf(inner)[key], value);
const valuesOf = (value: unknown): unknown[] => Object.values(fieldsOf(value));
const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** `name = "1.0"` and `name = { version = "1.0" }`. Links to the project's own packages, and the runtime itself, are not dependencies. */
function table(value: unknown, dev: boolean): Entry[] {
  return Object.entries(fieldsOf(value))
    .filter(([, spec]) => !dig(spec, 'path') && !/^(workspace|file|link):/.test(textOf(spec)))
    .map(([name, spec]) => ({ name: textOf(dig(spec, 'package')) || name, version: textOf(spec) || textOf(dig(spec, 'version')), dev }))
    .filter(({ name }) => !/^(python$|php$|ext-)/.test(name));
}

const tables = (value: unknown, runtime: string[], dev: string[]): Entry[] =>
  [...runtime, ...dev].flatMap((keys) => table(dig(value, keys), dev.includes(keys)));

/** Python's `name[extra]>=1.0 ; marker`. */
function requirements(lines: unknown, dev: boolean): Entry[] {
  return valuesOf(lines).flatMap((line) => {
    const [, name, version = ''] = /^([a-z\d][\w.-]*)(?![\w.+:/-]) *(?:\[[^\]]*\])?([^;#\\]*)/i.exec(textOf(line).trim()) ?? [];
    return name ? [{ name, version: version.trim(), dev }] : [];
  });
}

function pyproject(text: string): Entry[] {
  const data = parseToml(text);
  const optional = ['project.optional-dependencies', 'dependency-groups', 'tool.pdm.dev-dependencies']
    .flatMap((keys) => valuesOf(dig(data, keys)));
  return [
    ...requirements(dig(data, 'project.dependencies'), false),
    ...[...optional, dig(data, 'tool.uv.dev-dependencies')].flatMap((lines) => requirements(lines, true)),
    ...tables(data, ['tool.poetry.dependencies'], ['tool.poetry.dev-dependencies']),
    ...valuesOf(dig(data, 'tool.poetry.group')).flatMap((group) => table(dig(group, 'dependencies'), true)),
  ];
}

function cargo(text: string): Entry[] {
  const data = parseToml(text);
  return [data, data.workspace, ...valuesOf(data.target)]
    .flatMap((part) => tables(part, ['dependencies'], ['dev-dependencies', 'build-dependencies']));
}

function gemfile(text: string): Entry[] {
  let grouped = false;
  return text.split('\n').map((line) => line.trim()).flatMap((line) => {
    const forDevelopment = /:(development|test)\b/.test(line);
    if (/^(group|end)\b/.test(line)) grouped = forDevelopment;
    const [, name, version = ''] = /^gem[ (]+['"]([\w.-]+)['"](?:, *['"]([^'"]*))?/.exec(line) ?? [];
    return name ? [{ name, version, dev: grouped || forDevelopment }] : [];
  });
}

function pom(text: string): Entry[] {
  return text.replace(/<!--[^]*?(?:-->|$)/g, '').split('<dependency>').slice(1).map((rest) => {
    const tag = (name: string): string => new RegExp(`<${name}>([^<]*)`).exec(rest.split('</dependency>')[0] ?? '')?.[1]?.trim() ?? '';
    return { name: `${tag('groupId')}:${tag('artifactId')}`, version: tag('version'), dev: tag('scope') === 'test' };
  });
}

function pubspec(text: string): Entry[] {
  let section = '';
  return text.split('\n').flatMap((line) => {
    if (/^\w/.test(line)) section = line;
    const [, name, version = ''] = /^ {2}(\w+):[ '"]*([^'"#\r]*)/.exec(line) ?? [];
    return name && /^(dev_)?dependencies:/.test(section) && !name.startsWith('flutter') ? [{ name, version: version.trim(), dev: section.startsWith('dev') }] : [];
  });
}

/** A manifest with an entry to a line. The pattern's groups are `name`, `version` and `dev`. */
const byLine = (pattern: RegExp) => (text: string): Entry[] => text.split('\n').flatMap((line) => {
  const { name, version = '', dev } = pattern.exec(line.trim())?.groups ?? {};
  return name ? [{ name, version, dev: dev !== undefined }] : [];
});

const MANIFESTS: [file: RegExp, read: (text: string, file: string) => Entry[]][] = [
  [/^package\.json$/, (text) => tables(parseJson(text), ['dependencies', 'optionalDependencies', 'peerDependencies'], ['devDependencies'])],
  [/^composer\.json$/, (text) => tables(parseJson(text), ['require'], ['require-dev'])],
  [/^(\w+[-_])?requirements[\w.-]*\.(txt|in)$/, (text, file) => requirements(text.split('\n'), /dev|test|lint|doc/.test(file))],
  [/^pyproject\.toml$/, pyproject],
  [/^Pipfile$/, (text) => tables(parseToml(text), ['packages'], ['dev-packages'])],
  [/^go\.mod$/, byLine(/^(?:require +)?(?<name>[\w-]+\.[\w./~-]+)\s+(?<version>v\S+)(?!\S|.*(?:=>|\/\/ indirect))/)],
  [/^Cargo\.toml$/, cargo],
  [/^Gemfile$/, gemfile],
  [/^pom\.xml$/, pom],
  [/^pubspec\.yaml$/, pubspec],
  [/^mix\.exs$/, byLine(/^\[?\{:(?<name>\w+), *"(?<version>[^"]*)"(?<dev>.*\bonly:)?/)],
  [/^Podfile$/, byLine(/^pod +['"](?<name>[\w/+-]+)['"](?:, *['"](?<version>[^'"]*))?/)],
  [/^Package\.swift$/, byLine(/^\.package\(url: *"[^"]*\/(?<name>[\w-]+)(?:\.git)?"(?<version>[^)]*)/)],
  [/^build\.gradle(\.kts)?$/,
    byLine(/^(?:dependencies *\{ *)?(?<dev>test|androidTest)?\w+[ (]+(?:platform\()?['"](?<name>[\w.-]+:[\w.-]+):?(?<version>[^'"]{0,80})['"]/)],
  [/\.[cf]sproj$/, byLine(/^(?:<ItemGroup>)?<PackageReference\s+Include="(?<name>[^"]+)"(?:\s+Version="(?<version>[^"]*))?/)],
];

function readerOf(file: string): (typeof MANIFESTS)[number][1] | undefined {
  const name = path.basename(path.dirname(file)) === 'requirements' ? `requirements-${path.basename(file)}` : path.basename(file);
  return MANIFESTS.find(([pattern]) => pattern.test(name))?.[1];
}

export const isManifest = (file: string): boolean => readerOf(file) !== undefined;

/** `undefined` when the file is no manifest, or too broken to read. */
export function entriesOf(file: string, text: string): Entry[] | undefined {
  try {
    return readerOf(file)?.(text, path.basename(file));
  } catch {
    return undefined;
  }
}
