// A scripted stand-in for the Messages API, on loopback.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export type Step = string | { tool: string; input: object };

/** Each string in a request's messages, as the model would read it. */
const wordsIn = (value: unknown): string =>
  typeof value === 'object' && value ? Object.values(value).map(wordsIn).join('\n') : typeof value === 'string' ? value : '';

function events(step: Step, id: string, model: string): [string, object][] {
  const [block, delta] = typeof step === 'string'
    ? [{ type: 'text', text: '' }, { type: 'text_delta', text: step }]
    : [{ type: 'tool_use', id: `toolu_${id}`, name: step.tool, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(step.input) }];
  const usage = { input_tokens: 100, output_tokens: 10 };
  return [
    ['message_start', { message: { id: `msg_${id}`, type: 'message', role: 'assistant', model, content: [], stop_reason: null, usage } }],
    ['content_block_start', { index: 0, content_block: block }],
    ['content_block_delta', { index: 0, delta }],
    ['content_block_stop', { index: 0 }],
    ['message_delta', { delta: { stop_reason: typeof step === 'string' ? 'end_turn' : 'tool_use' }, usage }],
    ['message_stop', {}],
  ];
}

export class Model {
  script: Step[] = [];
  /** The conversation as it stood in each request that used a step of the script. */
  heard: { words: string; toolResults: string }[] = [];
  /** The reply to a request that uses no step. */
  otherwise = 'Done.';
  requests: any[] = [];
  private served = 0;
  private readonly server = http.createServer(async (request, response) => {
    const body = await text(request);
    if (new URL(request.url!, this.url).pathname !== '/v1/messages') return response.writeHead(404).end();
    const { messages, tools, model } = JSON.parse(body);
    this.requests.push(JSON.parse(body));
    // Side requests, such as one for a title, carry no tools and use up no step.
    const step = tools?.length ? this.script.shift() : undefined;
    const results = messages.flatMap(({ content }: any) => content).filter(({ type }: any) => type === 'tool_result');
    if (step) this.heard.push({ words: wordsIn(messages), toolResults: wordsIn(results) });
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    for (const [type, data] of events(step ?? this.otherwise, String(++this.served), model)) {
      response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
    }
    response.end();
  });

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
