import path from 'node:path';
import { groupBy } from '../../lists';
import { type Declaration, declarationsOf } from '../declarations';
import { JS } from '../languages';
import { piece, type Source } from '../source';
import { type Fact, listedAt, matched, named, type Reading, UNLISTED } from './aspect';
import { keysAt } from './fields';

const ownedBy = (owner: string, facts: Fact[]): Fact[] => facts.map((fact) => ({ ...fact, owner }));

/** What a component with no props type takes from its first parameter. */
function taken({ name: owner, at, end, parameters: [first] = [] }: Declaration, source: Source): Fact[] {
  if (!first) return [];
  if (source.code[first.start] === '{') return keysAt(source, first.start, owner, 0);
  const reads = source.find(/\bprops\.(\w+)/, 'code', { start: at, end }).map(({ start, groups: [name = ''] }) => ({ at: start, name }));
  return ownedBy(owner, [...reads, { at, name: UNLISTED }]);
}

/** Vue, Svelte, Angular and `propTypes` list props apart from any function. */
function listed(source: Source, file: string): Fact[] {
  const inTypes = source.find(/\bdefineProps<\{/).flatMap(({ end }) => source.find(/\b(\w+)\??:/, 'code', source.bracketAt(end - 1)))
    .map(({ start, groups: [name = ''] }) => ({ at: start, name }));
  return [
    ...ownedBy(file, [...inTypes, ...matched(source, source.path.endsWith('.svelte') ? /\bexport let (\w+)/ : /@Input\(\) (\w+)/)]),
    ...source.find(/\bdefineProps\([{[]|^ {0,4}props: [{[]|\b(\w+)\.propTypes = \{/)
      .flatMap(({ end, groups: [owner = file] }) => ownedBy(owner, listedAt(source, end - 1))),
  ];
}

function propsOf(source: Source): Fact[] | undefined {
  if (!JS.includes(source.language)) return [];
  const declarations = declarationsOf(source);
  if (!declarations) return undefined;
  const file = path.posix.parse(source.path).name;
  const members = groupBy(declarations.filter(({ parent, local }) => parent?.kind === 'type' && !local), ({ owner = '' }) => owner);
  // Each props type belongs to the first component that takes it, or else to the one that its name suggests.
  const owners = new Map([...members.keys()].filter((type) => type.endsWith('Props')).map((type) => [type, type.slice(0, -5) || file]));
  const components = declarations.filter(({ kind, name, parent }) => kind === 'function' && /^[A-Z]/.test(name) && !parent);
  const untyped = components.reverse().filter(({ name, at, parameters: [first] = [] }) => {
    const type = piece(source.code, { start: at + name.length, end: first?.end ?? at }).match(/\b[A-Z]\w*/g)?.find((word) => members.has(word));
    if (type) owners.set(type, name);
    return !type;
  });
  return [
    ...[...owners].flatMap(([type, owner]) => (members.get(type) ?? [])
      .map(({ at, name, end }) => ({ at, name, owner, value: source.plainAt({ start: at + name.length, end }) }))),
    ...untyped.flatMap((component) => taken(component, source)),
    ...listed(source, file),
  ];
}

/** A prop that becomes optional, or takes more values, still serves its callers. */
export const PROPS: Reading = {
  say: (name) => `the prop ${name}`,
  facts: (source, symbol) => named(propsOf(source), symbol),
  serves: (old, fresh, exact) => !exact && (fresh === `?${old}` || fresh.startsWith(`${old}|`)),
};
