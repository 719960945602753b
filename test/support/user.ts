// A throwaway user, and a conversation that reaches the product as Claude Code does: through the installed hooks.
import { spawn, spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const CLI = path.resolve('dist/cli.js');

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
}

export class User {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  home: string;
  env: Record<string, string>;

  constructor({ connect = true, home = 'home' } = {}) {
    this.home = path.join(this.root, home);
    fs.mkdirSync(this.home, { recursive: true });
    this.env = { PATH: process.env.PATH!, HOME: this.home, LANG: 'C.UTF-8' };
    if (connect) this.run('connect', 'claude');
  }

  get folder() {
    return path.join(this.home, '.codedouble');
  }

  cli(args: string[], cwd = this.root, input = '') {
    return spawnSync(process.execPath, [CLI, ...args], { cwd, input, env: this.env, encoding: 'utf8', timeout: 60_000, maxBuffer: 1 << 26 });
  }

  /** Throws unless the command succeeds. */
  run(...args: string[]) {
    const { status, stdout, stderr } = this.cli(args);
    if (status !== 0) throw new Error(`codedouble ${args.join(' ')}: ${stderr}`);
    return stdout;
  }

  json(command: string, cwd = this.root) {
    const { stdout, stderr } = this.cli([...command.split(' '), '--json'], cwd);
    if (!stdout) throw new Error(`codedouble ${command}: ${stderr}`);
    return JSON.parse(stdout);
  }

  git(cwd: string, ...args: string[]) {
    const { status, stdout, stderr } = spawnSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], { cwd, env: this.env, encoding: 'utf8' });
    if (status !== 0) throw new Error(stderr);
    return stdout;
  }

  repo(files: Record<string, string> = {}, name = 'app') {
    const folder = path.join(this.root, name);
    fs.mkdirSync(folder);
    writeFiles(folder, files);
    this.git(folder, 'init', '-q', '-b', 'main');
    this.git(folder, 'add', '-Af');
    this.git(folder, 'commit', '-q', '--allow-empty', '-m', 'Start');
    return folder;
  }

  /** Every regular file of ours, by path, as Latin-1 so that any bytes can be searched. */
  stored(folder = this.folder) {
    const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => !name.startsWith('runtime') && fs.lstatSync(path.join(folder, name)).isFile());
    return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name), 'latin1')]));
  }

  /** Runs the command that the agent's settings hold for `event`. */
  hook(event: string, input: string | Buffer, env: Record<string, string> = {}): Promise<{ status: number | null; stdout: string }> {
    const { command } = JSON.parse(fs.readFileSync(path.join(this.home, '.claude/settings.json'), 'utf8')).hooks[event][0].hooks[0];
    const child = spawn('/bin/sh', ['-c', command], { cwd: this.root, env: { ...this.env, ...env }, stdio: ['pipe', 'pipe', 'ignore'] });
    const chunks: Buffer[] = [];
    child.stdout.on('data', (chunk) => chunks.push(chunk));
    child.stdin.on('error', () => {}).end(input);
    return new Promise((resolve) => child.on('close', (status) => resolve({ status, stdout: Buffer.concat(chunks).toString() })));
  }

  leave() {
    this.cli(['stop']);
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export interface Heard {
  /** The send-back, if the action was denied. */
  sendBack?: string;
  context?: string;
  notice?: string;
  stdout: string;
}

export class Conversation {
  id = randomUUID();

  constructor(public user: Pick<User, 'hook'>, public cwd: string, public env: Record<string, string> = {}) {}

  async fire(event: string, fields: object = {}): Promise<Heard> {
    const { stdout } = await this.user.hook(event, JSON.stringify({ session_id: this.id, cwd: this.cwd, hook_event_name: event, ...fields }), this.env);
    const { hookSpecificOutput: output = {}, systemMessage } = JSON.parse(stdout || '{}');
    return { sendBack: output.permissionDecision === 'deny' ? output.permissionDecisionReason : undefined, context: output.additionalContext, notice: systemMessage, stdout };
  }

  start(source = 'startup') {
    return this.fire('SessionStart', { source });
  }

  say(prompt: string) {
    return this.fire('UserPromptSubmit', { prompt, prompt_id: randomUUID() });
  }

  /** The agent ends its turn with this message. */
  answer(message: string) {
    return this.fire('Stop', { last_assistant_message: message });
  }

  async compact() {
    await this.fire('PreCompact', { trigger: 'auto' });
    return this.start('compact');
  }

  end() {
    return this.fire('SessionEnd', { reason: 'other' });
  }

  write(file: string, content: string) {
    return this.use('Write', { file_path: path.resolve(this.cwd, file), content }, () => writeFiles(this.cwd, { [file]: content }));
  }

  edit(file: string, old_string: string, new_string: string) {
    const file_path = path.resolve(this.cwd, file);
    return this.use('Edit', { file_path, old_string, new_string }, () => fs.writeFileSync(file_path, fs.readFileSync(file_path, 'utf8').replace(old_string, () => new_string)));
  }

  /** The command is not run: `effect` stands for what it would do. */
  shell(command: string, effect = () => {}) {
    return this.use('Bash', { command }, effect);
  }

  async use(tool_name: string, tool_input: object, effect = () => {}): Promise<Heard & { after?: Heard }> {
    const call = { tool_name, tool_input, tool_use_id: randomUUID() };
    const before = await this.fire('PreToolUse', call);
    if (before.sendBack) return before;
    effect();
    return { ...before, after: await this.fire('PostToolUse', { ...call, tool_response: { stdout: '', stderr: '' } }) };
  }
}
