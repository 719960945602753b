import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { resolvePath } from './system';

/** Our folder, where the hook, the monitor and its clients meet. */
export class Home {
  constructor(readonly folder = resolvePath(process.env.CODEDOUBLE_HOME || path.join(os.homedir(), '.codedouble'))) {}

  at(...parts: string[]): string {
    return path.join(this.folder, ...parts);
  }

  get run(): string {
    return this.at('run');
  }

  /** Leads to the monitor: a link to its socket, or on Windows a record of its pipe. */
  get socket(): string {
    return this.at('run', 'monitor.sock');
  }

  /** Holds the cause of the last fault that no monitor could record: a failed start, or a hook left unanswered. */
  get fault(): string {
    return this.at('fault');
  }

  create(): void {
    fs.mkdirSync(this.run, { recursive: true, mode: 0o700 });
    if (fs.statSync(this.folder).mode & 0o077) fs.chmodSync(this.folder, 0o700);
  }
}
