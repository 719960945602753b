import { randomUUID } from 'node:crypto';
import type { Relayed, RelayedReply, Update } from '../protocol';
import { Fault, type Provider, TooLong } from './provider';

/** A window watches anew whenever it shows another session or folder, and its calls must outlive that. */
const RETURN_MS = 1000;

interface Window {
  send: (update: Update) => unknown;
  waiting: Map<string, { question: Relayed; settle: (reply: RelayedReply) => void }>;
}

/** The editor's models, reached through the windows that watch the monitor. */
export class Windows {
  private readonly open = new Map<string, Window>();

  constructor(private readonly onOpen: () => void) {}

  get any(): boolean {
    return this.open.size > 0;
  }

  /** Returns what to call when the stream has ended. */
  add(id: string, send: Window['send']): () => void {
    if (!this.open.has(id)) this.onOpen();
    const window: Window = this.open.get(id) ?? { send, waiting: new Map() };
    this.open.set(id, window);
    window.send = send;
    for (const { question } of window.waiting.values()) send({ question });
    return () => void setTimeout(() => {
      if (window.send !== send) return;
      this.open.delete(id);
      for (const each of window.waiting.values()) each.settle({ failed: 'absent' });
    }, RETURN_MS).unref();
  }

  answer(id: string, reply: RelayedReply): void {
    for (const { waiting } of this.open.values()) waiting.get(id)?.settle(reply);
  }

  /** Windows may be of different editors or profiles, so each is tried until one has the model. */
  private async ask(question: Relayed, signal: AbortSignal): Promise<RelayedReply> {
    for (const window of this.open.values()) {
      signal.throwIfAborted();
      const withdraw = (): void => {
        window.send({ withdrawn: question.id });
        this.answer(question.id, { failed: 'other', cause: 'it was withdrawn' });
      };
      signal.addEventListener('abort', withdraw);
      const reply = await new Promise<RelayedReply>((settle) => {
        window.waiting.set(question.id, { question, settle });
        window.send({ question });
      });
      signal.removeEventListener('abort', withdraw);
      window.waiting.delete(question.id);
      if ('text' in reply || reply.failed !== 'absent') return reply;
    }
    return { failed: 'absent' };
  }

  provider(vendor: string, model: string): Provider {
    return async (prompt, signal) => {
      const reply = await this.ask({ id: randomUUID(), vendor, model, ...prompt }, signal);
      if ('text' in reply) return reply;
      if (reply.failed === 'too-long') throw new TooLong();
      if (reply.failed === 'refused') throw new Fault('setup', `was refused by the editor: ${reply.cause}`);
      throw new Fault('service', reply.failed === 'absent' ? 'is not offered by any open editor window' : `failed: ${reply.cause}`);
    };
  }
}
