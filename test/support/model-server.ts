// A scripted server that speaks OpenAI's chat completions.
import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export interface Asked {
  url: string;
  headers: http.IncomingHttpHeaders;
  body: any;
  model: string;
  /** The system message. */
  instructions: string;
  /** The user message, parsed. */
  data: any;
}

/** Returns the answer: a string is sent as it is, and anything else as JSON. To script a fault, use `response` and return nothing. */
export type Script = (asked: Asked, response: http.ServerResponse) => unknown;

export const completion = (message: object, more = {}) =>
  JSON.stringify({ choices: [{ message: { role: 'assistant', ...message }, finish_reason: 'stop' }], usage: { prompt_tokens: 100, completion_tokens: 20 }, ...more });

export const refuse = (response: http.ServerResponse, status: number, message: string, headers = {}) =>
  void response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify({ error: { message } }));

export async function modelServer(script: Script) {
  const server = http.createServer(async (request, response) => {
    const body = JSON.parse(await text(request) || '{}');
    const said = (role: string) => body.messages?.find((message: any) => message.role === role)?.content;
    const asked = { url: request.url!, headers: request.headers, body, model: body.model, instructions: said('system'), data: JSON.parse(said('user') ?? 'null') };
    scripted.requests.push(asked);
    const answer = await scripted.script(asked, response);
    if (answer === undefined) return;
    response.writeHead(200, { 'content-type': 'application/json' }).end(completion({ content: typeof answer === 'string' ? answer : JSON.stringify(answer) }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  const scripted = {
    url,
    script,
    requests: [] as Asked[],
    /** For `updateModels(home, { judge: server.model() })`. */
    model: (model = 'scripted', key?: string) => ({ provider: 'endpoint' as const, url, model, key }),
    close: () => server.close().closeAllConnections(),
  };
  return scripted;
}
