import { randomUUID } from 'node:crypto';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { PATIENCE_MS } from '../../models/provider';
import { updateModels } from '../../models/settings';
import { ask, post } from '../../monitor/clients/client';
import { messageOf } from '../../platform/files';
import type { Home } from '../../platform/home';
import type { ModelRole, Relayed, Update } from '../../protocol';

/** Longer than a monitor takes to go from one answer to its next question. */
const LULL_MS = 80;

/**
 * Lends one of the user's models to a scratch monitor as its judge, by standing in for a window that has it. The user's own monitor makes each call,
 * so no key is copied and the panel shows the cost.
 */
export class Loan {
  private readonly calls = new Set<Promise<void>>();
  private asked = 0;
  private fault?: string;

  private constructor(private readonly from: Home, private readonly role: ModelRole, private readonly to: Home, private readonly cancel: AbortSignal) {}

  static async open(from: Home, role: ModelRole, to: Home, cancel: AbortSignal): Promise<Loan> {
    const loan = new Loan(from, role, to, cancel);
    updateModels(to, { judge: { provider: 'editor', vendor: 'codedouble', model: role }, budget: Number.MAX_SAFE_INTEGER });
    const stream = await post(to, '/watch', JSON.stringify({ folder: to.folder, window: randomUUID() }));
    if (!stream) throw new Error('The scratch monitor ended before the suite began.');
    createInterface(stream).on('error', () => undefined).on('line', (line) => {
      const update = JSON.parse(line) as Update;
      if (!('question' in update)) return;
      const call = loan.relay(update.question).finally(() => loan.calls.delete(call));
      loan.calls.add(call);
      loan.asked++;
    });
    return loan;
  }

  /** Returns when the model has nothing left to answer. A model that cannot be reached is not to be rated, so that throws. */
  async settle(): Promise<void> {
    for (let seen = -1; seen !== this.asked; await sleep(LULL_MS)) {
      seen = this.asked;
      await Promise.all(this.calls);
    }
    if (this.fault) throw new Error(this.fault);
  }

  private async relay({ id, ...prompt }: Relayed): Promise<void> {
    const text = await ask(this.from, 'calibrate', { role: this.role, prompt }, PATIENCE_MS + 1000, this.cancel)
      .catch((error: unknown) => void (this.fault ??= messageOf(error)));
    if (text === undefined) this.fault ??= 'The monitor stopped before the suite did.';
    await ask(this.to, 'relayed', { id, reply: { text: text ?? '' } }).catch(() => undefined);
  }
}
