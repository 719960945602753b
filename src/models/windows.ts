import { randomUUID } from 'node:crypto';
import type { RelayedReply, Update } from '../protocol';
import { Fault, type Provider, tooLong } from './provider';

interface Window {
  send(update: Update): unknown;
  waiting: Map<string, (reply: RelayedReply) => void>;
}

/** The editor's models, reached through the windows that watch the monitor. */
export class Windows {
  private readonly open = new Set<Window>();

  constructor(private readonly onOpen: () => void) {}

  get any(): boolean {
    return this.open.size > 0;
  }

  /** Returns what to call when the window has gone. */
  add(send: Window['send']): () => void {
    const window: Window = { send, waiting: new Map() };
    this.open.add(window);
    this.onOpen();
    return () => {
      this.open.delete(window);
      for (const settle of window.waiting.values()) settle({ failed: 'absent' });
    };
  }

  answer(id: string, reply: RelayedReply): void {
    for (const { waiting } of this.open) waiting.get(id)?.(reply);
  }

  /** Windows may be of different editors or profiles, so each is tried until one has the model. */
  provider(vendor: string, model: string): Provider {
    return async ({ instructions, data }, signal) => {
      for (const window of this.open) {
        signal.throwIfAborted();
        const id = randomUUID();
        const withdraw = (): void => {
          window.send({ withdrawn: id });
          this.answer(id, { failed: 'other' });
        };
        signal.addEventListener('abort', withdraw);
        const reply = await new Promise<RelayedReply>((resolve) => {
          window.waiting.set(id, resolve);
          window.send({ question: { id, vendor, model, instructions, data } });
        });
        signal.removeEventListener('abort', withdraw);
        window.waiting.delete(id);
        if ('text' in reply) return reply;
        if (reply.failed === 'too-long') throw tooLong();
        if (reply.failed === 'refused') throw new Fault('setup', `was refused by the editor: ${reply.cause}`);
        if (reply.failed === 'other') throw new Fault('service', `failed: ${reply.cause}`);
      }
      throw new Fault('service', 'is not offered by any open editor window');
    };
  }
}
