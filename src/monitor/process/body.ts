import type { Readable } from 'node:stream';
import { setImmediate as afterReply } from 'node:timers/promises';
import pLimit from 'p-limit';
import { jsonIn, readPayload } from '../../platform/payload';

/** An event takes several times its size while it is handled, so those larger than this take turns. */
const LARGE_BYTES = 2_000_000;
const MAX_WAITING = 4;

const inTurn = pLimit(1);

function parsed(bytes: Buffer): unknown {
  const body = jsonIn(bytes.toString());
  if (body === undefined) throw new Error('it is not JSON');
  return body;
}

/** Hands a request's JSON to `work`. Rejects where it is past a limit. */
export async function withBody(request: Readable, work: (body: unknown) => Promise<void>): Promise<void> {
  const bytes = await readPayload(request);
  if (bytes.length <= LARGE_BYTES) return work(parsed(bytes));
  if (inTurn.pendingCount >= MAX_WAITING) throw new Error(`${MAX_WAITING} others of more than ${LARGE_BYTES / 1e6} MB were waiting`);
  // What is learned after the reply holds on to the event.
  return inTurn(() => work(parsed(bytes)).then(() => afterReply()));
}
