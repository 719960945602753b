// What an agent's payloads leave out, from the end of its transcript.
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { statOf } from '../platform/files';
import { Json } from './dialect';

const TAIL_BYTES = 256_000;
const PATIENCE_MS = 600;

async function tailOf(transcript: string): Promise<string> {
  const stat = statOf(transcript);
  if (!stat?.isFile()) return '';
  return text(fs.createReadStream(transcript, { start: Math.max(0, stat.size - TAIL_BYTES), end: stat.size }));
}

/** The last record that fits. A transcript that cannot be read has none. */
function lastIn<T>(transcript: string, record: z.ZodType<T>): Promise<T | undefined> {
  const Line = Json.pipe(record);
  const fits = (line: string): boolean => Line.safeParse(line).success;
  return tailOf(transcript).then((tail) => Line.safeParse(tail.split('\n').findLast(fits)).data).catch(() => undefined);
}

const isCopilotCli = (transcript: string): boolean => path.basename(transcript) === 'events.jsonl' && statOf(path.dirname(transcript)) !== undefined;

/** Copilot's command line writes its log in batches, a tenth of a second behind. VS Code writes before it calls a hook. */
async function caughtUp(transcript: string, isThere: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (isCopilotCli(transcript) && !await isThere() && performance.now() < deadline) await sleep(20);
}

const CopilotMessage = z.object({
  type: z.enum(['user.message', 'assistant.message']),
  agentId: z.undefined().optional(),
  data: z.object({ content: z.string().min(1), parentToolCallId: z.undefined().optional() }),
});

/** Empty if the main agent has said nothing since the user did. */
export async function copilotSaid(transcript: string, stoppedAt: number): Promise<string> {
  await caughtUp(transcript, () => !((statOf(transcript)?.mtimeMs ?? 0) < stoppedAt));
  const last = await lastIn(transcript, CopilotMessage);
  return last?.type === 'assistant.message' ? last.data.content : '';
}

/** Whether the hooks of that stop answered with this reason. */
export async function copilotHeldWith(transcript: string, stoppedAt: number, prompt: string): Promise<boolean> {
  const Ended = z.object({
    type: z.literal('hook.end'),
    timestamp: z.string().refine((time) => Date.parse(time) >= stoppedAt),
    data: z.object({ hookType: z.literal('agentStop'), output: z.object({ reason: z.string().trim() }).optional().catch(undefined) }),
  });
  await caughtUp(transcript, async () => (await lastIn(transcript, Ended)) !== undefined);
  const reason = (await lastIn(transcript, Ended))?.data.output?.reason;
  return Boolean(reason && prompt.includes(reason));
}

const GeminiMessage = z.object({ type: z.enum(['user', 'gemini', 'warning']), timestamp: z.string(), content: z.unknown() });

/** In a terminal it warns of a hold just before it goes on. */
export async function geminiHeld(transcript: string, stoppedAt: number): Promise<boolean> {
  const { type, timestamp = '', content } = await lastIn(transcript, GeminiMessage) ?? {};
  return type === 'warning' && Date.parse(timestamp) >= stoppedAt && typeof content === 'string' && content.startsWith('Agent execution blocked: ');
}
