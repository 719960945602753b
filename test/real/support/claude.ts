import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import type { Model, Step } from './model';
import { programs } from './programs';

const FLAGS = ['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose', '--permission-mode', 'acceptEdits'];

/** The real Claude Code, in one long conversation with a scripted model. */
export class Claude {
  private readonly process: ChildProcessByStdio<Writable, Readable, null>;
  private readonly lines: AsyncIterator<string>;

  constructor(private readonly model: Model, cwd: string, env: NodeJS.ProcessEnv) {
    this.process = spawn(programs.claude, FLAGS, {
      cwd,
      stdio: ['pipe', 'pipe', 'inherit'],
      env: {
        ...env,
        ANTHROPIC_BASE_URL: model.url,
        ANTHROPIC_API_KEY: 'dummy',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        DISABLE_AUTOUPDATER: '1',
        DISABLE_TELEMETRY: '1',
      },
    });
    this.lines = createInterface(this.process.stdout)[Symbol.asyncIterator]();
  }

  /** One turn, in which the model takes these steps. Returns what Claude Code printed. */
  async turn(prompt: string, ...steps: Step[]): Promise<any[]> {
    this.model.script = steps;
    this.model.heard = [];
    this.process.stdin.write(`${JSON.stringify({ type: 'user', message: { role: 'user', content: prompt } })}\n`);
    const printed = [];
    while (printed.at(-1)?.type !== 'result') {
      const { value, done } = await this.lines.next();
      if (done) throw new Error(`Claude Code ended during the turn: ${JSON.stringify(printed)}`);
      printed.push(JSON.parse(value));
    }
    return printed;
  }

  async stop(): Promise<void> {
    if (this.process.exitCode !== null || this.process.signalCode) return;
    const impatient = setTimeout(() => this.process.kill('SIGKILL'), 15_000);
    this.process.stdin.end();
    await once(this.process, 'exit');
    clearTimeout(impatient);
  }
}
