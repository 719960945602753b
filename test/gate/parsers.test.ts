import fc from 'fast-check';
import { expect, it } from 'vitest';
import { importsOf } from '../../src/gate/code/imports';
import { languageOf } from '../../src/gate/code/languages';
import { entriesOf } from '../../src/gate/code/manifests';
import { Source } from '../../src/gate/code/source';
import { Options } from '../../src/gate/effects/options';
import { matches } from '../../src/gate/globs';
import { crlf, textOf } from '../support/arbitrary';
import { changes, files, project, runs } from './effects/tester';

const place = project({ 'a.txt': 'one\ntwo\nthree\n' });
const settings = { seed: 1, numRuns: 300 };
const names = fc.uniqueArray(fc.stringMatching(/^x[a-z]{1,6}$/), { maxLength: 4 });
const lines = (each: (name: string) => string, head = '', tail = '') => (all: string[]) => `${head}${all.map((name) => `${each(name)}\n`).join('')}${tail}`;

/** The plainest reading of a glob that there is. */
function fits(path: string, glob: string): boolean {
  const [token] = /^(\*\*\/|\*\*?|\{a,bb\}|[^])/.exec(glob) ?? [];
  if (token === undefined) return path === '' || path.startsWith('/');
  const taken = { '**/': /^(.*\/)?$/, '**': /^/, '*': /^[^/]*$/, '{a,bb}': /^(a|bb)$/ }[token];
  return [...Array(path.length + 1).keys()].some((at) => (taken?.test(path.slice(0, at)) ?? path.slice(0, at) === token) && fits(path.slice(at), glob.slice(token.length)));
}

it('matches a glob as a plain search does', () => {
  const joined = (pieces: string[]) => fc.array(fc.constantFrom(...pieces), { maxLength: 5 }).map((parts) => parts.join(''));
  const [path, glob] = [joined(['a', 'b', 'bb', '/a', '.', '[a]']), joined(['a', 'b', '/', '*', '**/', '{a,bb}', '.', '[a]'])];
  fc.assert(fc.property(path, glob, (tail, end) => matches(`a${tail}`, [`a${end}`]) === fits(`a${tail}`, `a${end}`)), { ...settings, numRuns: 3000 });
});

it('takes any text for a glob', () => {
  fc.assert(fc.property(textOf('*¦**/¦{¦}¦,¦&¦!¦:¦:tests¦\\¦(¦[¦/¦a'), (glob) => typeof matches('src/a.ts', [glob]) === 'boolean'), settings);
  expect(matches('a'.repeat(5000), [`${'*a'.repeat(200)}b`])).toBe(false);
});

it('reads flags alike, however they are bundled and wherever they stand', () => {
  fc.assert(fc.property(fc.subarray(['a', 'b', 'c']), names, fc.constantFrom('v', '-v', 'a b'), (letters, operands, value) => {
    const forms = [[`-${letters.join('')}o${value}`, ...operands], [...operands, ...letters.map((letter) => `-${letter}`), '-o', value]];
    for (const options of forms.map((args) => new Options(args, '-o'))) {
      expect([options.operands, options.value('-o'), ['a', 'b', 'c'].filter((letter) => options.has(`-${letter}`))]).toEqual([operands, value, letters]);
    }
  }), settings);
});

const MANIFESTS: Record<string, (all: string[]) => string> = {
  'package.json': (all) => JSON.stringify({ dependencies: Object.fromEntries(all.map((name) => [name, '1.2'])) }, null, 2),
  'requirements.txt': lines((name) => `${name}==1.2  # why`),
  'pyproject.toml': lines((name) => `  "${name}>=1.2",`, '[project]\ndependencies = [\n', ']\n'),
  'Cargo.toml': lines((name) => `${name} = { version = "1.2" }`, '[dependencies]\n'),
  'go.mod': lines((name) => `\texample.com/${name} v1.2.0`, 'require (\n', ')\n'),
  Gemfile: lines((name) => `gem '${name}', '1.2'`),
  'pom.xml': lines((name) => `<dependency>\n<groupId>g</groupId>\n<artifactId>${name}</artifactId><version>1.2</version>\n</dependency>`),
  'pubspec.yaml': lines((name) => `  ${name}: ^1.2`, 'dependencies:\n'),
  'mix.exs': lines((name) => `  {:${name}, "~> 1.2"},`),
  Podfile: lines((name) => `pod '${name}', '1.2'`),
  'Package.swift': lines((name) => `.package(url: "https://example.com/${name}.git", from: "1.2"),`),
  'build.gradle': lines((name) => `  implementation 'g:${name}:1.2'`),
  'a.csproj': lines((name) => `  <PackageReference Include="${name}" Version="1.2" />`),
};

