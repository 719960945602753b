import os from 'node:os';
import path from 'node:path';
import type { SyntaxNode } from 'unbash';
import { resolvePath, slashed } from '../../../platform/system';
import type { DependencyEffect, Place, RunEffect } from '../../effect';
import { actsOf } from '../acts';
import { isIdle } from '../acts/idle';
import { type Command, commandOf, programOf } from '../command';
import { Disk, isDevice } from '../disk';
import { Budget, MAX_PATH_DEPTH, MAX_PATH_LENGTH, MAX_WORDS, tooLong } from '../limits';
import { applyProgram } from '../programs';
import { wrapped } from '../programs/wrappers';
import { isKnown, shown, type Text } from '../unknown';
import { escapeWildcards, fitsName, hasWildcard } from '../wildcard';
import { runBash } from './bash';
import { isPowerShell, runPowerShell } from './powershell';

/** One start of a program, as its row in the table of programs sees it. */
export interface Call extends Command {
  args: string[];
  /** The folder of the program, where it was typed with one. */
  folder?: string;
  stdin: Text;
  shell: Shell;
  run: RunEffect;
}

/** Applies a program's effects, and returns what it prints where that is known. */
export type Program = (call: Call) => Text | void;

/** What a subshell inherits and may change for itself. */
interface Scope {
  /** Absent after a `cd` that cannot be followed. */
  cwd?: string;
  /** In a container, whose files are not ours to judge. */
  remote?: boolean;
  via?: string;
  /** The package scripts that are being run. */
  scripts: readonly string[];
}

/** A shell that only pretends: it records runs, and changes a `Disk` that is never written. */
export class Shell {
  /** Whether the last command succeeded, where that is certain. */
  status?: boolean;
  /** The `exit`, `return`, `break` or `continue` that is under way. */
  leaving?: string;
  /** The variable of the innermost loop. */
  counter?: string;
  /** Whether anything takes up what is printed. If not, no program works it out. */
  heard = false;
  positional: readonly string[] = [];
  /** What the variables that the present function made `local` held before. */
  shadowed = new Map<string, readonly string[] | undefined>();
  readonly folders: (string | undefined)[] = [];
  private readonly variables = new Map<string, readonly string[] | undefined>();

  private constructor(
    readonly place: Place,
    readonly budget: Budget,
    readonly disk: Disk,
    readonly scope: Scope,
    readonly effects: (RunEffect | DependencyEffect)[] = [],
    readonly functions = new Map<string, SyntaxNode>(),
    /** The branch that each worktree was switched to. */
    readonly branches = new Map<string, string | undefined>(),
    private readonly parent?: Shell,
  ) {}

  static at(place: Place): Shell {
    const budget = new Budget();
    const shell = new Shell(place, budget, new Disk(place, budget), { cwd: place.cwd, scripts: [] });
    const given = { HOME: place.home, USERPROFILE: place.home, TMPDIR: os.tmpdir(), TEMP: os.tmpdir(), CLAUDE_PROJECT_DIR: place.worktree };
    for (const [name, value] of Object.entries(given)) shell.assign(name, [slashed(value)]);
    return shell;
  }

  fork(changes: Partial<Scope> = {}): Shell {
    const child = new Shell(this.place, this.budget, this.disk, { ...this.scope, ...changes }, this.effects, this.functions, this.branches, this);
    child.positional = this.positional;
    child.heard = this.heard;
    return child;
  }

  /** A subshell in another folder, for flags such as `-C`. */
  within(folder: string | undefined): Shell {
    return folder === undefined ? this : this.fork({ cwd: this.resolve(folder) });
  }

  /** Every variable is a list, as in bash. */
  variable(name: string): readonly string[] | undefined {
    if (name === 'PWD') return this.scope.cwd === undefined ? undefined : [slashed(this.scope.cwd)];
    return this.variables.has(name) ? this.variables.get(name) : this.parent?.variable(name);
  }

  assign(name: string, values: readonly string[] | undefined): void {
    this.variables.set(name, values);
  }

  withHome(name: string): string {
    return name.replace(/^~(?=\/|$)/, () => slashed(this.place.home));
  }

  /** The absolute path that a word names, if that is known. */
  resolve(name: Text): string | undefined {
    const { cwd, remote } = this.scope;
    if (remote || !isKnown(name) || name === '' || name === '-' || (cwd === undefined && !path.isAbsolute(name))) return undefined;
    // On Windows, resolving would make a file of Git Bash's `/dev/null`.
    const device = name.startsWith('/') && path.posix.normalize(name);
    const file = device && isDevice(device) ? device : resolvePath(cwd ?? '', name);
    return file.length <= MAX_PATH_LENGTH && file.split(path.sep).length <= MAX_PATH_DEPTH ? file : undefined;
  }

