import path from 'node:path';
import { relativePath } from '../../../platform/system';
import { Options } from '../options';
import { patch } from '../patch';
import type { Call, Program, Shell } from '../shell/shell';
import { isKnown, joined } from '../unknown';
import { fitsIgnore } from '../wildcard';

/** Each source with the path that it gets: inside the target where that is a folder. */
export function destinations(sources: readonly string[], target: string | undefined, shell: Shell, asFile = false): [string, string][] {
  const to = shell.resolve(target);
  if (!to) return [];
  const intoFolder = !asFile && (sources.length > 1 || target?.endsWith('/') || shell.disk.kindOf(to) === 'folder');
  return sources.flatMap((source): [string, string][] => {
    const from = shell.resolve(source);
    if (!from && !intoFolder) shell.disk.write(to, undefined);
    return from ? [[from, intoFolder ? path.join(to, path.basename(source)) : to]] : [];
  });
}

/** The arguments of cp, mv, ln and install. */
function transfers(args: readonly string[], shell: Shell): [string, string][] {
  const options = new Options(args, '-t --target-directory -S --suffix -m --mode -o -g');
  const folder = options.value('-t --target-directory');
  const pairs = folder === undefined
    ? destinations(options.operands.slice(0, -1), options.operands.at(-1), shell, options.has('-T'))
    : destinations(options.operands, `${folder}/`, shell);
  return pairs.filter(([from, to]) => (shell.disk.kindOf(from) ?? !/[*?]/.test(from)) && !(options.has('-n --no-clobber') && shell.disk.kindOf(to)));
}

export function move(args: readonly string[], shell: Shell): void {
  for (const [from, to] of transfers(args, shell)) shell.disk.move(from, to);
}

export function remove(files: readonly string[], recursive: boolean, { disk }: Shell): void {
  for (const file of files) if (recursive || !disk.isFolder(file)) disk.remove(file);
}

function rsync({ args, shell }: Call): void {
  const options = new Options(args, '-e --rsh --exclude --include --filter -f --exclude-from --files-from');
  const [sources, target = ''] = [options.operands.slice(0, -1), options.operands.at(-1)];
  if (options.operands.some((name) => /^[^/]{2,}:/.test(name)) || options.has('--include --filter -f --exclude-from --files-from')) return;
  const { disk } = shell;
  for (const source of sources) {
    const contents = source.endsWith('/');
    for (const [from, to] of destinations([source], !contents && shell.kindOf(source) === 'folder' ? `${target}/` : target, shell, contents)) {
      const skipsIn = (root: string) => (file: string) => options.values('--exclude').some((line) => fitsIgnore(relativePath(root, file), line));
      if (options.has('--delete') && disk.kindOf(from) === 'folder') {
        for (const file of disk.filesAt(to, skipsIn(to))) if (!disk.kindOf(path.join(from, path.relative(to, file)))) disk.remove(file);
      }
      disk.copy(from, to, skipsIn(from));
    }
  }
}

/** A program whose only file effect is the file that a flag names. */
const writesTo = (flags: string, valued = ''): Program => ({ args, shell }) => {
  for (const file of shell.resolveAll(new Options(args, `${flags} ${valued}`).values(flags))) shell.disk.write(file, undefined);
};

/** Which files an archive holds is not known, so only a folder or members that are named count. */
function extract(folder: string | undefined, members: readonly string[], shell: Shell): void {
  const into = shell.within(folder);
  if (members.length > 0) for (const file of into.resolveAll(members)) shell.disk.change(file);
  else for (const file of shell.resolveAll([folder])) if (file !== shell.scope.cwd) shell.disk.fill(file);
}

function tar({ args: [first = '', ...rest], shell }: Call): void {
  const options = new Options([/^[a-z]+$/i.test(first) ? `-${first}` : first, ...rest], '-f --file -C --directory --exclude --strip-components');
  if (options.has('-c --create')) for (const file of shell.resolveAll(options.values('-f --file'))) shell.disk.write(file, undefined);
  if (options.has('-x --extract') && !options.has('-O --to-stdout')) extract(options.value('-C --directory'), options.operands, shell);
}

