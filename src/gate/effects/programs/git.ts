import path from 'node:path';
import { inside, readText, statOf } from '../../../platform/files';
import { branchOf, checkoutOf } from '../../../platform/project';
import { relativePath } from '../../../platform/system';
import type { Act } from '../../acts';
import { withImplied } from '../acts';
import { anyOf } from '../command';
import { byName, Options } from '../options';
import { patch } from '../patch';
import type { Call, Program, Shell } from '../shell/shell';
import { isKnown, printed, shown, type Text } from '../unknown';
import { fitsIgnore, fitsName, hasWildcard } from '../wildcard';
import { move, remove } from './files';
import { grep } from './search';

function also({ run }: Call, ...acts: Act[]): void {
  run.acts = withImplied([...run.acts, ...acts]);
}

function currentBranch({ branches, scope: { cwd } }: Shell): string | undefined {
  const checkout = cwd === undefined ? undefined : checkoutOf(cwd);
  return checkout && (branches.has(checkout.worktree) ? branches.get(checkout.worktree) : branchOf(checkout));
}

function switchTo(name: Text, { branches, scope: { cwd } }: Shell): void {
  if (cwd !== undefined) branches.set(checkoutOf(cwd).worktree, isKnown(name) && name !== '-' ? name : undefined);
}

function isBranch(name: string, { place }: Shell): boolean {
  const git = path.join(place.project, '.git');
  return statOf(path.join(git, 'refs/heads', name))?.isFile() ?? readText(path.join(git, 'packed-refs'))?.includes(` refs/heads/${name}\n`) ?? false;
}

const isExclusion = (spec: string): boolean => /^:(!|\^|\(exclude\))/.test(spec);

/** Whether a file fits pathspecs. Only exclusions, or none at all, mean everything here. */
function pathspec(specs: readonly string[], shell: Shell): (file: string) => boolean {
  const fits = (file: string, spec: string): boolean => {
    const full = spec === ':/' ? shell.place.worktree : shell.resolve(spec);
    if (full === undefined || !shell.budget.spend('matching', 200)) return false;
    return inside(full, file) !== undefined || (hasWildcard(spec) && fitsName(file, full));
  };
  const wanted = specs.filter((spec) => !isExclusion(spec));
  const unwanted = specs.filter(isExclusion).map((spec) => spec.replace(/^:(\(exclude\)|.)/, ''));
  return (file) => (wanted.length > 0 ? wanted : ['.']).some((spec) => fits(file, spec)) && !unwanted.some((spec) => fits(file, spec));
}

const trackedAt = (specs: readonly string[], shell: Shell): string[] | undefined =>
  shell.disk.repository.tracked()?.filter(pathspec(specs, shell));

/** A path that is named is meant to change. Below a folder or pattern, only files with edits surely do. */
function restore(specs: readonly string[], shell: Shell): void {
  const { disk } = shell;
  for (const file of shell.resolveAll(specs)) if (file !== shell.scope.cwd) disk.change(file);
  const modified = trackedAt(specs, shell)?.filter((file) => shell.budget.spend('files', 1) && disk.repository.isModified(file));
  for (const file of modified ?? []) disk.change(file);
}

function checkout(call: Call): void {
  const { operands, options, shell } = call;
  const created = options.value('-b -B --orphan');
  const [first] = operands;
  const isPath = (name: string): boolean => (shell.kindOf(name) !== undefined || hasWildcard(name)) && !isBranch(name, shell);
  const start = options.dashes === undefined ? (first !== undefined && isPath(first) ? 0 : 1) : options.dashes - 1;
  const specs = created === undefined ? operands.slice(start) : [];
  if (specs.length > 0) {
    also(call, options.has('--ours --theirs') ? 'git-write' : 'discard-changes');
    restore(specs, shell);
  } else if ((created ?? first) !== undefined) {
    if ((created ?? first) !== currentBranch(shell)) also(call, 'switch-branch');
    switchTo(created ?? first, shell);
  }
  if (options.has('--detach')) switchTo(undefined, shell);
}

function branch({ operands, options, run, shell }: Call): void {
  run.branches = operands.filter(isKnown);
  if (options.has('-m -M --move') && (operands.length === 1 || operands[0] === currentBranch(shell))) switchTo(operands.at(-1), shell);
}

function messageOf({ options, shell, stdin }: Call): string | undefined {
  const file = options.value('-F --file');
  const paragraphs = file === undefined ? options.values('-m --message') : [file === '-' ? stdin : shell.read(file)];
  if (paragraphs.length === 0 || paragraphs.includes(undefined)) return undefined;
  return shown([...paragraphs, ...options.values('--trailer')].join('\n\n'));
}

function onCurrentBranch({ run, shell }: Call): void {
  const name = currentBranch(shell);
  if (name !== undefined) run.branches = [name];
}

function push(call: Call): void {
  const { operands, options, run, shell } = call;
  if (operands.length < 2) return options.has('--tags') ? undefined : onCurrentBranch(call);
  const targets = operands.slice(1).map((refspec) => refspec.slice(refspec.indexOf(':') + 1).replace(/^\+?(refs\/heads\/)?/, ''));
  run.branches = targets.map((name) => (name === 'HEAD' || name === '@' ? currentBranch(shell) : name)).filter(isKnown);
}

