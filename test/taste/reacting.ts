// A real repository, an agent and a monitor in this process, for tests of what the user makes of the agent's work.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { Monitor } from '../../src/monitor/monitor';
import { digest } from '../../src/platform/text';
import { Direct } from '../support/direct';
import { Conversation, User, writeFiles } from '../support/user';

export const CART = "import { tax } from './tax';\n\nexport function total(items) {\n  return 0;\n}\n\nexport const empty = (items) => items.length === 0;\n";
export const OLD = '  return 0;';
export const NEW = "  const prices = items.map((item) => item['price']);\n  return prices.reduce((a, b) => a + b, 0) - tax;";

export class Scene {
  readonly user = new User({ connect: false });
  readonly folder = this.user.repo({ 'cart.js': CART, 'tax.js': 'export const tax = 1;\n' });
  readonly agent: Conversation;

  private constructor(readonly direct: Direct) {
    this.agent = this.another();
  }

  /** The agent has written `NEW` in place of `OLD`, and ended its turn with `message`. */
  static async afterEdit(message = 'Done.') {
    const scene = new Scene(await Direct.open());
    onTestFinished(() => {
      scene.direct.leave();
      fs.rmSync(scene.user.root, { recursive: true, force: true });
    });
    await scene.agent.say('Add up the prices.');
    await scene.agent.edit('cart.js', OLD, NEW);
    await scene.agent.answer(message);
    return scene;
  }

  /** Each hook takes as long as a process does to start, and is observed before the next. */
  another() {
    return new Conversation({
      hook: async (event, input) => {
        await sleep(3);
        const reply = await this.direct.hook(event, input);
        await this.direct.monitor.faculties.observed;
        return reply;
      },
    }, this.folder);
  }

  git(line: string) {
    this.user.git(this.folder, ...line.split(' '));
  }

  read(name = 'cart.js') {
    return fs.readFileSync(path.join(this.folder, name), 'utf8');
  }

  write(name: string, text: string) {
    writeFiles(this.folder, { [name]: text });
  }

  replace(old: string | RegExp, now: string, name = 'cart.js') {
    this.write(name, this.read(name).replace(old, now));
  }

  remove(name: string) {
    fs.rmSync(path.join(this.folder, name));
  }

  view(rows = [0, 50], text = this.read()) {
    return this.direct.ask('viewed', this.folder, { file: path.join(this.folder, 'cart.js'), version: digest(text), rows: [rows] });
  }

  saved(byHand: boolean) {
    return this.direct.ask('saved', this.folder, { file: path.join(this.folder, 'cart.js'), byHand });
  }

  async restart() {
    const { home, identity } = this.direct.monitor;
    this.direct.monitor.close();
    this.direct.monitor = await Monitor.open(home, identity);
  }

  /** All that are in the log after a sweep. */
  async reactions() {
    const { faculties, store, problems } = this.direct.monitor;
    await faculties.reactions.sweep(this.folder);
    if (problems.length > 0) throw new Error(problems.join('\n'));
    const logged: any[] = [];
    for await (const events of store.eventsAfter(0)) logged.push(...events.filter(({ kind }) => kind === 'reaction').map(({ data }) => data));
    return logged;
  }

  async labels() {
    return (await this.reactions()).map(({ kind, via }) => `${kind} ${via}`).join(', ');
  }
}
