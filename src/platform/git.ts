import os from 'node:os';
import type { SimpleGitOptions } from 'simple-git';

const SILENCE_MS = 30_000;
/** Settings that could start a program, the last two by asking for a signature to be checked. */
const SETTINGS = ['core.fsmonitor=', `core.hooksPath=${os.devNull}`, 'core.quotePath=false', 'log.showSignature=false', 'format.pretty=medium'];
const NO_DRIVERS = ['--no-ext-diff', '--no-textconv'];
/** A submodule has a configuration of its own. */
const FLAGS = new Map([
  ['diff', [...NO_DRIVERS, '--ignore-submodules']], ['log', NO_DRIVERS], ['show', NO_DRIVERS], ['blame', ['--no-textconv']], ['status', ['--ignore-submodules']],
]);
/** A partial clone would fetch what it lacks, through whatever command its remote names. Nor may we hold a lock that the user's own git needs. */
const ENVIRONMENT = { GIT_ALLOW_PROTOCOL: 'none', GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', LC_ALL: 'C' };
const INHERITED = /^(PATH|HOME|USERPROFILE|HOMEDRIVE|HOMEPATH|SYSTEMROOT|XDG_CONFIG_HOME)$/i;

interface Running {
  input?: string;
  signal?: AbortSignal;
  /** Has the output as it comes. */
  onOutput?: (chunk: Buffer) => void;
}

/** Git for reading, kept from starting any program that a repository's configuration names. It never blocks the thread. */
export class Git {
  private constructor(private readonly folder: string, private readonly settings: string[]) {}

  static async open(folder: string): Promise<Git> {
    const keys = await new Git(folder, SETTINGS).fields(['config', '-z', '--name-only', '--list']);
    // Git has no switch for filters, so each is emptied by name.
    const filters = keys.filter((key) => /^filter\..*\.(clean|smudge|process|required)$/s.test(key));
    if (filters.some((key) => /[=\uFFFD]/.test(key))) throw new Error('This repository names a git filter that cannot be switched off.');
    return new Git(folder, [...SETTINGS, ...filters.map((key) => `${key}=`)]);
  }

  /** Rejects where git fails and says why. Paths are literal. */
  async text([command = '', ...args]: readonly string[], { input, signal, onOutput }: Running = {}): Promise<string> {
    const options: Partial<SimpleGitOptions> = {
      baseDir: this.folder,
      config: this.settings,
      allowConfig: this.settings.map((setting) => setting.slice(0, setting.indexOf('='))),
      allowEnvironment: Object.keys(ENVIRONMENT),
      timeout: { block: SILENCE_MS },
      // By default a command is taken to be over soon after its exit, which cuts the output short on a busy machine.
      completion: { onClose: true, onExit: false },
      abort: signal,
      input: () => input,
    };
    const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name)));
    const git = (await import('simple-git')).simpleGit(options).env({ ...inherited, ...ENVIRONMENT });
    if (onOutput) git.outputHandler((_command, stdout) => stdout.on('data', onOutput));
    return git.raw([command, ...FLAGS.get(command) ?? [], ...args]);
  }

  /** The output of a command that was given `-z`. */
  async fields(args: readonly string[]): Promise<string[]> {
    return (await this.text(args)).split('\0').slice(0, -1);
  }
}
