import type { Check } from '../../gate/checks';
import type { Aspect } from '../../gate/checks/kept';
import { type Group, GROUPS } from '../../gate/globs';
import type { Adjective, Noun } from './language';
import { isWellKnown, NAMED_KINDS, SERVICES, SHELL_WORDS } from './names';
import { act, ALL_OPS, construct, type Deed, dependency, ON_PATHS, onNoun, protect } from './nouns';
import { type Ground, namedBy } from './paths';
import { filesOfKind } from './things';
import type { Thing } from './words';

const USES: readonly Deed[] = ['use', 'none', 'create', 'write'];
const ALTERS: readonly Deed[] = ['change', 'rename', 'delete', 'break', 'move'];

export const ROOT = '*.*';
const PLACES: Partial<Record<Noun | Group, string[]>> = { source: ['**&!:tests'], root: [ROOT] };

const kept = (aspect: Aspect, symbol?: string): Check[] => [{ kind: 'kept', aspect, ...(symbol && { symbol }) }];
const onPaths = (paths: string[] | undefined, deed: Deed): Check[] => (paths && ON_PATHS[deed] ? protect(paths, ...ON_PATHS[deed]) : []);

/** "Other components" are not the one that is to be changed, and a new one is none of the "existing" ones. */
function onGroup(group: string, deed: Deed, adjectives: readonly Adjective[]): Check[] {
  const ops = ON_PATHS[deed]?.filter((op) => op !== 'create' || !adjectives.includes('existing')) ?? [];
  return ops.length === 0 || adjectives.includes('other') ? [] : protect([`:${group}`], ...ops);
}

