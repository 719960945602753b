// Our MCP server's entry in each agent's user-level settings.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import type { Home } from '../platform/home';
import { WINDOWS } from '../platform/system';
import type { Agent } from './agent';
import { SERVER, type Servers, serversIn } from './mcp-entry-formats';
import { noteEmpty, wereEmpty } from './were-empty';

interface Launch {
  command: string;
  args: string[];
}

interface Registry {
  /** The first that exists is used, or else the last. `folder` is the agent's own. */
  files(folder: string): string[];
  holder: string;
  entry(launch: Launch): object;
}

const within = (...names: string[]) => (folder: string): string[] => names.map((name) => path.join(folder, name));

const REGISTRIES: Record<string, Registry> = {
  claude: {
    files: (folder) => [path.join(folder, '.config.json'), path.join(process.env.CLAUDE_CONFIG_DIR ? folder : os.homedir(), '.claude.json')],
    holder: 'mcpServers',
    entry: (launch) => ({ type: 'stdio', ...launch }),
  },
  codex: { files: within('config.toml'), holder: 'mcp_servers', entry: (launch) => launch },
  gemini: { files: within('settings.json'), holder: 'mcpServers', entry: (launch) => launch },
  copilot: { files: within('mcp-config.json'), holder: 'mcpServers', entry: (launch) => ({ type: 'local', ...launch, tools: ['*'] }) },
  cursor: { files: within('mcp.json'), holder: 'mcpServers', entry: (launch) => ({ type: 'stdio', ...launch }) },
  opencode: {
    files: within('opencode.jsonc', 'opencode.json'),
    holder: 'mcp',
    entry: ({ command, args }) => ({ type: 'local', command: [command, ...args] }),
  },
};

const launcherOf = (home: Home): string => home.at('bin', WINDOWS ? 'codedouble.cmd' : 'codedouble');

/** Agents start a server without a shell, which a batch file needs. */
export function mcpLaunch(home: Home, ...options: string[]): Launch {
  const args = ['mcp', ...options];
  return WINDOWS ? { command: 'cmd', args: ['/d', '/c', 'call', launcherOf(home), ...args] } : { command: launcherOf(home), args };
}

const Words = z.object({ command: z.union([z.string(), z.array(z.string())]), args: z.array(z.string()).catch([]) })
  .transform(({ command, args }) => [command, args].flat());

/** Marks a file that the user had before us. */
const FILE = 'file';

export class McpEntry {
  readonly file: string;
  private readonly registry: Registry;

  constructor(private readonly agent: Agent, private readonly home: Home) {
    this.registry = REGISTRIES[agent.name] as Registry;
    const files = this.registry.files(agent.folder());
    const present = files.filter((file) => fs.existsSync(file));
    this.file = present.find((file) => this.isNamedIn(file)) ?? present[0] ?? files.at(-1) as string;
  }

  /** `stale`: we wrote it for another folder of ours. `theirs`: the user has another server under our name. Throws on a broken file. */
  state(): 'ours' | 'stale' | 'theirs' | 'absent' {
    const entry = this.servers().entries?.[SERVER];
    if (entry === undefined) return 'absent';
    const words = Words.safeParse(entry).data ?? [];
    if (words.includes(launcherOf(this.home))) return 'ours';
    return /[/\\]bin[/\\]codedouble(?:\.cmd)? mcp --agent (\w+)$/.exec(words.join(' '))?.[1] === this.agent.name ? 'stale' : 'theirs';
  }

  /** Returns why it could not be added, if so. An entry of ours stays as the user may have tuned it. */
  install(): string | undefined {
    if (this.state() === 'stale') this.uninstall();
    const state = this.state();
    if (state !== 'absent') return state === 'theirs' ? `${this.file} has another MCP server named ${SERVER}, which was left as it is.` : undefined;
    const servers = this.servers();
    const launch = mcpLaunch(this.home, '--agent', this.agent.name);
    if (!servers.add(this.registry.entry(launch))) {
      return `${this.file} lists its MCP servers inline, so ours was not added. Its command is: ${[launch.command, ...launch.args].join(' ')}`;
    }
    const existed = fs.existsSync(this.file);
    noteEmpty(this.home, this.key, existed ? [FILE, ...servers.empty] : []);
    servers.settings.save();
    // Agents go on to keep keys in these files.
    if (!existed) fs.chmodSync(this.file, 0o600);
    return undefined;
  }

  /** Returns whether there was anything to remove. A file that does not name us is not parsed, so its faults are not in the way. */
  uninstall(): boolean {
    if (!this.isNamedIn(this.file) || !['ours', 'stale'].includes(this.state())) return false;
    const stays = wereEmpty(this.home, this.key) ?? [FILE];
    const servers = this.servers();
    if (!servers.drop(stays)) throw new Error(`${this.file}: remove the MCP server ${SERVER} by hand. The file was left as it is.`);
    if (stays.includes(FILE) || !['', '{}'].includes(servers.settings.text.trim()) || !fs.lstatSync(this.file).isFile()) servers.settings.save();
    else fs.rmSync(this.file);
    return true;
  }

  private get key(): string {
    return `mcp:${this.file}`;
  }

  private isNamedIn(file: string): boolean {
    return fs.statSync(file, { throwIfNoEntry: false })?.isFile() === true && fs.readFileSync(file).includes(SERVER);
  }

  private servers(): Servers {
    return serversIn(this.file, this.registry.holder);
  }
}
