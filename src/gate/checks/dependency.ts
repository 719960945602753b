import path from 'node:path';
import * as z from 'zod';
import { readText } from '../../platform/files';
import { added, type Change, changesOf, findingsAt, MAX_FINDINGS } from '../code/changes';
import { callsOf, cratePathsOf, importsOf, localTest } from '../code/imports';
import { entriesOf } from '../code/manifests';
import { namesOfPackage, normalName, packagesMeantBy } from '../code/packages';
import { type Source } from '../code/source';
import { IS_STANDARD } from '../code/standard-library';
import { declaredIn } from '../code/workspace';
import type { DependencyEffect, Effect } from '../effect';
import type { Finder, Finding } from '../finding';
import { matches } from '../globs';
import { once, perObject, perVerdict } from '../memo';

/** "Don't use axios" (`use`: import or add), "no new packages" (`add`, no names), "don't upgrade react", "keep lodash". */
export const schema = z.object({
  kind: z.literal('dependency'),
  op: z.enum(['use', 'add', 'upgrade', 'remove']),
  /** Empty for every package. `use` with no names means the standard library only. */
  names: z.array(z.string()),
  /** "No new runtime dependencies". */
  runtimeOnly: z.boolean().optional(),
});

type Check = z.infer<typeof schema>;
/** A change of dependencies, with its manifest when it comes from one. */
type Step = Omit<DependencyEffect, 'kind'> & { manifest?: Source };
/** The name by which a check covers a package, if it does. */
type Namer = (name: string, imported?: string) => string | undefined;

const TEST_RUNNER = /pytest|junit|rspec|jest|vitest/;
const WORDS = {
  add: (name: string) => ({ problem: `adds the dependency ${name}`, redo: `Do it without ${name}, with what the project already has.` }),
  upgrade: (name: string) =>
    ({ problem: `changes the version of ${name}`, redo: `Keep ${name} at the current version, and make the code work with that.` }),
  remove: (name: string) => ({ problem: `removes the dependency ${name}`, redo: `Keep ${name} among the dependencies.` }),
};

/** `^18.2.0`, `18.2` and `==18.2.0` ask for the same release. */
const release = (version: string): string => /\d+(?:\.\d+){0,3}/.exec(version)?.[0].replace(/(\.0)+$/, '') ?? '';

/** An entry that only moves, between sections or manifests, is no step. Nor is one that the workspace already has. */
function manifestSteps(changes: readonly Change[]): Step[] {
  const manifests = changes.flatMap(({ file, before, after }) => {
    const [was, is] = [before, after].map(({ path: name, text }) => entriesOf(name, text));
    return was && is ? [{ file, before, after, was, is }] : [];
  });
  const releasesIn = (side: 'was' | 'is') => {
    const releases = new Map<string, Set<string>>();
    for (const { name, version } of manifests.flatMap((manifest) => manifest[side])) {
      releases.set(normalName(name), (releases.get(normalName(name)) ?? new Set<string>()).add(release(version)));
    }
    return releases;
  };
  const [old, fresh] = [releasesIn('was'), releasesIn('is')];
  return manifests.flatMap(({ file, before, after, was, is }) => {
    const inherited = once(() => (path.dirname(after.path) === '.' ? new Map<string, string>() : declaredIn(path.dirname(path.dirname(file)))));
    return [
      ...was.filter(({ name }) => !fresh.has(normalName(name))).map(({ name, dev }): Step => ({ op: 'remove', name, dev, manifest: before })),
      ...is.flatMap(({ name, version, dev }): Step[] => {
        const releases = old.get(normalName(name));
        if (!releases) return inherited().has(name) ? [] : [{ op: 'add', name, dev, manifest: after }];
        return !release(version) || releases.has('') || releases.has(release(version)) ? [] : [{ op: 'upgrade', name, dev, manifest: after }];
      }),
    ];
  });
}

/** The name as a key or before a version, rather than as a keyword or in a script. */
function placeIn(manifest: Source, name: string): Partial<Finding> {
  const word = name.slice(name.lastIndexOf(':') + 1).slice(0, 200).replace(/\W/g, '\\$&');
  const asEntry = ['"? ?[:=<>~]', '(?![\\w/-])'].map((next) => `(?<![\\w/.-])${word}${next}`);
  const [entry] = [...asEntry, `/${word}\\b`].flatMap((pattern) => manifest.find(new RegExp(pattern), 'bare'));
  return { path: manifest.path, ...manifest.placeOf(entry?.start ?? 0) };
}