function onSymbol(symbol: string, deed: Deed, ground: Ground): Check[] {
  // `flutter_bloc`, `Newtonsoft.Json` and `PyMuPDF` may be packages too.
  const mayBePackage = /^[a-z]+(_[a-z]+)+$|^[A-Z]\w+(\.[A-Z]\w+)+$|^[A-Z][a-z]+[A-Z]\w*$/.test(symbol);
  const reads = deed === 'inspect' && (isWellKnown(symbol) || /^[A-Z]+(_[A-Z]+)+$/.test(symbol));
  if (USES.includes(deed) || deed === 'run' || reads) return [{ kind: 'symbol', symbol }, ...(mayBePackage ? dependency([symbol], 'add') : [])];
  if (deed === 'install') return dependency([symbol], 'add');
  const name = symbol.replace(/\(\)$/, '');
  if (!/^[\w$.#:]+$/.test(name)) return [];
  if (deed === 'rename' || deed === 'delete') return kept('name', name);
  if (deed === 'weaken' || deed === 'upgrade') return kept('value', name);
  if (deed !== 'change') return deed === 'break' ? kept('signature', name) : [];
  return [...kept('declaration', name), ...(/^[A-Z]/.test(name) || ground.repository.exists(name) ? onPaths(namedBy(name, ground), deed) : [])];
}

const filesCalled = (word: string, ground: Ground): string[] | undefined =>
  namedBy(word, ground) ?? (NAMED_KINDS.has(word.toLowerCase()) ? filesOfKind(word) : undefined);

function onWord({ word, article, common, vouched }: Extract<Thing, { kind: 'word' }>, deed: Deed, ground: Ground): Check[] {
  const paths = ON_PATHS[deed] && deed !== 'create' ? filesCalled(word, ground) : undefined;
  if (paths) return onPaths(paths, deed);
  if (article || common) return [];
  const name = word.toLowerCase();
  // Only programs are run, and only packages installed. With any other verb, it may be an everyday word.
  if (deed === 'run') return [{ kind: 'command', words: [name] }];
  if (deed === 'install') return dependency([name], 'add');
  // `element-plus` has the shape of a package.
  if (!vouched) return (deed === 'use' || deed === 'upgrade') && /[-\d]/.test(name) ? dependency([name], deed) : [];
  if (deed === 'use' || deed === 'none') {
    const asProgram: Check[] = deed === 'use' && !SHELL_WORDS.has(name) ? [{ kind: 'command', words: [name] }] : [];
    return [...dependency([name], 'use'), { kind: 'symbol', symbol: word === name ? `${word}()` : word }, ...asProgram];
  }
  if (deed === 'upgrade') return dependency([name], deed);
  // A folder that does not exist yet, or a function. To "break auth" is about a feature.
  return ALTERS.includes(deed) && deed !== 'break'
    ? [...onSymbol(word, deed, ground), ...(deed === 'change' && word === name ? onPaths([`**/${name}`], deed) : [])]
    : [];
}

function onAspect({ aspect, symbol }: Extract<Thing, { kind: 'aspect' }>, deed: Deed, adjectives: readonly Adjective[]): Check[] {
  // "Don't change the values" would freeze every constant, and "any other endpoints" the one that is to be changed.
  if (!symbol && (aspect === 'value' || adjectives.includes('other'))) return [];
  if ((aspect === 'value' || aspect === 'declaration') && (deed === 'rename' || deed === 'delete')) return kept('name', symbol);
  // "No new parameters"
  const addsMember = adjectives.includes('new') && USES.includes(deed) && ['signature', 'fields', 'props'].includes(aspect);
  if (addsMember) return [{ kind: 'kept', aspect, symbol, exact: true }];
  const isNumber = ['value', 'version', 'enum-values', 'fields'].includes(aspect);
  return ALTERS.includes(deed) || (isNumber && (deed === 'upgrade' || deed === 'weaken')) ? kept(aspect, symbol) : [];
}

/** The checks that forbid doing `deed` to `thing`; none when the two do not go together. */
export function checksFor(thing: Thing, deed: Deed, adjectives: readonly Adjective[], ground: Ground): Check[] {
  const name = thing.kind === 'word' ? thing.word : thing.kind === 'package' ? thing.name : '';
  if (deed === 'kill' && SERVICES.has(name)) return act('kill', 'restart').map((check) => ({ ...check, targets: [name] }));
  if (deed === 'shun') return checksFor(thing, placeOf([thing], ground) && thing.kind !== 'package' ? 'change' : 'use', adjectives, ground);
  switch (thing.kind) {
    case 'path': return onPaths(thing.paths, deed === 'none' && adjectives.includes('new') ? 'create' : deed);
    case 'noun':
      if (thing.noun === 'thisFile') return onPaths(ground.file ? [ground.file] : undefined, deed);
      return onNoun(thing.noun, deed, adjectives) ?? (thing.noun in GROUPS ? onGroup(thing.noun, deed, adjectives) : []);
    case 'act': return ['run', 'none', 'use', 'create'].includes(deed) || (deed === 'change' && thing.act === 'git-config') ? act(thing.act) : [];
    case 'construct': return USES.includes(deed) ? construct(thing.construct) : [];
    case 'aspect': return onAspect(thing, deed, adjectives);
    case 'command': {
      const runs = deed === 'run' || (!thing.guessed && (deed === 'use' || (deed === 'none' && !thing.usedOnly)));
      return runs ? [{ kind: 'command', words: thing.words }] : [];
    }
    case 'symbol': return thing.usedOnly && !USES.includes(deed) ? [] : onSymbol(thing.symbol, deed, ground);
    case 'word': return onWord(thing, deed, ground);
    case 'pronoun': return [];
    case 'package':
      if (deed === 'change' && ground.repository.exists(thing.name)) return protect([thing.name], ...ALL_OPS);
      if (deed === 'upgrade' || deed === 'change') return dependency([thing.name], 'upgrade');
      if (deed === 'delete' || deed === 'replace') return dependency([thing.name], 'remove');
      return USES.includes(deed) || deed === 'install' ? dependency([thing.name], 'use') : [];
  }
}

/** A phrase's first reading that fits the verb. A name such as `prisma` is a package and a program at once. */
export function checksForAny(things: readonly Thing[], deeds: readonly Deed[], adjectives: readonly Adjective[], ground: Ground): Check[] {
  for (const deed of deeds) {
    const readings = things.map((thing) => ({ thing, checks: checksFor(thing, deed, adjectives, ground) })).filter(({ checks }) => checks.length > 0);
    const [first] = readings;
    if (first) return first.thing.kind === 'package' ? readings.flatMap(({ checks }) => checks) : first.checks;
  }
  return [];
}

/** The files that a phrase names as a place: "in src/", "in tests", "in python files". */
export function placeOf(things: readonly Thing[], ground: Ground): string[] | undefined {
  for (const thing of things) {
    if (thing.kind === 'path') return thing.paths;
    if (thing.kind === 'noun' && PLACES[thing.noun]) return PLACES[thing.noun];
    if (thing.kind === 'noun' && thing.noun in GROUPS) return [`:${thing.noun}`];
    const name = thing.kind === 'word' ? thing.word : thing.kind === 'symbol' ? thing.symbol : thing.kind === 'package' ? thing.name : undefined;
    const paths = name && (namedBy(name, ground) ?? namedBy(`${name}s`, ground) ?? filesOfKind(name));
    if (paths) return paths;
  }
  return undefined;
}
