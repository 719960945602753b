// Our MCP server's entry in each agent's user-level settings.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import * as z from 'zod';
import type { Home } from '../platform/home';
import { readSettings, updateSettings } from '../platform/settings';
import { WINDOWS } from '../platform/system';
import type { Agent } from './agent';
import { SERVER, type Servers, serversIn } from './mcp-entry-formats';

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
  opencode: { files: within('opencode.jsonc', 'opencode.json'), holder: 'mcp', entry: ({ command, args }) => ({ type: 'local', command: [command, ...args] }) },
};

const launcherOf = (home: Home): string => home.at('bin', WINDOWS ? 'codedouble.cmd' : 'codedouble');

/** Agents start a server without a shell, which a batch file needs. */
export function mcpLaunch(home: Home, ...options: string[]): Launch {
  const args = ['mcp', ...options];
  return WINDOWS ? { command: 'cmd', args: ['/d', '/c', 'call', launcherOf(home), ...args] } : { command: launcherOf(home), args };
}

const Words = z.object({ command: z.union([z.string(), z.array(z.string())]), args: z.array(z.string()).catch([]) })
  .transform(({ command, args }) => [command, args].flat());

/** What the user had before us, and disconnecting therefore leaves even if it is empty. */
type Empty = 'file' | 'holder';

export class McpEntry {
  readonly file: string;

  /** `undefined` for an agent with no settings of this kind. */
  static of(agent: Agent, home: Home): McpEntry | undefined {
    const registry = REGISTRIES[agent.name];
    return registry && new McpEntry(agent, home, registry);
  }

  private constructor(private readonly agent: Agent, private readonly home: Home, private readonly registry: Registry) {
    const files = registry.files(agent.folder());
    const present = files.filter((file) => fs.existsSync(file));
    this.file = present.find((file) => this.isNamedIn(file)) ?? present[0] ?? files.at(-1) as string;
  }

  /** `theirs`: the user has another server under our name. Throws on a broken file. */
  state(): 'ours' | 'theirs' | 'absent' {
    const entry = this.servers().entries?.[SERVER];
    if (entry === undefined) return 'absent';
    return Words.safeParse(entry).data?.includes(launcherOf(this.home)) ? 'ours' : 'theirs';
  }

  /** Returns why it could not be added, if so. An entry of ours stays as the user may have tuned it. */
  install(): string | undefined {
    const state = this.state();
    if (state !== 'absent') return state === 'theirs' ? `${this.file} has another MCP server named ${SERVER}, which was left as it is.` : undefined;
    const servers = this.servers();
    const launch = mcpLaunch(this.home, '--agent', this.agent.name);
    if (!servers.add(this.registry.entry(launch))) {
      return `${this.file} lists its MCP servers inline, so ours was not added. Its command is: ${[launch.command, ...launch.args].join(' ')}`;
    }
    const existed = fs.existsSync(this.file);
    this.noteEmpty([...(existed ? ['file' as const] : []), ...(servers.entries && Object.keys(servers.entries).length === 0 ? ['holder' as const] : [])]);
    servers.settings.save();
    // Agents go on to keep keys in these files.
    if (!existed) fs.chmodSync(this.file, 0o600);
    return undefined;
  }

  /** Returns whether there was anything to remove. A file that does not name us is not parsed, so its faults are not in the way. */
  uninstall(): boolean {
    if (!this.isNamedIn(this.file) || this.state() !== 'ours') return false;
    const stays = readSettings(this.home).wereEmpty?.[this.key] ?? ['file'];
    const servers = this.servers();
    if (!servers.drop(stays.includes('holder'))) throw new Error(`${this.file}: remove the MCP server ${SERVER} by hand. The file was left as it is.`);
    if (stays.includes('file') || !['', '{}'].includes(servers.settings.text.trim()) || !fs.lstatSync(this.file).isFile()) servers.settings.save();
    else fs.rmSync(this.file);
    return true;
  }

  private get key(): string {
    return `mcp:${this.file}`;
  }

  private noteEmpty(empty: Empty[]): void {
    updateSettings(this.home, { wereEmpty: { ...readSettings(this.home).wereEmpty, [this.key]: empty } });
  }

  private isNamedIn(file: string): boolean {
    return fs.statSync(file, { throwIfNoEntry: false })?.isFile() === true && fs.readFileSync(file).includes(SERVER);
  }

  private servers(): Servers {
    return serversIn(this.file, this.registry.holder);
  }
}
