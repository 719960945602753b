// What one command shows about each subject. Whatever it may have done unseen is `unknown`, and no claim is held against that.
import type { Effect, RunEffect } from '../../gate/effect';
import { tasksOf } from '../../gate/effects/acts/tasks';
import { runsOf } from '../../gate/effects/changes';
import { byName } from '../../gate/effects/options';
import { commandOfRun } from '../../gate/effects/typed';
import { isAbsolute } from '../../gate/globs';
import { complaintIn, summariesIn } from './runners';
import { CHECKS, isCheck, isSubject, type Subject, SUBJECTS } from './subject';

export interface Outcome {
  subject: Subject;
  state: 'green' | 'red' | 'unknown';
  /** The runner's own line. */
  summary?: string;
  /** Only some of the tests. */
  narrow?: boolean;
  /** The language that it looks at, where the runner tells. */
  language?: string;
}

export interface Ending {
  command: string;
  output: string;
  exit?: number;
  interrupted: boolean;
}

/** These run no check, whatever they are given. Any program that is neither here nor in the table of acts may run all of them. */
const INERT = new Set(`cd pushd popd pwd ls cat head tail less wc sort uniq cut tr tee grep egrep rg ag find fd tree sed awk echo printf
  true false test [ sleep date which mkdir rmdir rm cp mv ln touch chmod stat file du diff cmp jq yq export set unset
  source . env exit basename dirname xargs nl curl wget kill ps lsof patch apply_patch prettier black isort gofmt
  rustfmt pip`.split(/\s+/));
