// The only way to git. It reads, and starts no program that a repository holds or names.
import { randomUUID } from 'node:crypto';
import os from 'node:os';
import path from 'node:path';
import type { SimpleGitOptions } from 'simple-git';
import { messageOf } from './files';
import { findProgram, searchPath } from './programs';

const SILENCE_MS = 30_000;
/** Settings that could start a program, the last two by asking for a signature to be checked. */
const NO_PROGRAMS = ['core.fsmonitor=', `core.hooksPath=${os.devNull}`, 'log.showSignature=false', 'format.pretty=medium'];
const SETTINGS = [...NO_PROGRAMS, 'core.quotePath=false', 'diff.autoRefreshIndex=true'];
const NO_DRIVERS = ['--no-ext-diff', '--no-textconv'];
/** Git has no switch for filters, nor for the hooks that its configuration lists, so each is emptied by name. */
const NAMED_PROGRAM = /^(filter\..*\.(clean|smudge|process|required)|hook\..*\.event)$/s;

/**
 * The commands that are known to be safe, and with which flags. A submodule has a configuration of its own, so none is entered.
 * One that `compares` the worktree with the index may filter a file or rewrite the index.
 */
const COMMANDS = new Map(Object.entries<{ flags?: string[]; compares?: true }>({
  'cat-file': {},
  config: {},
  diff: { flags: [...NO_DRIVERS, '--ignore-submodules'], compares: true },
  'diff-index': { flags: [...NO_DRIVERS, '--ignore-submodules'], compares: true },
  'for-each-ref': {},
  grep: { flags: ['--no-textconv', '--no-recurse-submodules', '--no-color'] },
  'hash-object': { flags: ['--no-filters'] },
  log: { flags: NO_DRIVERS },
  'ls-files': { compares: true },
  'rev-list': {},
  'rev-parse': {},
}));

const ENVIRONMENT = {
  // A partial clone would fetch what it lacks, through whatever command its remote names. An older git knows only the second,
  // and would take any fixed word in it for a protocol, which an alias can define.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: randomUUID(),
  // We may hold no lock that the user's own git needs.
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  LC_ALL: 'C',
};
const INHERITED = /^(HOME|USERPROFILE|HOMEDRIVE|HOMEPATH|SYSTEMROOT|XDG_CONFIG_HOME)$/i;
/** How git tells a hook which repository and index are meant, and sudo whose they may be. */
const OF_THE_CALLER = /^(GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|(ALTERNATE_OBJECT|CEILING)_DIRECTORIES)|SUDO_UID)$/;

const variables = (names: RegExp): NodeJS.ProcessEnv => Object.fromEntries(Object.entries(process.env).filter(([name]) => names.test(name)));

function causeOf(command: string, error: unknown): string {
  const message = messageOf(error);
  return `git ${command}: ${[...message.matchAll(/^(?:fatal|error): (.*)/gm)].at(-1)?.[1] ?? message.split('\n')[0]}`;
}

interface Running {
  input?: string;
  signal?: AbortSignal;
  /** Has the output as it comes. */
  onOutput?: (chunk: Buffer) => void;
}

/** Git in one folder. It never blocks the thread. */
export class Git {
  private constructor(readonly folder: string, private readonly binary: string, private readonly env: NodeJS.ProcessEnv) {}

  static open(folder: string, own: NodeJS.ProcessEnv = {}): Promise<Git> {
    const folders = searchPath(folder);
    const binary = findProgram('git', folders);
    const env = { ...variables(INHERITED), PATH: folders.join(path.delimiter), ...own, ...ENVIRONMENT };
    return binary ? Promise.resolve(new Git(folder, binary, env)) : Promise.reject(new Error('git was not found.'));
  }

  /** At the top of the worktree that git itself would use, if it were run in place of this process. */
  static async here(): Promise<Git> {
    const own = variables(OF_THE_CALLER);
    const top = await (await Git.open(process.cwd(), own)).text(['rev-parse', '--show-toplevel']);
    return Git.open(top.replace(/\n$/, ''), own);
  }

  /** Rejects where git fails, and says why in one line. Paths are literal. */
  async text([command = '', ...args]: readonly string[], { input, signal, onOutput }: Running = {}): Promise<string> {
    const known = COMMANDS.get(command);
    if (!known) throw new Error(`git ${command} is not known to be safe.`);
    const config = known.compares ? [...SETTINGS, ...await this.emptiedPrograms()] : SETTINGS;
    const options: Partial<SimpleGitOptions> = {
      baseDir: this.folder,
      // The library takes an accent or a bracket in the path for a risk, but it starts no shell.
      binary: this.binary,
      unsafe: { allowUnsafeCustomBinary: true },
      config,
      allowConfig: config.map((setting) => setting.slice(0, setting.indexOf('='))),
      allowEnvironment: Object.keys(this.env),
      timeout: { block: SILENCE_MS },
      // By default a command is taken to be over soon after its exit, which cuts the output short on a busy machine.
      completion: { onClose: true, onExit: false },
      abort: signal,
      input: () => input,
    };
    const git = (await import('simple-git')).simpleGit(options).env(this.env);
    if (onOutput) git.outputHandler((_command, stdout) => stdout.on('data', onOutput));
    return git.raw([command, ...known.flags ?? [], ...args]).catch((error: unknown) => {
      throw new Error(causeOf(command, error), { cause: error });
    });
  }

  /** The output of a command that was given `-z`. */
  async fields(args: readonly string[]): Promise<string[]> {
    return (await this.text(args)).split('\0').slice(0, -1);
  }

  /** Of the objects that exist, by the names given. */
  async sizes(names: readonly string[]): Promise<Map<string, number>> {
    return new Map((await this.describe(names, 'objectsize')).map(([name, size]) => [name, Number(size)]));
  }

  /** Of the objects that exist, by the names given. */
  async ids(names: readonly string[]): Promise<Map<string, string>> {
    return new Map(await this.describe(names, 'objectname'));
  }

  /** The objects must exist. */
  async blobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const output = await this.batch('--batch=%(objectsize)', ids);
    let next = 0;
    return new Map(ids.map((id) => {
      const start = output.indexOf('\n', next) + 1;
      const end = start + Number(output.toString('latin1', next, start));
      next = end + 1;
      return [id, output.subarray(start, end)];
    }));
  }

  /** Asked anew each time, as a checkout can change a file that the configuration includes. */
  private async emptiedPrograms(): Promise<string[]> {
    const keys = (await this.fields(['config', '-z', '--name-only', '--list'])).filter((key) => NAMED_PROGRAM.test(key));
    if (keys.some((key) => /[=\uFFFD]/.test(key))) throw new Error('This repository names a git filter or hook that cannot be switched off.');
    return keys.map((key) => `${key}=`);
  }

  /** A name with a line break would be read as two, so it counts as missing. */
  private async describe(names: readonly string[], field: string): Promise<[string, string][]> {
    const asked = names.filter((name) => !/[\r\n]/.test(name));
    const lines = (await this.batch(`--batch-check=%(${field})`, asked)).toString().split('\n');
    return asked.map((name, index): [string, string] => [name, lines[index] ?? '']).filter(([, line]) => /^[\da-f]+$/.test(line));
  }

  private async batch(flag: string, names: readonly string[]): Promise<Buffer> {
    const chunks: Buffer[] = [];
    const running = { input: `${names.join('\n')}\n`, onOutput: (chunk: Buffer) => chunks.push(chunk) };
    if (names.length > 0) await this.text(['cat-file', flag], running);
    return Buffer.concat(chunks);
  }
}
