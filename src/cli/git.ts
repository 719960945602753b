import { spawnSync } from 'node:child_process';
import os from 'node:os';
import { codeOf } from '../platform/files';

/** Git, kept from starting any program that a repository's configuration names. */
export class Git {
  readonly worktree: string;
  private readonly settings = ['core.fsmonitor=', `core.hooksPath=${os.devNull}`, 'diff.autoRefreshIndex=true'];

  constructor(folder: string) {
    this.worktree = folder;
    this.worktree = this.text(['rev-parse', '--show-toplevel']).replace(/\n$/, '');
    // Git has no switch for filters, so each is emptied by name.
    const filters = this.fields(['config', '-z', '--name-only', '--list']).filter((key) => /^filter\..*\.(clean|process|required)$/s.test(key));
    if (filters.some((key) => /[=\uFFFD]/.test(key))) throw new Error('This repository names a git filter that cannot be switched off.');
    this.settings.push(...filters.map((key) => `${key}=`));
  }

  run(args: readonly string[], input = ''): Buffer {
    const { error, status, stdout, stderr } = spawnSync('git', [...this.settings.flatMap((setting) => ['-c', setting]), ...args], {
      // A partial clone would fetch what it lacks, through whatever command its remote names.
      cwd: this.worktree, input, maxBuffer: Infinity, env: { ...process.env, GIT_ALLOW_PROTOCOL: 'none', LC_ALL: 'C' },
    });
    if (status === 0) return stdout;
    if (codeOf(error) === 'ENOENT') throw new Error('git was not found.');
    const causes = [...String(stderr).matchAll(/^(?:fatal|error): (.*)/gm)];
    throw new Error(`git ${args[0]}: ${causes.at(-1)?.[1] ?? error?.message ?? String(stderr).split('\n')[0]}`);
  }

  text(args: readonly string[], input?: string): string {
    return this.run(args, input).toString();
  }

  /** The output of a command that was given `-z`. */
  fields(args: readonly string[]): string[] {
    return this.text(args).split('\0').slice(0, -1);
  }

  /** Of the objects that exist, by the names given. */
  sizes(names: readonly string[]): Map<string, number> {
    const lines = this.text(['cat-file', '--batch-check=%(objectsize)'], names.map((name) => `${name}\n`).join('')).split('\n');
    return new Map(names.flatMap((name, index) => (/^\d+$/.test(lines[index] ?? '') ? [[name, Number(lines[index])]] : [])));
  }

  /** The objects must exist. */
  blobs(ids: readonly string[]): Map<string, Buffer> {
    const output = this.run(['cat-file', '--batch=%(objectsize)'], ids.map((id) => `${id}\n`).join(''));
    let next = 0;
    return new Map(ids.map((id) => {
      const start = output.indexOf('\n', next) + 1;
      const end = start + Number(output.toString('latin1', next, start));
      next = end + 1;
      return [id, output.subarray(start, end)];
    }));
  }
}
