import path from 'node:path';
import { relativePath } from '../../../platform/system';
import { Options } from '../options';
import { type Dialect, Pattern } from '../regex';
import type { Call, Program, Shell } from '../shell/shell';
import { isKnown, joined, linesOf, printed, type Text, UNKNOWN } from '../unknown';
import { choicesOf, fitsIgnore, fitsName } from '../wildcard';
import { filter } from './sed';

type Skips = (name: string, isFolder: boolean, file: string) => boolean;

/** The files at or below these operands, spelled from them. `undefined` when an operand is not known. */
export function listed(names: readonly string[], shell: Shell, skips: Skips): string[] | undefined {
  const found = names.map((name) => {
    const start = shell.resolve(name);
    const spelled = (file: string): string => (file === start ? name : `${name.replace(/\/$/, '')}/${relativePath(start ?? '', file)}`);
    return start === undefined ? undefined : shell.disk.filesAt(start, (file, isFolder) => skips(spelled(file), isFolder, file)).map(spelled);
  });
  return found.every((each) => each !== undefined) ? found.flat() : undefined;
}

const TYPES: Record<string, string> = {
  py: 'py,pyi', python: 'py,pyi', ts: 'ts,tsx,mts,cts', typescript: 'ts,tsx', js: 'js,jsx,mjs,cjs,vue',
  rust: 'rs', ruby: 'rb', markdown: 'md', yaml: 'yml,yaml',
};

/** What grep or ripgrep leaves out, by its flags and, for ripgrep, by default. */
function skipper(options: Options, isRipgrep: boolean, shell: Shell): Skips {
  const types = (flags: string): string[] => options.values(flags).map((type) => `*.{${Object.hasOwn(TYPES, type) ? TYPES[type] : type}}`);
  const globs = options.values('-g --glob');
  const wanted = [...options.values('--include'), ...types('-t --type'), ...globs.filter((glob) => !glob.startsWith('!'))].flatMap(choicesOf);
  const unwanted = [...options.values('--exclude --exclude-dir'), ...types('-T --type-not'), ...globs.filter((glob) => glob.startsWith('!'))]
    .flatMap(choicesOf).map((glob) => glob.replace(/^!/, ''));
  return (name, isFolder, file) => {
    const fits = (glob: string): boolean => !shell.budget.spend('matching', 100) || fitsIgnore(path.posix.normalize(name), glob);
    if (isRipgrep && !options.has('--hidden') && path.basename(name).startsWith('.')) return true;
    if (isRipgrep && !options.has('--no-ignore -u') && shell.disk.repository.isIgnored(file)) return true;
    return unwanted.some(fits) || (!isFolder && wanted.length > 0 && !wanted.some(fits));
  };
}

function dialectOf(program: string, options: Options): Dialect {
  if (options.has('-F --fixed-strings')) return 'fixed';
  if (options.has('-P') || program === 'rg') return 'perl';
  return options.has('-E') || program === 'egrep' ? 'extended' : 'basic';
}

/** Lists of files (`-l`), plain filtering of lines, and yes or no (`-q`). */
export function grep(call: Call): Text {
  const { args, program, shell } = call;
  const isRipgrep = program === 'rg' || program === 'git';
  const own = program === 'rg' ? '-g --glob -t --type -T --type-not -r' : '--include --exclude --exclude-dir';
  const options = new Options(args, `-e --regexp -f -m -A -B -C ${own}`);
  const isQuestion = options.has('-q --quiet');
  if ((!shell.heard && !isQuestion) || options.has('-f -x -L --files-without-match -U')) return undefined;
  const given = options.has('-e --regexp --files');
  const sources = given ? options.values('-e --regexp') : options.operands.slice(0, 1);
  const flags = `m${options.has('-i --ignore-case') ? 'i' : ''}${options.has('-w --word-regexp') ? 'w' : ''}`;
  const patterns = sources.map((source) => Pattern.of(source, dialectOf(program, options), flags, shell.budget));
  if (patterns.includes(undefined)) return undefined;
  const fits = (text: Text): boolean => text !== undefined && patterns.some((pattern) => pattern?.test(text));
  const names = options.operands.slice(given ? 0 : 1);
  if (isQuestion) {
    const text = names.length === 1 && !options.has('-v') ? shell.read(names[0]) : names.length === 0 ? call.stdin : undefined;
    if (text !== undefined) shell.status = linesOf(text).some((line) => fits(line) !== options.has('-v'));
    return '';
  }
  if (options.has('-l --files-with-matches --files')) {
    const skips = skipper(options, isRipgrep, shell);
    const deep = isRipgrep || options.has('-r -R --recursive');
    const starts = names.filter((name) => shell.kindOf(name) === 'folder' ? deep : isRipgrep || !skips(name, false, ''));
    const files = options.has('-v') ? undefined : listed(names.length > 0 ? starts : ['.'], shell, skips);
    const found = files?.filter((name) => options.has('--files') || fits(shell.read(name)));
    return found && printed(found.map((name) => (names.length > 0 ? name : name.slice(2))));
  }
  if (names.length > 1 || options.names().some((flag) => !/^-[vEFPiwez]+$/.test(flag))) return undefined;
  const output = filter(call, names, false, (text) => printed(linesOf(text).filter((line) => fits(line) !== options.has('-v'))));
  return shell.budget.spend('matching', 0) ? output : undefined;
}

/** Starts a command once for each item, while the budget lasts. */
export function startEach(words: readonly string[], mark: string, items: readonly string[], shell: Shell): Text {
  const text = words.join(' ');
  const marks = text.split(mark).length - 1;
  return joined(items.map((item, index) => {
    const isAffordable = shell.budget.spend('repeated', text.length + marks * item.length + 40);
    if (!isAffordable && index > 0) return undefined;
    return shell.fork().start(words.map((word) => word.replaceAll(mark, () => (isAffordable ? item : UNKNOWN))));
  }));
}

function xargs({ args, run, shell, stdin }: Call): Text {
  const options = new Options(args, '-I -n -P -L -d -a -s --max-args --max-procs', true);
  const words = options.operands.length > 0 ? options.operands : ['echo'];
  const mark = options.value('-I') ?? (options.has('-i') ? '{}' : undefined);
  const feed = options.has('-a') ? shell.read(options.value('-a')) : stdin;
  const found = isKnown(feed) ? (mark || options.has('-0 --null -d') ? linesOf(feed) : feed.split(/\s+/)).filter(Boolean) : [];
  // Even with nothing to act on, the program itself may be banned.
  const items = found.length > 0 ? found : [UNKNOWN];
  run.wraps = true;
  if (mark) return startEach(words, mark, items, shell);
  return options.value('-n') === '1' ? startEach([...words, '\n'], '\n', items, shell) : shell.fork().start([...words, ...items]);
}

export const SEARCH: Record<string, Program> = {
  'grep egrep rg': grep,
  xargs,
  ls: ({ operands, options, shell }) => {
    const isOneFolder = operands.length <= 1 && !options.has('-d') && shell.kindOf(operands[0] ?? '.') === 'folder';
    if (!shell.heard || options.names().some((flag) => !/^-[1dA]+$/.test(flag))) return undefined;
    if (!isOneFolder) return options.has('-d') || operands.every((name) => shell.kindOf(name) === 'file') ? printed(operands) : undefined;
    const names = shell.disk.list(shell.resolve(operands[0] ?? '.') ?? '');
    return names && printed(names.filter((name) => options.has('-A') || !fitsName(name, '.*')));
  },
};
