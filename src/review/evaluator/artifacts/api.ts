import { codeOf } from '../../../platform/files';
import { redactAndClip } from '../../../store/redact';
import { Action, type Artifact, OBSERVATION_LENGTH, OFF_ORIGIN, type Seen, within } from './artifact';

const PATIENCE_MS = 10_000;
const MAX_REDIRECTS = 5;
const MAX_BYTES = 50_000;
const HEADERS = ['content-type', 'location', 'allow', 'retry-after'];
const GUIDE = 'The artifact is an HTTP API. The only action is "request", with "method", "path" and, for a body, "text". '
  + 'A body that begins with { or [ is sent as JSON, and any other as a form.';

async function startOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    chunks.push(chunk);
    if ((size += chunk.length) > MAX_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

/** Redirects are followed here, since `fetch` would follow one anywhere. */
async function call(url: URL, method: string, text: string, signal: AbortSignal, redirects = 0): Promise<string> {
  const body = /^(GET|HEAD)$/.test(method) ? undefined : text || undefined;
  const headers = body ? { 'content-type': /^\s*[{[]/.test(body) ? 'application/json' : 'application/x-www-form-urlencoded' } : undefined;
  const response = await fetch(url, { method, body, headers, signal, redirect: 'manual' });
  const { status } = response;
  const shown = HEADERS.flatMap((name) => (response.headers.has(name) ? [`${name}: ${response.headers.get(name)}`] : []));
  const seen = [`HTTP ${status} ${response.statusText}`, ...shown, '', await startOf(response)].join('\n');
  const location = [301, 302, 303, 307, 308].includes(status) && response.headers.get('location');
  if (!location) return seen;
  const next = within(url.href, location);
  if (!next || redirects >= MAX_REDIRECTS) return `The redirect was not followed: ${next ? 'there are too many' : 'it leaves the origin'}.\n${seen}`;
  const becomesGet = status === 303 || (status < 303 && method === 'POST');
  return `Redirected with HTTP ${status}.\n${await call(next, becomesGet ? 'GET' : method, text, signal, redirects + 1)}`;
}

export function api(base: string, signal: AbortSignal): Artifact {
  async function act(action: Action): Promise<Seen> {
    const url = within(base, action.path);
    if (action.do !== 'request' || !url) return { text: url ? 'Not done: an API takes only requests.' : OFF_ORIGIN };
    const late = AbortSignal.timeout(PATIENCE_MS);
    const text = await call(url, action.method, action.text, AbortSignal.any([signal, late])).catch((error: Error) =>
      (late.aborted ? `No whole answer came within ${PATIENCE_MS / 1000} s.` : `The request failed: ${codeOf(error.cause) ?? error.name}.`));
    return { text: redactAndClip(text, OBSERVATION_LENGTH) };
  }
  return { use: { guide: GUIDE, act }, open: async () => ({ did: `GET ${base}`, ...await act(Action.parse({ do: 'request' })) }) };
}
