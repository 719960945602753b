import * as z from 'zod';

/** One thing that the judge does to an artifact. Its fields are a model's words, so they are only ever data. */
export const Action = z.object({
  do: z.enum(['navigate', 'click', 'fill', 'select', 'press', 'read', 'source', 'screenshot', 'request']),
  path: z.string().max(2000).default(''),
  role: z.string().max(40).default(''),
  name: z.string().max(300).default(''),
  index: z.number().int().min(0).default(0),
  text: z.string().max(10_000).default(''),
  method: z.enum(['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']).default('GET'),
});
export type Action = z.infer<typeof Action>;

/** `text` is redacted, and never quotes the action, whose words would then count as evidence. `screenshot` is a JPEG in base64. */
export interface Seen {
  text: string;
  screenshot?: string;
}

export interface Artifact {
  /** How the judge may act on it. Without this, what `open` gives is all that there is to see. */
  use?: { guide: string; act(action: Action): Promise<Seen> };
  open(): Promise<Seen & { did: string }>;
  close?(): Promise<void>;
}

export const OBSERVATION_LENGTH = 6000;
export const OFF_ORIGIN = 'Not done: that lies outside the origin under evaluation.';

/** `undefined` for an address on any other origin. */
export function within(base: string, address: string): URL | undefined {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  // A blob: URL has the origin of the page that made it.
  return url?.origin === new URL(base).origin && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined;
}

/** The host goes into a browser's list of patterns, so it must not be one itself. */
export function checkedUrl(given: string): string {
  const url = URL.canParse(given) ? within(given, given) : undefined;
  if (url && /^(\w[\w.-]*|\[[\da-f:]+\])$/.test(url.hostname)) return url.href;
  throw new Error('Give a whole http or https URL with no login in it, such as http://localhost:3000/.');
}