it.each(Object.entries(MANIFESTS))('reads back what %s lists, with either line ending, and survives any damage to it', (file, write) => {
  fc.assert(fc.property(names, fc.nat(), textOf('"¦\'¦[¦{¦<!--¦\n¦=¦__proto__', 4), (all, at, damage) => {
    const text = write(all);
    const entries = entriesOf(file, text);
    expect(entries.map(({ name, version }) => [name.replace(/.*[/:]/, ''), version.includes('1.2')])).toEqual(all.map((name) => [name, true]));
    expect(entriesOf(file, crlf(text))).toEqual(entries);
    expect(() => entriesOf(file, text.slice(0, at % (text.length + 1)) + damage + '['.repeat(at % 2 ? 0 : 20_000))).not.toThrow();
  }), { ...settings, numRuns: 20 });
});

it.each<[string, (name: string) => string, string]>([
  ['a.ts', (name) => `import {\n  a,\n} from '${name}/sub';`, '//'], ['a.py', (name) => `from ${name}.sub import a`, '#'], ['a.go', (name) => `import "${name}"`, '//'],
  ['a.rs', (name) => `use ${name}::a;`, '//'], ['A.java', (name) => `import ${name};`, '//'], ['a.rb', (name) => `require '${name}'`, '#'],
  ['a.c', (name) => `#include <${name}/a.h>`, '//'], ['a.dart', (name) => `import 'package:${name}/a.dart';`, '//'],
])('reads back what %s imports, with either line ending, and nothing from a comment', (file, line, comment) => {
  const read = (text: string) => importsOf(new Source(file, text, languageOf(file))).map(({ name }) => name);
  fc.assert(fc.property(names, names, (used, unused) => {
    const text = lines(line)(unused).replace(/^(?=.)/gm, `${comment} `) + lines(line)(used);
    expect([read(text), read(crlf(text))]).toEqual([used, used]);
  }), { ...settings, numRuns: 30 });
});

it('takes no value or comment for SQL, and sees the statement after it', () => {
  const acts = (sql: string) => runs(`psql <<'END'\n${sql}\nEND`, place).flatMap((run) => run.acts);
  const inert = textOf('drop table t¦delete from t¦;¦\n¦--¦/*¦"¦$$¦ ¦begin¦\\').map((text) => text.replace(/['\0]|\*\//g, ' '));
  fc.assert(fc.property(inert, fc.boolean(), (text, quoted) => {
    const query = quoted ? `select '${text}';` : `/* ${text} */ select 1;`;
    expect([acts(query), acts(`${query}\nupdate t set a = 1`)]).toEqual([[], ['write-database']]);
  }), settings);
});

it('writes a PowerShell string as it is, and runs nothing in it', () => {
  fc.assert(fc.property(textOf('Remove-Item a.txt¦;¦|¦$(¦)¦"¦\'¦`¦#¦<#¦}¦ ¦>', 10), (drawn) => {
    const text = `x${drawn.replace(/[\0\r\n]/g, '')}`;
    const command = `Set-Content -Path b.txt -Value '${text.replaceAll('\'', '\'\'')}'`;
    expect(files({ kind: 'shell', command, powershell: true }, place)).toMatchObject([{ path: 'b.txt', after: `${text}\n` }]);
  }), settings);
});

it('applies an envelope patch to any run of lines, with either line ending', () => {
  const old = ['one', 'two', 'three'];
  fc.assert(fc.property(fc.nat(2), fc.nat(2), names, fc.boolean(), (start, length, added, isDos) => {
    const body = old.map((line, at) => (at === start ? added.map((each) => `+${each}\n`).join('') : '') + `${at >= start && at < start + length ? '-' : ' '}${line}\n`);
    const text = `*** Begin Patch\n*** Update File: a.txt\n@@\n${body.join('')}*** End Patch\n`;
    const [{ after = 'one\ntwo\nthree\n' } = {}] = files({ kind: 'patch', text: isDos ? crlf(text) : text }, place);
    expect(after).toBe(lines(String)(old.toSpliced(start, length, ...added)));
  }), settings);
});

it.each([
  ['PowerShell', `Get-Item ${'('.repeat(5000)}`], ['negations', `Get-Item a; ${'-not '.repeat(5000)}`], ['Python', `python -c '${'('.repeat(5000)}'`],
  ['find', `find . ${'! '.repeat(5000)} -delete`], ['a condition', `[[ ${'( '.repeat(5000)}a${' )'.repeat(5000)} ]]`],
])('declines deep nesting in %s', (_, command) => expect(() => changes(command, place)).toThrow(/nesting limit/));
