import path from 'node:path';
import { declaredIn } from '../../code/workspace';
import type { DependencyEffect } from '../../effect';
import { lookup } from '../command';
import { byName } from '../options';
import type { Call, Program, Shell } from '../shell/shell';
import { isKnown } from '../unknown';
import { nearest, workspaceOf } from './manifest';

const VERBS = {
  add: [
    'npm|pnpm|bun|pip|pipenv|conda|mamba|micromamba|gem install', 'pnpm|yarn|bun|uv|poetry|pdm|cargo|bundle add', 'uv pip install', 'go get',
    'composer require', 'dotnet add', 'dotnet package add', 'yarn workspace * add', 'dart|flutter pub add', 'expo install', 'deno add',
  ],
  remove: [
    'npm|pip|pipenv|gem|conda uninstall', 'pnpm|yarn|bun|uv|poetry|pdm|cargo|bundle|composer|conda|mamba|dotnet remove', 'uv pip uninstall',
    'dart|flutter pub remove',
  ],
  upgrade: [
    'npm|pnpm|yarn|bun|poetry|pdm|pipenv|cargo|bundle|composer|conda|mamba|gem update', 'cargo upgrade',
    'uv lock|sync -U|--upgrade|-P|--upgrade-package', 'ncu|npm-check-updates -u|--upgrade !-x|--reject', 'npm audit fix', 'dart|flutter pub upgrade',
  ],
};
const verbsOf = lookup(VERBS);
const SUBCOMMAND = /^(install|add|get|require|uninstall|remove|update|upgrade|lock|sync|fix)$/;

/** The manifest, then the lock files with the usual one first. */
const FILES = byName({
  npm: ['package.json', 'package-lock.json'], pnpm: ['package.json', 'pnpm-lock.yaml'], yarn: ['package.json', 'yarn.lock'],
  bun: ['package.json', 'bun.lock', 'bun.lockb'], 'ncu npm-check-updates expo': ['package.json'], deno: ['deno.json', 'deno.lock'],
  uv: ['pyproject.toml', 'uv.lock'],
  poetry: ['pyproject.toml', 'poetry.lock'], pdm: ['pyproject.toml', 'pdm.lock'], pipenv: ['Pipfile', 'Pipfile.lock'], go: ['go.mod', 'go.sum'],
  cargo: ['Cargo.toml', 'Cargo.lock'], bundle: ['Gemfile', 'Gemfile.lock'], composer: ['composer.json', 'composer.lock'], dotnet: ['*.csproj'],
  'dart flutter': ['pubspec.yaml', 'pubspec.lock'], 'pip conda mamba micromamba gem': [],
});

const SPEC = /^(@?\w[\w./-]*)(?:\[[^\]]*\])? ?(?:[@:]|(?=[=<>~!]))?(.*)$/s;

/** A package's name and version. Paths, archives and URLs name no package. */
function specOf(word: string): { name: string; version: string } | undefined {
  const [, name, version = ''] = (isKnown(word) && word.length < 300 && SPEC.exec(word.replace(/^(npm|jsr):/, ''))) || [];
  const isLocal = /^(workspace|file|link|git)[:+]|^\/\/|^\+/.test(version)
    || /\.(whl|tgz|gz|zip|txt|gem|[cf]sproj)$|^(file|link|github)$/.test(name ?? '');
  return name === undefined || isLocal ? undefined : { name, version };
}

/** Long flags that take no value. The word after any other may be its value, as in `--only production`, and so names no package. */
const SWITCH = new RegExp(`^--(${[
  '(no|save|ignore|prefer|disable|with-all|allow)(-.*)?', 'dev|exact|tilde|optional|peer|prod|production|editable|user|system|pre|upgrade',
  'force(-reinstall)?|legacy-peer-deps|break-system-packages|quiet|silent|verbose|yes|offline|frozen|locked|build|latest|recursive',
  'workspace-root|package-lock-only|lockfile-only|prerelease',
].join('|')})$`);

const maybeValues = (args: readonly string[]): Set<string> => new Set(args.filter((_, index) => {
  const flag = args[index - 1] ?? '';
  return /^--[\w-]+$/.test(flag) && !SWITCH.test(flag);
}));

const keyOf = (name: string): string => name.toLowerCase().replace(/[_.]/g, '-');
const numbersOf = (version: string): string => /\d+(\.\d+)*/.exec(version)?.[0] ?? '';

/** `react@18` asks for nothing other than a declared `^18.2.0`. */
function asksAnother(version: string, declared: string): boolean {
  return version !== '' && (numbersOf(version) === '' || !`${numbersOf(declared)}.`.startsWith(`${numbersOf(version)}.`));
}

