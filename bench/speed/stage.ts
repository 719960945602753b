// Throwaway users, reached only through what `connect` installed: the hook's command and the launcher.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { hookCommand } from '../../src/agents/hook-command';
import { Home } from '../../src/platform/home';
import { User } from '../../test/support/user';
import { fillStore } from '../large-store';
import { PROJECT, RULES } from './inputs';
import type { Table } from './table';

export interface Part {
  about: string;
  /** It takes minutes, and runs only when it is named. */
  slow?: boolean;
  /** A string says why it was not run. */
  measure(stage: Stage, args: string[]): Promise<Table | string>;
}

export interface HookEvent {
  event: string;
  fields: object;
  /** What the reply must hold, or the time would be that of doing nothing. Without it, the reply must deny nothing. */
  holds?: string;
}

export const promptOf = (prompt: string, holds?: string): HookEvent => ({ event: 'UserPromptSubmit', fields: { prompt, prompt_id: randomUUID() }, holds });

/** A user with one project. */
export class Side {
  readonly user = new User();
  readonly home = new Home(this.user.folder);
  readonly launcher = this.home.at('bin', 'codedouble');
  readonly cwd: string;
  session = randomUUID();

  constructor(readonly name: string, files: Record<string, string> = PROJECT) {
    this.cwd = this.user.repo(files);
  }

  get pid(): number {
    return this.json<{ monitor: { pid: number } }>('status').monitor.pid;
  }

  /** Returns the hook's call with its payload ready, so that making that is not timed. */
  hook({ event, fields, holds }: HookEvent, agent = 'claude'): () => string {
    const input = Buffer.from(JSON.stringify({ session_id: this.session, cwd: this.cwd, hook_event_name: event, ...fields }));
    return () => {
      const { stdout } = spawnSync('/bin/sh', ['-c', hookCommand(this.home, agent, event)], { input, env: this.user.env, encoding: 'utf8' });
      if (holds ? stdout.includes(holds) : !stdout.includes('"deny"')) return stdout;
      throw new Error(`The reply to ${event} on the ${this.name} store ${holds ? `lacks "${holds}"` : 'is a send-back'}: ${stdout.slice(0, 500)}`);
    };
  }

  /** Begins a session in which the user has given rules. */
  begin(): void {
    this.session = randomUUID();
    this.hook({ event: 'SessionStart', fields: { source: 'startup' } })();
    this.hook(promptOf(`Fix the totals. ${RULES}`, 'axios'))();
  }

  run(args: string[], { cwd = this.cwd, exitCode = 0 } = {}): string {
    const { status, stdout, stderr } = spawnSync(this.launcher, args, { cwd, env: this.user.env, encoding: 'utf8', maxBuffer: Infinity });
    if (status !== exitCode) throw new Error(`codedouble ${args.join(' ')} ended with ${status}: ${stderr || stdout}`);
    return stdout;
  }

  json<T>(command: string, options?: Parameters<Side['run']>[1]): T {
    return JSON.parse(this.run([...command.split(' '), '--json'], options)) as T;
  }

  file(name: string): string {
    return path.join(this.cwd, name);
  }
}

export class Stage {
  private readonly passing: Side[] = [];
  private filled?: Side;

  /** It lasts for one part. */
  empty(files?: Record<string, string>): Side {
    const side = new Side('empty', files);
    this.passing.push(side);
    return side;
  }

  /** An empty store, and one of 100,000 events and 500 anchors, which the parts share. No monitor runs in either. */
  async both(): Promise<[empty: Side, large: Side]> {
    if (!this.filled) {
      this.filled = new Side('large');
      await fillStore(this.filled.user, this.filled.cwd);
    }
    return [this.empty(), this.filled];
  }

  endPart(): void {
    for (const { user } of this.passing.splice(0)) user.leave();
    this.filled?.user.cli(['stop']);
  }

  close(): void {
    this.endPart();
    this.filled?.user.leave();
  }
}
