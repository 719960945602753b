// VS Code as code-server serves it, with the packaged extension installed, and Chromium to drive it.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { type Browser, type BrowserContext, chromium, type Page } from 'playwright-core';
import { packageInto, programs } from './installed';
import { Window } from './window';

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'chat.disableAIFeatures': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
};
const SERVER_FLAGS = [
  '--bind-addr', '127.0.0.1:0', '--auth', 'none', '--disable-telemetry', '--disable-update-check', '--disable-getting-started-override',
  '--disable-proxy', '--ignore-last-opened', '--reconnection-grace-time', '5',
];
const BROWSER_FLAGS = ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];

/** code-server must run on its own Node: on Node 20 no extension activates. */
export const codeServerCommand = (): string[] => ['bin/node', 'share/code-server/out/node/entry.js'].map((file) => path.join(programs.codeServer!, file));

export class Editor {
  readonly data: string;
  readonly extensions: string;
  readonly globalStorage: string;
  port = 0;
  private server?: ChildProcess;
  private browser?: Browser;
  private context?: BrowserContext;

  constructor(private readonly env: NodeJS.ProcessEnv) {
    this.data = path.join(env.HOME!, '.local/share/code-server');
    this.extensions = path.join(this.data, 'extensions');
    this.globalStorage = path.join(this.data, 'User/globalStorage/codedouble.codedouble');
  }

  async start({ askForTrust = false } = {}): Promise<void> {
    const [node = '', entry = ''] = codeServerCommand();
    const env = { ...this.env, EXTENSIONS_GALLERY: '{}' };
    fs.mkdirSync(path.join(this.data, 'User'), { recursive: true });
    fs.writeFileSync(path.join(this.data, 'User/settings.json'), JSON.stringify(SETTINGS));
    execFileSync(node, [entry, '--install-extension', packageInto(this.data)], { env, stdio: 'pipe' });
    const flags = askForTrust ? SERVER_FLAGS : [...SERVER_FLAGS, '--disable-workspace-trust'];
    // In a process group of its own, so that `stop` ends the extension hosts and watchers too.
    const server = spawn(node, [entry, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
    this.server = server;
    this.port = await new Promise<number>((resolve, reject) => {
      let log = '';
      for (const stream of [server.stdout, server.stderr]) {
        stream.on('data', (chunk) => {
          const port = /listening on http:\/\/127\.0\.0\.1:(\d+)/.exec(log += chunk)?.[1];
          if (port) resolve(Number(port));
        });
      }
      server.once('exit', () => reject(new Error(`code-server ended:\n${log}`)));
    });
    this.browser = await chromium.launch({ executablePath: programs.chromium, args: BROWSER_FLAGS, env: this.env });
    this.context = await this.browser.newContext({ viewport: { width: 1100, height: 760 } });
    this.context.setDefaultTimeout(90_000);
  }

  /** `query` names a `folder` or a `workspace`, or `ew` for an empty window. */
  async open(query: Record<string, string>, prepare?: (page: Page) => Promise<void>): Promise<Window> {
    const window = new Window(await this.context!.newPage());
    await prepare?.(window.page);
    await window.page.goto(`http://127.0.0.1:${this.port}/?${new URLSearchParams(query)}`);
    return window;
  }

  async stop(): Promise<void> {
    await this.browser?.close();
    const { server } = this;
    if (!server?.pid || server.exitCode !== null) return;
    process.kill(-server.pid, 'SIGKILL');
    await once(server, 'exit');
  }
}
