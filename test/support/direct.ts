// A monitor inside the test's own process: the same handling of events, without a socket or a hook script.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Monitor } from '../../src/monitor/monitor';
import { handleHook } from '../../src/monitor/events';
import { answer } from '../../src/monitor/requests';
import { Home } from '../../src/platform/home';
import { Conversation, writeFiles } from './user';

export class Direct {
  private constructor(public root: string, public monitor: Monitor) {}

  static async open() {
    const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
    process.env.HOME = path.join(root, 'home');
    delete process.env.CLAUDE_CONFIG_DIR;
    const home = new Home(path.join(root, 'home', '.codedouble'));
    home.create();
    return new Direct(root, await Monitor.open(home, { pid: process.pid, host: 'headless', version: '0.0.0' }));
  }

  async hook(_event: string, input: string | Buffer) {
    return { status: 0, stdout: JSON.stringify(await handleHook(this.monitor, 'claude', JSON.parse(String(input)))) ?? '' };
  }

  /** A folder that looks like a repository on `main`, without the cost of running git. */
  repo(files: Record<string, string> = {}, name = 'app') {
    const folder = path.join(this.root, name);
    writeFiles(folder, { '.git/HEAD': 'ref: refs/heads/main\n', ...files });
    return folder;
  }

  async session(folder: string) {
    const conversation = new Conversation(this, folder);
    return Object.assign(conversation, { opening: await conversation.start() });
  }

  async ask(name: string, folder: string, more = {}): Promise<any> {
    return answer(this.monitor, name, { folder, ...more });
  }

  leave() {
    this.monitor.close();
    fs.rmSync(this.root, { recursive: true, force: true });
  }
}