function changesOf(call: Call, verb: keyof typeof VERBS, shell: Shell): Omit<DependencyEffect, 'kind'>[] {
  const { operands, options, program } = call;
  if (program === 'dotnet' && !operands.includes('package')) return [];
  const last = Math.max(operands.findIndex((word) => SUBCOMMAND.test(word)), program === 'dotnet' ? operands.indexOf('package') : -1);
  const [given, values] = [operands.slice(last + 1), maybeValues(call.args)];
  const flagged = options.values(program === 'cargo' && verb === 'upgrade' ? '-p --package' : '-P --upgrade-package');
  const words = [...given, ...flagged];
  const specs = [...given.filter((word) => !values.has(word)), ...flagged].flatMap((word) => specOf(word) ?? []);
  const upgrades = verb === 'upgrade' || options.has(program === 'go' ? '-u' : '-U --upgrade');
  const namesNone = words.every((word) => program === 'go' && /^(\.|all$)/.test(word)) && (program === 'pnpm' || !options.has('-r --requirement -e'));
  if (upgrades && namesNone) {
    const [manifest = '', ...locks] = FILES.get(program) ?? [];
    if (!manifest || shell.scope.cwd === undefined) return [{ op: 'upgrade', name: '*' }];
    return [{ op: 'upgrade', name: '*', listedIn: [[manifest], locks].flatMap((names) => nearest(names, shell) ?? []) }];
  }
  const dev = options.has(`-D --save-dev --dev ${/^(bun|pipenv|pdm)$/.test(program) ? '-d' : ''}`)
    || options.values('-G --group -g').some((group) => group !== 'main');
  const folder = shell.scope.cwd ?? call.shell.scope.cwd ?? shell.place.cwd;
  const declared = new Map([...declaredIn(folder)].map(([name, version]) => [keyOf(name), version]));
  return specs.flatMap(({ name, version }): Omit<DependencyEffect, 'kind'>[] => {
    if (verb !== 'add' || version === 'none') return [{ op: version === 'none' ? 'remove' : verb, name }];
    // The installers themselves are not the project's dependencies.
    if (/^(pip|setuptools|wheel)$/.test(name)) return [];
    const has = declared.get(keyOf(name));
    if (has === undefined) return [{ op: 'add', name, ...(dev && { dev }) }];
    return upgrades || asksAnother(version || (options.value('-v --version --vers') ?? ''), has) ? [{ op: 'upgrade', name }] : [];
  });
}

/** Updating within the declared ranges rewrites only the lock file, with these managers. */
const LOCK_ONLY = /^(npm|uv|poetry|pdm|pipenv|cargo|bundle|composer|dart|flutter)$/;

function writeFiles({ program, operands, options }: Call, verb: string, manifest: string, shell: Shell): void {
  if (operands[0] === 'pip' || options.has('--no-save')) return;
  const locks = FILES.get(program)?.slice(1) ?? [];
  const lock = nearest(locks, shell) ?? (locks[0] && path.join(path.dirname(manifest), locks[0]));
  shell.disk.generate(() => {
    if (verb !== 'upgrade' || !LOCK_ONLY.test(program) || operands[0] === 'upgrade') shell.disk.write(manifest, undefined);
    if (lock && !options.has('--no-package-lock --no-lockfile')) shell.disk.write(lock, undefined);
  });
}

function manage(call: Call): void {
  const { operands, options, program } = call;
  const [verb] = verbsOf(call);
  const shell = workspaceOf(call);
  call.run.where = shell.where();
  if (!verb || call.shell.scope.remote) return;
  // A tool for the whole machine is no dependency of the project.
  if (options.has(program === 'bundle' ? '' : '-g --global')) return;
  // pip installs where it is told to, or else into the environment that it is part of.
  const target = operands[0] === 'pip' || program === 'pip' ? options.value('-t --target') ?? call.folder : undefined;
  const changes = shell.isAside() || shell.within(target).isAside() ? [] : changesOf(call, verb, shell);
  if (changes.length === 0) return;
  const manifest = nearest(FILES.get(program)?.slice(0, 1) ?? [], shell);
  const where = manifest === undefined ? shell.where() : shell.disk.labelOf(manifest);
  for (const change of changes) shell.effects.push({ kind: 'dependency', ...change, where });
  if (manifest) writeFiles(call, verb, manifest, shell);
}

export const MANAGERS = new Map<string, Program>([...FILES.keys()].map((program) => [program, manage]));