function download({ options, program, shell }: Call): void {
  const [file, folder] = program === 'curl' ? ['-o --output', '--output-dir'] : ['-O --output-document', '-P --directory-prefix'];
  const byUrl = program === 'curl' ? options.has('-O --remote-name') : !options.has(`${file} --spider`);
  const urls = byUrl ? options.operands.filter((url) => url.includes('://')) : [];
  const names = [...options.values(file), ...urls.map((url) => path.posix.basename(url.split(/[?#]/)[0] ?? ''))];
  for (const each of shell.within(options.value(folder)).resolveAll(names)) shell.disk.write(each, undefined);
}

export const FILES: Record<string, Program> = {
  'cp install': ({ args, options, program, shell }) => {
    if (program === 'install' && options.has('-d')) return;
    for (const [from, to] of transfers(args, shell)) shell.disk.copy(from, to);
  },
  mv: ({ args, shell }) => move(args, shell),
  ln: ({ args, operands, options, shell }) => {
    for (const [, to] of transfers(operands.length === 1 ? [...args, '.'] : args.filter((arg) => arg !== '-n'), shell)) {
      if (options.has('-f --force') || !shell.disk.kindOf(to)) shell.disk.link(to);
    }
  },
  'rm unlink shred': ({ operands, options, shell }) => remove(shell.resolveAll(operands), options.has('-r -R --recursive'), shell),
  'rimraf trash trash-put del-cli': ({ operands, shell }) => remove(shell.resolveAll(operands.flatMap((name) => shell.matching(name))), true, shell),
  rmdir: ({ operands, shell }) => remove(shell.resolveAll(operands).filter((folder) => shell.disk.list(folder)?.length === 0), true, shell),
  mkdir: ({ args, shell }) => shell.resolveAll(new Options(args, '-m').operands).forEach((folder) => shell.disk.makeFolder(folder)),
  touch: ({ args, options, shell }) => {
    if (options.has('-c')) return;
    for (const file of shell.resolveAll(new Options(args, '-d -r -t').operands)) if (!shell.disk.kindOf(file)) shell.disk.write(file, '');
  },
  truncate: ({ args, shell }) => {
    const options = new Options(args, '-s --size -r');
    for (const file of shell.resolveAll(options.operands)) shell.disk.write(file, options.value('-s --size') === '0' ? '' : undefined);
  },
  'chmod chown chgrp': ({ args, shell }) => {
    for (const file of shell.resolveAll(args.filter((arg) => !/^-[Rvfch]+$|^--/.test(arg)).slice(1))) shell.disk.change(file);
  },
  dd: ({ args, shell, stdin }) => {
    const valueOf = (name: string): string | undefined => args.find((arg) => arg.startsWith(`${name}=`))?.slice(name.length + 1);
    const whole = args.every((arg) => /^(if|of|bs|status)=/.test(arg));
    const input = valueOf('if') ? shell.read(valueOf('if')) : stdin;
    for (const file of shell.resolveAll([valueOf('of')])) shell.disk.write(file, whole ? input : undefined);
  },
  'tee sponge': ({ operands, options, shell, stdin }) => {
    for (const file of shell.resolveAll(operands)) shell.disk[options.has('-a --append') ? 'append' : 'write'](file, stdin);
    return stdin;
  },
  cat: ({ args, operands, shell, stdin }) => {
    if (!shell.heard || args.length > operands.length) return undefined;
    return joined((args.length > 0 ? args : ['-']).map((name) => (name === '-' ? stdin : name === '/dev/null' ? '' : shell.read(name))));
  },
  patch: ({ args, shell, stdin }) => {
    const options = new Options(args, '-p --strip -i --input -d --directory -o --output -r -F');
    const input = options.value('-i --input') ?? options.operands[1];
    if (options.has('-o --output --check')) return;
    patch(input === undefined ? stdin : shell.read(input), shell.within(options.value('-d --directory')), {
      strip: options.value('-p --strip'), reverse: options.has('-R --reverse'), target: options.operands[0],
    });
  },
  'apply_patch applypatch': ({ args, shell, stdin }) => patch(isKnown(args[0]) ? args[0] : stdin, shell),
  rsync,
  tar,
  unzip: ({ args, shell }) => {
    const options = new Options(args, '-d -x -P');
    if (!options.has('-l -t -p -v -c -Z')) extract(options.value('-d'), options.operands.slice(1), shell);
  },
  'gzip bzip2 xz': ({ operands, options, shell }) => {
    if (!options.has('-c --stdout -k --keep')) remove(shell.resolveAll(operands), false, shell);
  },
  'curl wget': download,
  'iconv pandoc base64': writesTo('-o --output', '-f -t'),
  pg_dump: writesTo('-f --file', '-F -h -U -d -t'),
  openssl: writesTo('-out -keyout'),
};
