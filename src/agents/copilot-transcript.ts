// Copilot's Stop does not say what the agent said, but the end of its transcript does.
import fs from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { statOf } from '../platform/files';
import { Json } from './dialect';

const TAIL_BYTES = 256_000;
const PATIENCE_MS = 600;

const Message = Json.pipe(z.object({
  type: z.enum(['user.message', 'assistant.message']),
  agentId: z.undefined().optional(),
  data: z.object({ content: z.string().min(1), parentToolCallId: z.undefined().optional() }),
}));

/** The command line writes its log in batches, a tenth of a second behind. VS Code writes before it calls a hook. */
async function caughtUp(transcript: string, stoppedAt: number): Promise<void> {
  if (path.basename(transcript) !== 'events.jsonl' || !statOf(path.dirname(transcript))) return;
  const deadline = performance.now() + PATIENCE_MS;
  while ((statOf(transcript)?.mtimeMs ?? 0) < stoppedAt && performance.now() < deadline) await sleep(10);
}

async function tailOf(transcript: string): Promise<string> {
  const stat = statOf(transcript);
  if (!stat?.isFile()) return '';
  const file = await fs.open(transcript);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(TAIL_BYTES), { position: Math.max(0, stat.size - TAIL_BYTES) }).finally(() => file.close());
  return buffer.toString('utf8', 0, bytesRead);
}

/** Empty if the main agent has said nothing since the user did. */
export async function lastMessageIn(transcript: string, stoppedAt: number): Promise<string> {
  await caughtUp(transcript, stoppedAt);
  const lines = (await tailOf(transcript).catch(() => '')).split('\n');
  const last = Message.safeParse(lines.findLast((line) => Message.safeParse(line).success)).data;
  return last?.type === 'assistant.message' ? last.data.content : '';
}