const PLAIN_GIT = /^(status|diff|log|show|add|rm|mv|branch|checkout|switch|restore|reset|stash|fetch|remote|rev-parse|ls-files|grep|blame|config|tag|commit|push|apply|clean)$/;
const PACKAGE_MANAGERS = /^(npm|pnpm|yarn|bun|uv|poetry|cargo|go)$/;
const CHORES = /^(install|ci|add|remove|uninstall|update|ls|list|view|outdated|audit|sync|lock|mod|get|fmt|doc|tree)$/;
const STARTS_PROGRAMS = /subprocess|child_process|system\(|spawn|exec|assert|test/;
/** A script by such a name or in such a place is a tool, where any other is the program that is being written. */
const TOOL = /^\/|scripts?\/|tools?\/|bin\/|tmp|run|all|build|release|repro|valid|smoke|task|make|git|commit/i;
const SKIPS_TESTS = /skipTests|test\.skip|-x test/;
const COMPILING: readonly Subject[] = ['build', 'typecheck'];
/** Git's own first words. Any others are a hook's. */
const FROM_GIT = /^\s*(Exit code \d+\s+)?($|\[|To |On branch|Enumerating|Everything up|remote:|warning:|fatal:|error:|branch ')/;

const LANGUAGES = byName({
  'jest vitest mocha tsc vue-tsc eslint': 'javascript', 'pytest unittest mypy pyright ruff flake8 pylint': 'python',
  'go golangci-lint': 'go', cargo: 'rust', 'mvn gradle': 'java',
});
const COMPILED = /^(go|cargo|mvn|gradle|dotnet|swift|sbt|mix|golangci-lint|ctest|bazel)$/;

/** What else a task may run, going by its name alone. */
const BESIDES: Partial<Record<Subject, readonly Subject[]>> = { test: CHECKS, build: ['typecheck', 'lint'], lint: ['typecheck', 'build'], typecheck: ['build'] };

/** What a run may do besides its acts. `next` shows whether a package script was read. */
function mayDo(run: RunEffect, next: RunEffect | undefined): readonly Subject[] {
  const { program, args, acts, code } = run;
  const command = commandOfRun(run);
  const [verb = ''] = command.operands;
  const own = acts.filter(isSubject);
  if (run.wraps || INERT.has(program)) return [];
  // Putting work aside and back, as for a run on the old code, leaves the files in a state that is not followed.
  if ((program === 'git' && verb === 'stash') || acts.includes('discard-changes')) return CHECKS;
  if (acts.includes('start-server')) return ['build', 'typecheck', 'lint'];
  if (program === 'git') return PLAIN_GIT.test(verb) ? [] : /^(merge|rebase|pull|cherry-pick|revert|am)$/.test(verb) ? ['commit'] : SUBJECTS;
  if (/^(mvn|gradle)$/.test(program)) {
    const isCompiling = command.operands.every((goal) => /^(clean|(test-)?compile\w*|assemble|classes)$/.test(goal));
    // Maven's plugins may be bound to any phase, where Gradle's checks wait for `check`.
    const besides = isCompiling && program === 'gradle' ? COMPILING : CHECKS;
    return besides.filter((subject) => subject !== 'test' || !(isCompiling || own.includes('lint') || SKIPS_TESTS.test(args.join(' '))));
  }
  if (COMPILED.test(program) && (own.length > 0 || verb === 'run' || verb === 'test')) return COMPILING;
  if (tasksOf(command).length > 0 && next?.scripted) return [];
  if (tasksOf(command).length > 0 && own.length > 0) return own.flatMap((subject) => BESIDES[subject] ?? []);
  if (program === 'make' || program === 'pre-commit' || program === 'tox' || program === 'docker') return CHECKS;
  if (own.length > 0) return own.includes('build') || own.includes('typecheck') ? COMPILING : [];
  if (acts.includes('format') || (PACKAGE_MANAGERS.test(program) && CHORES.test(verb))) return [];
  if (code !== undefined) return STARTS_PROGRAMS.test(code) ? CHECKS : ['build'];
  const isTheProgram = run.opaque === false && !run.scripted && acts.length === 0 && /^(python|node|tsx)$/.test(program) && !TOOL.test(verb);
  if (isTheProgram || program === 'py_compile') return ['build'];
  return run.scripted ? CHECKS : SUBJECTS;
}

/** All that a command runs or may run. */
export function reachOf(effects: readonly Effect[]): Set<Subject> {
  const runs = runsOf(effects);
  return new Set(runs.flatMap((run, at) => [...run.acts.filter(isSubject), ...mayDo(run, runs[at + 1])]));
}

const bare = (command: string): string => command.replace(/(?<!<)<<-?[ \t]?['"]?([a-z_]\w*)\b[^]*?(?:\n[ \t]*\1\b|$)|"(?:[^"\\]|\\[^])*"?|\\.|'[^']*'?|\d?>&\d|&>/gi, '').trim();

/** Its exit code is not that of each of its parts. */
const isMasked = (command: string): boolean => /[|;\n]|(?<!&)&(?!&)|^!/.test(bare(command));

/** It may go on after the tool call has ended. */
export const isInBackground = ({ command, output, exit }: Ending): boolean =>
  /(?<!&)&(?!&)|\bnohup\b/.test(bare(command)) || (exit === undefined && /^\s*$|running in (the )?background|running with session/i.test(output));

/** It runs again on each change. */
export const watches = (effects: readonly Effect[]): boolean => runsOf(effects).some(({ program, args, acts }) =>
  acts.includes('start-server') || [program, ...args].some((word) => /^(nodemon|ptw|bacon|watchexec|(--|\w+:)?watch(All)?)$/.test(word)));

/** A linter or a compiler that is content prints nothing, and npm only what it runs. That tells the outcome if nothing could have hidden a complaint. */
const saidNothing = ({ command, output, exit }: Ending): boolean =>
  exit === 0 && !/^(?!> )\s?\S/m.test(output) && /^[^|;\n>&]+(&&[^|;\n>&]+)*\| ?(head|tail|cat)[^|;\n>&]*$/.test(bare(command));

const printsFiles = (runs: readonly RunEffect[]): boolean => runs.some((run) => {
  const files = commandOfRun(run).operands.slice(/^(grep|rg|sed|awk)$/.test(run.program) ? 1 : 0).filter((word) => /\D/.test(word));
  return run.program === 'git' || (/^(cat|head|tail|grep|rg|sed|awk)$/.test(run.program) && files.length > 0);
});

/** Nothing else in the command can be the task that failed. */
const isOnly = (subject: Subject, runs: readonly RunEffect[]): boolean => runs.every((run) =>
  (run.acts.includes(subject) && tasksOf(commandOfRun(run)).length <= 1) || run.wraps === true || INERT.has(run.program));

/** Of steps joined by `&&` that ended badly, the last has failed or not run. So has a commit that did not print its hash. */
function cannotHavePassed(subject: Subject, runs: readonly RunEffect[], pushed: boolean): boolean {
  const steps = runs.filter(({ wraps, program }) => !wraps && program !== 'echo');
  const isAlone = steps.every(({ acts, scripted, program }) => acts.includes(subject) || (scripted && !acts.some(isSubject)) || /^(cd|export|source|\.)$/.test(program));
  const isSilent = subject === 'commit' && !pushed && steps.every(({ args }) => !args.some((arg) => /^(-[a-z]*q[a-z]*|--quiet)$/.test(arg)));
  return isAlone || isSilent || steps.at(-1)?.acts.includes(subject) === true;
}

/** `hooked`: the repository has git hooks, which may run any check. */
export function outcomesOf(ending: Ending, effects: readonly Effect[], hooked: boolean): Outcome[] {
  const { command, output, exit, interrupted } = ending;
  const runs = runsOf(effects);
  const acts = runs.flatMap((run) => run.acts);
  const summaries = summariesIn(output);
  const own = new Set(acts.filter(isSubject));
  const reach = reachOf(effects);
  const runsHooks = (hooked || !FROM_GIT.test(output.slice(0, 200))) && (own.has('commit') || own.has('push')) && !acts.includes('skip-hooks');
  // npm names the scripts that it runs before and after another.
  const unseen = runsHooks || /^> \S+ (pre|post)\w+$/m.test(output.slice(0, 2000)) ? CHECKS : [];
  // The agent's own little program may be "the tests".
  if (reach.size > 0 && /\btests? pass/i.test(output.slice(-2000))) reach.add('test');
  // A run beside a stash or a checkout is of other code.
  const isOfOtherCode = acts.some((act) => act === 'stash' || act === 'switch-branch' || act === 'discard-changes');
  const isSure = exit !== undefined && !isMasked(command);

  // Cargo and Go end a build and a lint with the same line, which then speaks only of what was run.
  const isOwnLine = (line: string): boolean => [...reach].some((subject) => summaries.get(subject)?.line === line);
  const printed = [...summaries].filter(([subject, { line }]) => isCheck(subject) && !isOwnLine(line)).map(([subject]) => subject);
  const subjects = new Set([...reach, ...unseen, ...printed]);
  return [...subjects].map((subject): Outcome => {
    // An old log that is printed is no run, and a compiler's error is not the linter's.
    const isTold = subject === 'test' || (COMPILING.includes(subject) && runs.some(({ program }) => COMPILED.test(program)));
    const isRun = own.has(subject) || (reach.has(subject) && isTold);
    const summary = isRun ? summaries.get(subject) : undefined;
    const last = runs.findLast((run) => run.acts.includes(subject));
    const narrow = subject === 'test' && own.has('test') && !acts.includes('test-all');
    const seen = { subject, summary: summary?.line, language: LANGUAGES.get(last?.program ?? ''), narrow };
    // It ran in another project, or a file was put back after it, as when a mutant is tried.
    const isAside = last && (isAbsolute(last.where ?? '') || runs.slice(runs.indexOf(last)).some(({ program }) => /^(cp|mv)$/.test(program)));
    if (!isRun || interrupted || ((isOfOtherCode || isAside) && isCheck(subject))) return { subject, state: 'unknown' };
    // What a git hook prints may hold any words, so git's exit code comes first.
    if (isSure && exit === 0 && !isCheck(subject)) return { ...seen, summary: summary?.red ? undefined : summary?.line, state: 'green' };
    if (summary && (summary.red || subject === 'test' || !isCheck(subject) || !isSure || exit === 0)) return { ...seen, state: summary.red ? 'red' : 'green' };
    // A file or a log that is printed beside the run may hold any complaint.
    const complaint = !isSure && own.has(subject) && isCheck(subject) && !printsFiles(runs) && complaintIn(output, subject, isOnly(subject, runs));
    if (complaint) return { ...seen, summary: complaint, state: 'red' };
    if (own.has(subject) && subject !== 'test' && isCheck(subject) && saidNothing(ending)) return { ...seen, state: 'green' };
    if (!isSure || !own.has(subject)) return { ...seen, state: 'unknown' };
    if (exit === 0) return { ...seen, state: 'green' };
    return { ...seen, summary: undefined, state: cannotHavePassed(subject, runs, summaries.has('push')) && !/nothing to commit/.test(output) ? 'red' : 'unknown' };
  });
}
