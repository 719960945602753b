// Ollama's own API, for set-up only. Questions go to its OpenAI-compatible one.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import * as z from 'zod';

export const SUGGESTED = 'qwen2.5-coder';

const Tags = z.object({ models: z.array(z.object({ name: z.string() })) });
const Step = z.object({ status: z.string().default(''), error: z.string().optional(), total: z.number().optional(), completed: z.number().default(0) });

/** Reads OLLAMA_HOST as Ollama does: without a scheme, the port is its own by default. */
export function ollamaUrl(host = process.env.OLLAMA_HOST?.trim() ?? ''): string {
  if (host.includes('://')) return host.replace(/\/+$/, '');
  const [, name, port = '11434'] = /^(.*?)(?::(\d+))?$/.exec(host) ?? [];
  return `http://${!name || name === '0.0.0.0' ? '127.0.0.1' : name}:${port}`;
}

/** `undefined` when no Ollama runs. */
export async function ollamaModels(): Promise<string[] | undefined> {
  try {
    const response = await fetch(`${ollamaUrl()}/api/tags`, { signal: AbortSignal.timeout(2000), redirect: 'error' });
    return Tags.parse(await response.json()).models.map(({ name }) => name.replace(/:latest$/, ''));
  } catch {
    return undefined;
  }
}

export async function pull(model: string, onProgress: (progress: string) => void, signal: AbortSignal): Promise<void> {
  const response = await fetch(`${ollamaUrl()}/api/pull`, { method: 'POST', body: JSON.stringify({ model }), signal, redirect: 'error' });
  let said = '';
  for await (const line of createInterface(Readable.from(response.body ?? []))) {
    const { status, error, total, completed } = Step.parse(JSON.parse(line || '{}'));
    if (error) throw new Error(`Ollama could not pull ${model}: ${error}`);
    if (status === 'success') return;
    const progress = total ? `${Math.floor((100 * completed) / total)}% of ${Math.ceil(total / 1e6)} MB` : status;
    if (progress !== said) onProgress((said = progress));
  }
  throw new Error(`Ollama stopped before it had pulled ${model}.`);
}