function clean({ operands, options, shell }: Call): void {
  const { disk, scope: { cwd } } = shell;
  const { repository } = disk;
  if (!options.has('-f --force') || cwd === undefined || !repository.tracks('.')) return;
  const fits = pathspec(operands, shell);
  const isKept = (file: string): boolean => options.values('-e --exclude').some((line) => fitsIgnore(relativePath(cwd, file), line));
  // Git leaves a repository within this one alone.
  for (const file of disk.filesAt(cwd, (each, isFolder) => isKept(each) || (isFolder && disk.kindOf(path.join(each, '.git')) !== undefined))) {
    const name = inside(shell.place.worktree, file);
    if (name === undefined || repository.tracks(name) || !fits(file)) continue;
    if (!options.has('-d') && operands.length === 0 && !repository.tracks(path.posix.dirname(name))) continue;
    if (options.has('-x') || repository.isIgnored(file) === options.has('-X')) disk.remove(file);
  }
}

function apply({ operands, options, shell, stdin }: Call): void {
  if (options.has('--cached')) return;
  const named = (flag: string, name: string): boolean => options.values(flag).some((pattern) => fitsName(name, pattern));
  const skips = (name: string): boolean => named('--exclude', name) || (options.has('--include') && !named('--include', name));
  for (const name of operands.length > 0 ? operands : ['-']) {
    patch(name === '-' ? stdin : shell.read(name), shell.within(options.value('--directory')), {
      strip: options.value('-p'), reverse: options.has('-R --reverse'), skips,
    });
  }
}

/** Here a call's `args` and `operands` begin after the subcommand. */
const SUBCOMMANDS = byName<Program>({
  checkout,
  switch: ({ operands, options, run, shell }) => {
    const name = options.value('-c -C --create --orphan') ?? operands[0];
    if (name !== undefined && name === currentBranch(shell)) run.acts = run.acts.filter((act) => act !== 'switch-branch');
    switchTo(options.has('-d --detach') ? undefined : name, shell);
  },
  restore: ({ operands, options, shell }) => (options.has('--staged -S') && !options.has('--worktree -W') ? undefined : restore(operands, shell)),
  reset: (call) => {
    onCurrentBranch(call);
    if (call.options.has('--hard')) restore([':/'], call.shell);
  },
  commit: (call) => {
    onCurrentBranch(call);
    call.run.message = messageOf(call);
    if (['HUSKY', 'LEFTHOOK'].some((name) => call.shell.variable(name)?.[0] === '0') || call.shell.variable('SKIP')) also(call, 'skip-hooks');
  },
  'merge rebase revert cherry-pick pull': onCurrentBranch,
  branch,
  push,
  rm: ({ operands, options, shell }) => {
    if (options.has('--cached')) return;
    remove(shell.resolveAll(operands), options.has('-r'), shell);
    if (operands.some(hasWildcard)) remove(trackedAt(operands, shell) ?? [], false, shell);
  },
  mv: ({ args, shell }) => move(args, shell),
  clean,
  'apply am': apply,
  'diff log show archive': ({ options, shell }) => shell.resolveAll(options.values('--output')).forEach((file) => shell.disk.write(file, undefined)),
  grep: (call) => (call.options.dashes === undefined ? grep(call) : undefined),
  'ls-files': ({ operands, options, shell }) => {
    const files = shell.heard && options.names().every((flag) => flag === '-z') ? trackedAt(operands, shell) : undefined;
    return files && printed(files.map((file) => relativePath(shell.scope.cwd ?? '', file)));
  },
  'rev-parse': ({ options, shell: { scope: { cwd } } }) => (cwd && options.has('--show-toplevel') ? printed([checkoutOf(cwd).worktree]) : undefined),
});

const leavesBranch = anyOf([
  'gh pr checkout', 'gh co', 'glab mr checkout', 'gh issue develop -c|--checkout', 'gt create|checkout|co|up|down', 'git stash branch',
  'git flow * start', 'git symbolic-ref HEAD *',
]);

/** After these, which branch a commit or a push moves is not known. */
export const branchTool: Program = (call) => (leavesBranch(call) ? switchTo(undefined, call.shell) : undefined);

export const git: Program = (call) => {
  const general = new Options(call.args, '-C -c --git-dir --work-tree', true);
  const movesHooks = general.values('-c').some((setting) => /^core\.hookspath=/i.test(setting));
  if (movesHooks && call.run.acts.includes('git-write')) also(call, 'skip-hooks');
  const folders = general.values('-C');
  const here = call.shell.within(folders.slice(Math.max(0, folders.findLastIndex((each) => path.isAbsolute(each)))).join('/') || undefined);
  const named = general.value('--work-tree') ?? general.value('--git-dir') ?? (here.variable('GIT_WORK_TREE') ?? here.variable('GIT_DIR'))?.[0];
  const shell = here.within(named).isAside() ? here.within(named) : here;
  const [subcommand = '', ...operands] = call.operands;
  branchTool({ ...call, shell });
  const output = SUBCOMMANDS.get(subcommand)?.({ ...call, args: general.operands.slice(1), operands, shell });
  // Rules about commits and branches are not about a throwaway repository.
  const folder = subcommand === 'init' && operands[0] !== undefined ? shell.within(operands[0]) : shell;
  if (call.run.acts.includes('git-write') && subcommand !== 'push' && !call.options.has('--global') && folder.isAside()) {
    Object.assign(call.run, { acts: [], message: undefined });
  }
  return output;
};
