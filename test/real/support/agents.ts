// The real command lines, each run for one turn at a time against a scripted model.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { writeFiles } from '../../support/user';
import type { Developer } from './developer';
import { Model, type Step } from './model';
import { programs } from './programs';

interface Cli {
  /** Its own settings, which exist before we connect. */
  files?(url: string): Record<string, string>;
  env(url: string): Record<string, string>;
  args(prompt: string, resume: boolean): string[];
  write(file: string, content: string): Step;
  shell(command: string): Step;
  delegate(task: string): Step;
  /** How a subagent ends, if not with words. */
  report?: Step;
  /** It is told to compact, or else finds its conversation this large. */
  compactsAt?: number;
}

const NODE_22 = path.join(programs.codeServer ?? '', 'bin');

export const CLIS = {
  claude: {
    env: (url) => ({
      ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'dummy', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1', DISABLE_AUTOUPDATER: '1', DISABLE_TELEMETRY: '1',
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    }),
    args: (prompt, resume) => ['-p', prompt, ...(resume ? ['--continue'] : []), '--permission-mode', 'acceptEdits', '--allowedTools', 'Bash'],
    write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    delegate: (prompt) => ({ tool: 'Agent', input: { prompt, description: 'Help', subagent_type: 'general-purpose' } }),
  },
  codex: {
    files: (url) => ({
      '.codex/config.toml': `model = "gpt-5.5"
model_provider = "mock"
model_auto_compact_token_limit = 50000
check_for_update_on_startup = false
analytics.enabled = false
features.plugins = false
features.apps = false

[model_providers.mock]
name = "Mock"
base_url = "${url}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
`,
    }),
    env: () => ({ MOCK_KEY: 'dummy' }),
    args: (prompt, resume) => ['exec', '--dangerously-bypass-hook-trust', '-s', 'danger-full-access', ...(resume ? ['resume', '--last'] : []), prompt],
    write: (file, content) => ({ tool: 'apply_patch', input: `*** Begin Patch\n*** Add File: ${file}\n${content.replace(/^(?!$)/gm, '+')}*** End Patch\n` }),
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    delegate: (message) => ({ tool: 'multi_agent_v1.spawn_agent', input: { message } }),
    compactsAt: 60_000,
  },
  gemini: {
    files: () => ({
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false },
        model: { compressionThreshold: 0.01 },
      }),
    }),
    env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy', GEMINI_CLI_TRUST_WORKSPACE: 'true', GEMINI_CLI_NO_RELAUNCH: 'true' }),
    args: (prompt, resume) => ['-m', 'gemini-2.5-flash', '--yolo', ...(resume ? ['--resume', 'latest'] : []), '-p', prompt],
    write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    delegate: (prompt) => ({ tool: 'invoke_agent', input: { agent_name: 'generalist', prompt } }),
    report: { tool: 'complete_task', input: { result: { response: 'Helped.' } } },
    compactsAt: 60_000,
  },
  copilot: {
    env: (url) => ({
      COPILOT_OFFLINE: 'true', COPILOT_AUTO_UPDATE: 'false', COPILOT_PROVIDER_BASE_URL: `${url}/v1`, COPILOT_PROVIDER_API_KEY: 'dummy', COPILOT_MODEL: 'gpt-4.1',
    }),
    args: (prompt, resume) => ['-p', prompt, '--allow-all-tools', ...(resume ? ['--continue'] : [])],
    write: (file, file_text) => ({ tool: 'create', input: { path: file, file_text } }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run' } }),
    delegate: (prompt) => ({ tool: 'task', input: { name: 'help', description: 'Help', agent_type: 'general-purpose', prompt, mode: 'sync' } }),
  },
  opencode: {
    files: (url) => ({
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'mock/m',
        provider: { mock: { npm: '@ai-sdk/openai-compatible', options: { baseURL: `${url}/v1` }, models: { m: { limit: { context: 60_000, output: 1000 } } } } },
      }),
    }),
    env: () => ({
      ...Object.fromEntries(['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD'].map((name) => [`OPENCODE_DISABLE_${name}`, '1'])),
      npm_config_offline: 'true',
    }),
    args: (prompt, resume) => ['run', ...(resume ? ['--continue'] : []), prompt],
    write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Run' } }),
    delegate: (prompt) => ({ tool: 'task', input: { description: 'Help', prompt, subagent_type: 'general' } }),
    compactsAt: 60_000,
  },
} satisfies Record<string, Cli>;

export type Name = keyof typeof CLIS;

export class RealAgent {
  readonly model = new Model();
  readonly cli: Cli;
  private resume = false;

  constructor(readonly name: Name, private readonly user: Developer) {
    this.cli = CLIS[name];
  }

  static async connected(name: Name, user: Developer): Promise<RealAgent> {
    const agent = new RealAgent(name, user);
    await agent.model.start();
    onTestFinished(() => agent.model.stop());
    writeFiles(user.home, agent.cli.files?.(agent.model.url) ?? {});
    user.run('connect', name);
    return agent;
  }

  /** With the monitor up. On a slow machine, starting it beside an agent can outlast the first hook's patience. */
  static async monitored(name: Name, user: Developer): Promise<RealAgent> {
    const agent = await RealAgent.connected(name, user);
    user.anchors();
    return agent;
  }

  start(args: string[], stdin: 'ignore' | 'pipe' = 'ignore') {
    const { project, env } = this.user;
    const child = spawn(programs[this.name], args, {
      cwd: project,
      env: { ...env, PATH: `${NODE_22}${path.delimiter}${env.PATH}`, PWD: project, ...this.cli.env(this.model.url) },
      stdio: [stdin, 'pipe', 'pipe'],
      timeout: 120_000,
    });
    onTestFinished(() => void child.kill());
    return child;
  }

  /** One turn, in which the model takes all these steps. Returns what it heard before each. */
  async turn(prompt: string, steps: Step[], more: string[] = []) {
    Object.assign(this.model, { script: [...steps], heard: [] });
    const child = this.start([...this.cli.args(prompt, this.resume), ...more]);
    const [[status], ...printed] = await Promise.all([once(child, 'exit'), text(child.stdout!), text(child.stderr!)]);
    if (status !== 0 || this.model.script.length > 0) throw new Error(`${this.name} ended with ${status}, ${this.model.script.length} steps early:\n${printed.join('\n')}`);
    this.resume = true;
    return this.model.heard;
  }
}
