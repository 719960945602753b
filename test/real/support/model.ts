// A scripted stand-in for the vendors' APIs, on loopback.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { vi } from 'vitest';
import { type Step, wireAt } from './agents-wire';

export type { Step };

/** Each string in a request's messages, as the model would read it. */
const wordsIn = (value: unknown): string =>
  typeof value === 'object' && value ? Object.values(value).map(wordsIn).join('\n') : typeof value === 'string' ? value : '';

export class Model {
  script: Step[] = [];
  /** The conversation as it stood in each request that used a step of the script. */
  heard: { words: string; toolResults: string }[] = [];
  /** The reply to a request that uses no step. */
  otherwise = 'Done.';
  /** The size of the conversation that the last step of a script reports. */
  tokensAtEnd = 100;
  requests: any[] = [];
  private served = 0;
  private subagent?: { isIts: (words: string) => boolean; script: Step[]; heard: Model['heard'] };
  private readonly server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url!, this.url);
    const [body, wire] = [await text(request), wireAt(pathname)];
    if (!wire || !body) return response.writeHead(404).end();
    const asked = JSON.parse(body);
    this.requests.push(asked);
    const { conversation, results } = wire.read(asked);
    const words = wordsIn(conversation);
    // Side requests, such as one for a title, carry no tools and use up no step.
    const { script, heard } = this.subagent?.isIts(words) ? this.subagent : this;
    // Some agents do not wait for a subagent, so the model does before its last word.
    if (script === this.script && script.length === 1) await vi.waitUntil(() => !this.subagent?.script.length, 30_000).catch(() => {});
    const step = asked.tools?.length ? script.shift() : undefined;
    if (step) heard.push({ words, toolResults: wordsIn(results) });
    const tokens = step && this.script.length === 0 ? this.tokensAtEnd : 100;
    const events = wire.write({ step: step ?? this.otherwise, id: String(++this.served), model: asked.model, tokens });
    if (pathname.endsWith(':generateContent')) return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(events[0]));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const event of events as any[]) {
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${typeof event === 'string' ? event : JSON.stringify(event)}\n\n`);
    }
    response.end();
  });

  /** A second script, for the requests of a subagent. Returns the list that fills with what it hears. */
  helper(isIts: (words: string) => boolean, script: Step[]): Model['heard'] {
    return (this.subagent = { isIts, script, heard: [] }).heard;
  }

  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async start(): Promise<void> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }
}
