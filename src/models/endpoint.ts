// Any server that speaks OpenAI's chat completions.
import OpenAI, { APIConnectionError, APIError } from 'openai';
import * as z from 'zod';
import { codeOf, messageOf } from '../platform/files';
import type { Prompt } from '../protocol';
import { Fault, MAX_REPLY_BYTES, type Provider, type Reply, TooLong } from './provider';
import type { Endpoint } from './settings';

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

/** Room for a model to think, and an end to one that rambles. */
const MAX_TOKENS = 16_384;

/** What a server may refuse, the words by which it says so, and what to try in turn. A refusal that names none falls on the first that is left. */
const OPTIONS: { named: RegExp; ways: (prompt: Prompt) => Partial<Body>[] }[] = [
  {
    named: /response.?format|json|schema|grammar|structured/i,
    ways: ({ schema }) => [
      { response_format: { type: 'json_schema', json_schema: { name: 'answer', schema } } }, { response_format: { type: 'json_object' } }, {},
    ],
  },
  { named: /max.?(completion.)?tokens/i, ways: () => [{ max_tokens: MAX_TOKENS }, { max_completion_tokens: MAX_TOKENS }, {}] },
  // Ollama's default is 1. At 0, a second pass would only repeat the first.
  { named: /temperature/i, ways: () => [{ temperature: 0.3 }, {}] },
];

/** Thinking comes in `reasoning`, `reasoning_content` or a part of its own, and is no answer. */
const Completion = z.object({
  choices: z.array(z.object({
    message: z.object({ content: z.union([z.string(), z.array(z.object({ text: z.string().optional() }))]).nullish() }),
  })),
  usage: z.object({ prompt_tokens: z.number().nonnegative(), completion_tokens: z.number().nonnegative() }).optional().catch(undefined),
});

/** OpenRouter reports a failure upstream in a reply whose status is 200. */
const Failure = z.object({ error: z.object({ message: z.string(), code: z.unknown().optional() }) });

/** Sets the headers itself, since the client would add some from the environment. A redirect could take the data elsewhere. */
const guardedFetch = (key?: string): typeof fetch => async (url, init) => {
  const headers = { 'content-type': 'application/json', accept: 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
  const response = await fetch(url, { ...init, headers, redirect: 'manual' });
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    if ((size += chunk.length) > MAX_REPLY_BYTES) throw new TooLong();
    chunks.push(chunk);
  }
  return new Response(size > 0 ? Buffer.concat(chunks) : null, response);
};

function retryAfterMs(headers?: Headers): number | undefined {
  const value = headers?.get('retry-after') ?? '';
  const wait = /^[\d.]+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return wait > 0 ? wait : undefined;
}

const rootOf = (error: unknown): unknown => (error instanceof Error && error.cause ? rootOf(error.cause) : error);

function faultOf(error: unknown, hasKey: boolean): unknown {
  const root = rootOf(error);
  if (root instanceof Fault) return root;
  if (error instanceof APIConnectionError) return new Fault('service', `cannot be reached (${codeOf(root) ?? messageOf(root)})`);
  if (!(error instanceof APIError)) return error;
  const { status = 0, headers, message } = error as APIError;
  const said = `(${status}): ${message.replace(/^\d+ /, '')}`;
  // Its words are left out, as they tend to quote part of the key.
  if (status === 401) return new Fault('setup', `${hasKey ? 'refused the key' : 'needs a key'} (401)`);
  if (status === 402) return new Fault('setup', `has no credit left ${said}`);
  if (status === 403) return new Fault('service', `denied access ${said}`);
  if (status === 404) return new Fault('service', `was not found ${said}`);
  if (status === 429) return new Fault('service', `is over its rate limit ${said}`, retryAfterMs(headers));
  if (status >= 300 && status < 400) return new Fault('setup', `redirects (${status}), which is never followed. Set the final URL`);
  if (status >= 500 || status === 408) return new Fault('service', `failed ${said}`, retryAfterMs(headers));
  return new Fault('question', `refused the request ${said}`);
}

async function replyOf(response: Response): Promise<Reply> {
  const body: unknown = await response.json().catch(() => undefined);
  const failure = Failure.safeParse(body).data?.error;
  if (failure) throw APIError.generate(typeof failure.code === 'number' ? failure.code : 502, { error: failure }, undefined, response.headers);
  const completion = Completion.safeParse(body).data;
  if (!completion) throw new Fault('service', 'sent something that is not a chat completion');
  const { choices: [choice], usage } = completion;
  const content = choice?.message.content ?? '';
  const text = typeof content === 'string' ? content : content.map((part) => part.text ?? '').join('');
  return { text, tokens: usage && { input: usage.prompt_tokens, output: usage.completion_tokens } };
}

/** The option to give way on, if the error may be the refusal of one. */
function refusedOption(error: unknown, left: readonly boolean[]): number {
  if (!(error instanceof APIError)) return -1;
  const { status = 0, message } = error as APIError;
  const named = OPTIONS.findLastIndex((option, index) => left[index] && option.named.test(message));
  if (status === 400 || status === 422) return named >= 0 ? named : left.indexOf(true);
  return status === 500 || status === 501 ? named : -1;
}

export function endpoint({ url, model, key }: Endpoint): Provider {
  const client = new OpenAI({ baseURL: url, apiKey: 'unused', maxRetries: 0, logLevel: 'off', fetch: guardedFetch(key) });
  /** The way of each option that last worked. */
  let known = OPTIONS.map(() => 0);
  return async (prompt, signal) => {
    const ways = OPTIONS.map((option) => option.ways(prompt));
    const messages: Body['messages'] = [{ role: 'system', content: prompt.instructions }, { role: 'user', content: prompt.data }];
    for (const tried = [...known]; ;) {
      try {
        const body = ways.reduce<Body>((all, each, index) => ({ ...all, ...each[tried[index] ?? 0] }), { model, messages });
        const reply = await replyOf(await client.chat.completions.create(body, { signal }).asResponse());
        known = tried;
        return reply;
      } catch (error) {
        const refused = refusedOption(error, ways.map((each, index) => (tried[index] ?? 0) < each.length - 1));
        if (refused < 0) throw faultOf(error, key !== undefined);
        tried[refused] = (tried[refused] ?? 0) + 1;
      }
    }
  };
}
