import { onTestFinished } from 'vitest';
import { ask } from '../../../src/monitor/clients/client';
import { Home } from '../../../src/platform/home';
import { Conversation, User } from '../../support/user';

/** A user with one repository and no agent connected, who leaves when the test ends. */
export class Developer extends User {
  readonly project: string;

  constructor(files?: Record<string, string>) {
    super({ connect: false });
    onTestFinished(() => this.leave());
    this.project = this.repo(files);
  }

  chat() {
    return new Conversation(this, this.project);
  }

  anchors() {
    return this.json('anchors', this.project);
  }

  /** Unlike the command line, these do not block the test's event loop. */
  async monitor() {
    return (await ask(new Home(this.folder), 'status', {}))?.monitor;
  }

  async snapshot() {
    return (await ask(new Home(this.folder), 'snapshot', { folder: this.project }))!;
  }
}