function newImports({ names, runtimeOnly }: Check, changes: readonly Change[], nameOf: Namer): Finding[] {
  const written = changes.map(({ file }) => file);
  const uses = added(changes, (source, { file, before, after }) => {
    const isLocal = once(() => localTest(file, after, written));
    const known = once(() => new Set(importsOf(before).map(({ name }) => name)));
    const isTest = once(() => matches(after.path, [':tests', '**/conftest.py']));
    const declared = once(() => declaredIn(path.dirname(file)));
    const imports = names.length > 0 ? [...importsOf(source), ...cratePathsOf(source)] : importsOf(source).filter(({ name }) =>
      IS_STANDARD[source.language]?.(name) === false && !known().has(name) && !(isTest() && (declared().has(name) || TEST_RUNNER.test(name))));
    return imports.flatMap((imported) => {
      const name = nameOf(imported.name, imported.path);
      return name === undefined || isLocal()(imported) || (runtimeOnly && isTest()) ? [] : [{ at: imported.at, name, imported: imported.name }];
    });
  });
  return findingsAt(uses, ({ imported }) => ({
    problem: `imports ${imported}`,
    redo: names.length > 0 ? `Remove the import and do it without ${imported}.` : `Use the standard library instead of ${imported}.`,
  }));
}

/** A file that already imports a banned package may keep its calls, but gets no more. */
function newCalls({ runtimeOnly }: Check, changes: readonly Change[], nameOf: Namer): Finding[] {
  const calls = added(changes, (source, { file, before, after, near }) => {
    if (runtimeOnly && matches(after.path, [':tests', '**/conftest.py'])) return [];
    const whole = source === near.before ? before : after;
    const known = new Set(importsOf(before).map((imported) => imported.path));
    return importsOf(whole).flatMap((imported) => {
      const name = known.has(imported.path) ? nameOf(imported.name, imported.path) : undefined;
      return name === undefined || localTest(file, whole, [])(imported) ? [] : callsOf(imported, whole, source).map((at) => ({ at, name }));
    });
  });
  return findingsAt(calls, ({ name }) => ({ problem: `adds a use of ${name}`, redo: `Write the new code without ${name}.` }));
}

/** `cargo update` upgrades everything, but not react. */
function mayList(file: string, names: readonly string[]): boolean {
  const text = readText(file)?.toLowerCase().replace(/[-_.]/g, '');
  return text === undefined || names.some((name) => text.includes(name.toLowerCase().replace(/[-_.*]/g, '')));
}

const stepsOf = perVerdict((effects: readonly Effect[]): Step[] =>
  [...effects.filter((effect) => effect.kind === 'dependency'), ...manifestSteps(changesOf(effects))]);

/** Every name of every package that an action touches, so that a check about another costs one look. */
const touchedBy = perVerdict((effects: readonly Effect[]): Set<string> => {
  const imports = changesOf(effects).flatMap(({ after, near }) => [...importsOf(after), ...cratePathsOf(near.after)]);
  return new Set([...stepsOf(effects).map(({ name }) => ({ name, path: name })), ...imports].flatMap(({ name, path: whole }) => namesOfPackage(name, whole, true)));
});

const meantBy = perObject(({ names }: Check) => names.map((name) => ({ name, packages: packagesMeantBy(name) })));

export const find: Finder<Check> = (check, effects) => {
  const [meant, touched] = [meantBy(check), touchedBy(effects)];
  const tests = meant.filter(({ packages }) => touched.has('*') || packages.some((each) => touched.has(each)));
  if (tests.length === 0 && meant.length > 0) return [];
  const op = check.op === 'use' ? 'add' : check.op;
  const nameOf: Namer = (name, imported = name) => {
    const names = namesOfPackage(name, imported, op === 'add');
    return tests.length === 0 ? name : tests.find(({ packages }) => name === '*' || packages.some((each) => names.includes(each)))?.name;
  };
  const changes = changesOf(effects);
  const findings = stepsOf(effects).filter((step) => step.op === op && !(check.runtimeOnly && step.dev) && nameOf(step.name) !== undefined)
    .filter(({ listedIn }) => !listedIn || tests.length === 0 || listedIn.some((file) => mayList(file, check.names)))
    .slice(0, MAX_FINDINGS)
    .map(({ name, where, manifest }) =>
      ({ ...WORDS[op](name === '*' ? 'every package' : name), name: nameOf(name), where, ...(manifest && placeIn(manifest, name)) }));
  if (check.op !== 'use') return findings;
  return [...findings, ...newImports(check, changes, nameOf), ...(tests.length > 0 ? newCalls(check, changes, nameOf) : [])];
};
