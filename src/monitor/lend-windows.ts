import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { PATIENCE_MS } from '../models/provider';
import { messageOf } from '../platform/files';
import type { Home } from '../platform/home';
import type { Relayed, RelayedReply, Update } from '../protocol';
import { ask, post } from './client';

/** Lets a scratch monitor ask the editor's models, by standing in for a window of the user's own monitor. It ends with the scratch monitor. */
export async function lendWindows(from: Home, to: Home): Promise<void> {
  async function relay(question: Relayed): Promise<void> {
    const reply = await ask(from, 'relay', question, PATIENCE_MS)
      .catch((error: unknown): RelayedReply => ({ failed: 'other', cause: messageOf(error) }));
    await ask(to, 'relayed', { id: question.id, reply: reply ?? { failed: 'absent' } }).catch(() => undefined);
  }
  const stream = await post(to, '/watch', JSON.stringify({ folder: to.folder, window: randomUUID() }));
  if (!stream) return;
  createInterface(stream).on('error', () => undefined).on('line', (line) => {
    const update = JSON.parse(line) as Update;
    if ('question' in update) void relay(update.question);
  });
}
