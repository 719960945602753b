import os from 'node:os';
import type { SimpleGitOptions } from 'simple-git';
import { messageOf } from './files';

const SILENCE_MS = 30_000;
/** Settings that could start a program, the last two by asking for a signature to be checked. */
const NO_PROGRAMS = ['core.fsmonitor=', `core.hooksPath=${os.devNull}`, 'log.showSignature=false', 'format.pretty=medium'];
const SETTINGS = [...NO_PROGRAMS, 'core.quotePath=false', 'diff.autoRefreshIndex=true'];
const NO_DRIVERS = ['--no-ext-diff', '--no-textconv'];
/** A submodule has a configuration of its own. */
const FLAGS = new Map([
  ['diff', [...NO_DRIVERS, '--ignore-submodules']], ['log', NO_DRIVERS], ['show', NO_DRIVERS], ['blame', ['--no-textconv']], ['status', ['--ignore-submodules']],
]);
/** A partial clone would fetch what it lacks, through whatever command its remote names. Nor may we hold a lock that the user's own git needs. */
const ENVIRONMENT = { GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', LC_ALL: 'C' };
const INHERITED = /^(PATH|HOME|USERPROFILE|HOMEDRIVE|HOMEPATH|SYSTEMROOT|XDG_CONFIG_HOME)$/i;
/** How git tells a hook which repository and index are meant, and sudo whose they may be. */
const OF_THE_CALLER = /^(GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|(ALTERNATE_OBJECT|CEILING)_DIRECTORIES)|SUDO_UID)$/;

const variables = (names: RegExp): NodeJS.ProcessEnv => Object.fromEntries(Object.entries(process.env).filter(([name]) => names.test(name)));

function causeOf(command: string, error: unknown): string {
  const message = messageOf(error);
  if (/\bspawn git ENOENT\b/.test(message)) return 'git was not found.';
  return `git ${command}: ${[...message.matchAll(/^(?:fatal|error): (.*)/gm)].at(-1)?.[1] ?? message.split('\n')[0]}`;
}

interface Running {
  input?: string;
  signal?: AbortSignal;
  /** Has the output as it comes. */
  onOutput?: (chunk: Buffer) => void;
}

/** Git for reading, kept from starting any program that a repository's configuration names. It never blocks the thread. */
export class Git {
  private constructor(readonly folder: string, private readonly settings: string[], private readonly own: NodeJS.ProcessEnv) {}

  static async open(folder: string, own: NodeJS.ProcessEnv = {}): Promise<Git> {
    const keys = await new Git(folder, SETTINGS, own).fields(['config', '-z', '--name-only', '--list']);
    // Git has no switch for filters, so each is emptied by name.
    const filters = keys.filter((key) => /^filter\..*\.(clean|smudge|process|required)$/s.test(key));
    if (filters.some((key) => /[=\uFFFD]/.test(key))) throw new Error('This repository names a git filter that cannot be switched off.');
    return new Git(folder, [...SETTINGS, ...filters.map((key) => `${key}=`)], own);
  }

  /** At the top of the worktree that git itself would use, if it were run in place of this process. */
  static async here(): Promise<Git> {
    const own = variables(OF_THE_CALLER);
    return Git.open((await new Git(process.cwd(), SETTINGS, own).text(['rev-parse', '--show-toplevel'])).replace(/\n$/, ''), own);
  }

  /** Rejects where git fails, and says why in one line. Paths are literal. */
  async text([command = '', ...args]: readonly string[], { input, signal, onOutput }: Running = {}): Promise<string> {
    const env = { ...variables(INHERITED), ...this.own, ...ENVIRONMENT };
    const options: Partial<SimpleGitOptions> = {
      baseDir: this.folder,
      config: this.settings,
      allowConfig: this.settings.map((setting) => setting.slice(0, setting.indexOf('='))),
      allowEnvironment: Object.keys(env),
      timeout: { block: SILENCE_MS },
      // By default a command is taken to be over soon after its exit, which cuts the output short on a busy machine.
      completion: { onClose: true, onExit: false },
      abort: signal,
      input: () => input,
    };
    const git = (await import('simple-git')).simpleGit(options).env(env);
    if (onOutput) git.outputHandler((_command, stdout) => stdout.on('data', onOutput));
    return git.raw([command, ...FLAGS.get(command) ?? [], ...args]).catch((error: unknown) => {
      throw new Error(causeOf(command, error), { cause: error });
    });
  }

  /** The output of a command that was given `-z`. */
  async fields(args: readonly string[]): Promise<string[]> {
    return (await this.text(args)).split('\0').slice(0, -1);
  }

  /** Of the objects that exist, by the names given. A name is one line. */
  async sizes(names: readonly string[]): Promise<Map<string, number>> {
    const lines = (await this.batch('--batch-check', names)).toString().split('\n');
    return new Map(names.flatMap((name, index) => (/^\d+$/.test(lines[index] ?? '') ? [[name, Number(lines[index])]] : [])));
  }

  /** The objects must exist. */
  async blobs(ids: readonly string[]): Promise<Map<string, Buffer>> {
    const output = await this.batch('--batch', ids);
    let next = 0;
    return new Map(ids.map((id) => {
      const start = output.indexOf('\n', next) + 1;
      const end = start + Number(output.toString('latin1', next, start));
      next = end + 1;
      return [id, output.subarray(start, end)];
    }));
  }

  private async batch(flag: string, names: readonly string[]): Promise<Buffer> {
    const chunks: Buffer[] = [];
    const running = { input: `${names.join('\n')}\n`, onOutput: (chunk: Buffer) => chunks.push(chunk) };
    if (names.length > 0) await this.text(['cat-file', `${flag}=%(objectsize)`], running);
    return Buffer.concat(chunks);
  }
}