  resolveAll(names: readonly Text[]): string[] {
    return names.flatMap((name) => this.resolve(name) ?? []);
  }

  /** Its folder, as `RunEffect.where`. */
  where(): string | undefined {
    const folder = this.resolve('.');
    return folder === undefined || folder === this.place.worktree ? undefined : this.disk.labelOf(folder);
  }

  /** In a temporary folder outside the project, where an agent tries things out. */
  isAside(): boolean {
    return this.scope.cwd !== undefined && this.disk.isAside(this.scope.cwd);
  }

  kindOf(name: Text): ReturnType<Disk['kindOf']> {
    const file = this.resolve(name);
    return file === undefined ? undefined : this.disk.kindOf(file);
  }

  read(name: Text): Text {
    const file = this.resolve(name);
    return file && this.disk.read(file);
  }

  /** The existing paths that fit a pattern, spelled as the pattern is. */
  glob(pattern: string): string[] {
    if (pattern.length > MAX_PATH_LENGTH) return [];
    const namesIn = (prefix: string, part: string): string[] => this.resolveAll([prefix || '.']).flatMap((folder) => this.disk.list(folder) ?? [])
      .filter((name) => (part.startsWith('.') || !name.startsWith('.')) && fitsName(name, part));
    const below = (prefix: string): string[] => [prefix, ...namesIn(prefix, '*')
      .filter((name) => name !== 'node_modules' && this.kindOf(prefix + name) === 'folder').flatMap((name) => below(`${prefix}${name}/`))];
    const parts = pattern.replace(/(^|\/)\*\*$/, '$1**/*').split('/');
    const found = parts.reduce((prefixes, part, index) => prefixes.flatMap((prefix) => {
      if (part === '**') return below(prefix);
      const names = hasWildcard(part) ? namesIn(prefix, part) : [part.replace(/\\(.)/gs, '$1')];
      return names.map((name) => prefix + name + (index < parts.length - 1 ? '/' : ''));
    }), ['']);
    return found.filter((name) => (name.endsWith('/') ? this.kindOf(name) === 'folder' : this.kindOf(name)));
  }

  /** For programs that expand patterns themselves. A name that exists is taken as it is. */
  matching(pattern: string): string[] {
    return !hasWildcard(pattern) || this.kindOf(pattern) ? [pattern] : this.glob(pattern.replace(/\[/g, escapeWildcards));
  }

  interpret(source: string, powershell = isPowerShell(source), stdin?: string): Text {
    return powershell ? runPowerShell(source, this) : runBash(source, this, stdin);
  }

  /** Runs text that the command itself points to or builds, such as a script or the argument of `eval`. */
  follow(source: Text, stdin?: string, powershell = false): Text {
    return source !== undefined && this.budget.spend('repeated', source.length + 100) ? this.interpret(source, powershell, stdin) : undefined;
  }

  private record(word: string, args: readonly string[]): RunEffect {
    if (!this.budget.spend('words', args.length + 1)) throw tooLong(`${MAX_WORDS} words`);
    const { via = /(mvnw|gradlew)(\.\w+)?$/.exec(word)?.[1], scripts } = this.scope;
    const run: RunEffect = {
      kind: 'run', program: shown(programOf(word)), args: args.map(shown), acts: [], where: this.where(),
      ...(via !== undefined && { via }), ...(scripts.length > 0 && { scripted: true }),
    };
    this.effects.push(run);
    return run;
  }

  start([word, ...args]: readonly string[], stdin?: string): Text {
    this.status = undefined;
    if (word === undefined) return '';
    const run = this.record(word, args);
    const call: Call = { ...commandOf(word, args), args, stdin, shell: this, run, ...(word.includes('/') && { folder: path.dirname(word) }) };
    return this.budget.nested(() => {
      const inner = wrapped(call);
      if (inner) {
        const next = this.effects.length;
        const output = inner.shell.start(inner.words, stdin);
        const started = this.effects[next];
        run.wraps = true;
        // Some acts lie in the pairing, such as `sudo pip install`.
        if (started?.kind === 'run' && started.idle) run.idle = true;
        else if (call.program === 'sudo') run.acts = actsOf(call);
        return output;
      }
      if (isIdle(call)) run.idle = true;
      else run.acts = actsOf(call);
      return run.idle ? undefined : applyProgram(call, word);
    });
  }
}
