import path from 'node:path';
import { applyEdits, modify, parse } from 'jsonc-parser';
import { inside, upward } from '../../../platform/files';
import { byName } from '../options';
import type { Call, Shell } from '../shell/shell';
import { isKnown, type Text } from '../unknown';

/** The nearest of these files at or above the shell's folder, without leaving the worktree. A name may hold wildcards. */
export function nearest(names: readonly string[], shell: Shell): string | undefined {
  const start = shell.resolve('.');
  for (const folder of start === undefined ? [] : upward(start)) {
    const here = shell.within(folder);
    const [found] = here.resolveAll(names.flatMap((name) => here.glob(name)));
    if (found !== undefined || !inside(shell.place.worktree, folder)) return found;
  }
  return undefined;
}

export function packageOf(shell: Shell): { file: string; fields: Record<string, unknown> } | undefined {
  const file = nearest(['package.json'], shell);
  const text = file && shell.disk.read(file);
  try {
    return file && text ? { file, fields: Object(parse(text)) as Record<string, unknown> } : undefined;
  } catch {
    return undefined;
  }
}

const MEMBER_FLAGS = byName({ npm: '-w --workspace', 'pnpm bun': '-F --filter', cargo: '-p --package', uv: '--package' });

/** The shell that a package manager works in, after its flags for another folder or a workspace. */
export function workspaceOf({ operands, options, program, shell }: Call): Shell {
  const moved = shell.within(options.value(`--prefix -C --dir --cwd --directory --working-dir ${program === 'uv' ? '--project' : ''}`));
  const manifest = options.value('--manifest-path');
  if (manifest !== undefined) return moved.within(path.dirname(manifest));
  const member = program === 'yarn' && operands[0] === 'workspace' ? operands[1] : options.value(MEMBER_FLAGS.get(program) ?? '');
  const isForAll = options.has(`--workspaces -ws --recursive ${program === 'pnpm' ? '-r' : ''}`);
  if (member === undefined) return isForAll ? moved.fork({ cwd: undefined }) : moved;
  const guesses = [member, ...['packages', 'apps', 'crates'].map((parent) => `${parent}/${path.basename(member)}`)];
  return moved.fork({ cwd: moved.resolve(guesses.find((name) => moved.kindOf(name) === 'folder')) });
}

const MAX_FIELDS = 50;
const formattingOptions = { insertSpaces: true, tabSize: 2 };

function setFields(shell: Shell, fields: readonly [keys: string, value: Text][] | undefined): void {
  const file = packageOf(shell)?.file;
  const edit = (text: string): Text => {
    try {
      return fields?.reduce((edited, [keys, value]) => applyEdits(edited, modify(edited, keys.split('.'), value, { formattingOptions })), text);
    } catch {
      return undefined;
    }
  };
  if (file) shell.disk.generate(() => shell.disk.change(file, fields && fields.length <= MAX_FIELDS ? edit : undefined));
}

function bumped(version: unknown, how: string): Text {
  const parts = /^(\d+)\.(\d+)\.(\d+)$/.exec(String(version))?.slice(1).map(Number);
  const place = ['major', 'minor', 'patch'].indexOf(how);
  if (place < 0) return /^v?(\d.*)/.exec(how)?.[1];
  return parts?.map((part, index) => (index < place ? part : index === place ? part + 1 : 0)).join('.');
}

export function editGoMod({ operands, options, shell }: Call): void {
  const file = operands[0] === 'mod' && operands[1] === 'edit' && !options.has('-json -print') && nearest(['go.mod'], shell);
  if (file) shell.disk.generate(() => shell.disk.change(file));
}

/** `npm pkg set`, `npm pkg delete` and `npm version`. */
export function editManifest(call: Call): void {
  const [subcommand, first, ...rest] = call.operands;
  if (first === undefined || (subcommand !== 'version' && subcommand !== 'pkg')) return;
  const shell = workspaceOf(call);
  if (subcommand === 'version') {
    const version = bumped(packageOf(shell)?.fields.version, first);
    setFields(shell, isKnown(version) ? [['version', version]] : undefined);
  } else if (first === 'set' || first === 'delete') {
    const fields = rest.map((word): [string, Text] => [word.replace(/=.*/s, ''), first === 'set' ? word.slice(word.indexOf('=') + 1) : undefined]);
    setFields(shell, rest.every(isKnown) && !call.options.has('--json') ? fields : undefined);
  }
}
