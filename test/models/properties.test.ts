import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { programNamed } from '../../src/models/agent-programs';
import { baseUrl } from '../../src/models/choosing';
import { endpoint } from '../../src/models/endpoint';
import { answerIn, promptOf, withoutThinking } from '../../src/models/prompt';
import { Fault } from '../../src/models/provider';
import { mangled, oddText, SEEDED } from '../support/mangling';
import { completion } from '../support/model-server';
import { QUESTION, serve } from './rig';

const Verdict = z.object({ fine: z.boolean(), why: z.string() });
const signs = fc.string({ unit: fc.constantFrom('{', '}', '[', ']', '"', '\\', ':', ',', 'a', ' ', '\n', '```', '<think>') });
const verdict = fc.record({ fine: fc.boolean(), why: fc.oneof(oddText, signs) }, { noNullPrototype: true });
const prose = fc.constantFrom('', 'Here it is:\n', 'See a[0] and {x}. ', 'It says "so. ', '```json\n', '\n```', '\uFEFF', '{"other": 1} ');

test('an answer is found in any wrapping, whatever its strings hold', () => {
  const thinking = fc.constantFrom('', '<think>{"fine": true, "why": "a draft"}</think>', 'Hm [{"a</think>\n');
  fc.assert(fc.property(thinking, prose, verdict, fc.nat(2), prose, (thought, before, answer, indent, after) => {
    expect(answerIn(withoutThinking(thought + before + JSON.stringify(answer, null, indent) + after), Verdict)).toEqual(answer);
  }), SEEDED);
});

test('an answer that is cut short, or beside another, is none', () => {
  fc.assert(fc.property(verdict, fc.nat(), (answer, cut) => {
    const text = JSON.stringify(answer);
    expect(() => answerIn(text.slice(0, cut % text.length), Verdict)).toThrow(Fault);
    expect(() => answerIn(`${text} or ${JSON.stringify({ ...answer, fine: !answer.fine })}`, Verdict)).toThrow('two different');
  }), SEEDED);
});

test('noise is a fault of that question alone', () => {
  fc.assert(fc.property(fc.oneof(signs, oddText), fc.constantFrom(1, 3, 5000), (noise, times) => {
    expect(() => answerIn(withoutThinking(noise.repeat(times)), Verdict)).toThrow(expect.objectContaining({ kind: 'question' }));
  }), SEEDED);
});

test("a server's damaged reply is a text or a fault, and tokens are never negative", async () => {
  const server = await serve(() => undefined);
  const [ask, prompt] = [endpoint(server.model()), promptOf(QUESTION)];
  const bodies = [JSON.parse(completion({ content: 'a' })), JSON.parse(completion({ content: [{ text: 'a' }] })), { error: { message: 'No.', code: 429 } }];
  await fc.assert(fc.asyncProperty(mangled(bodies), fc.constantFrom(200, 200, 200, 400, 401, 500), async (body, status) => {
    server.script = (_, response) => void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    const reply = await ask(prompt, new AbortController().signal).catch((error) => error);
    if (reply instanceof Fault) return;
    expect([status, typeof reply.text, Math.min(0, ...Object.values<number>(reply.tokens ?? {}))]).toEqual([200, 'string', 0]);
  }), { ...SEEDED, numRuns: 150 });
});

test("so is an agent's damaged result", () => {
  const result = { type: 'result', is_error: false, result: 'a', usage: { input_tokens: 1, output_tokens: 2 } };
  fc.assert(fc.property(oddText, mangled([result, [result], { ...result, is_error: true, api_error_status: 401 }]), (noise, printed) => {
    const reply = programNamed('claude').reply(`${noise}\n${JSON.stringify(printed)}\r\n`);
    if (reply && !(reply instanceof Fault)) expect([typeof reply.text, Math.min(0, ...Object.values(reply.tokens ?? {}))]).toEqual(['string', 0]);
  }), { ...SEEDED, numRuns: 2000 });
});

test('a base URL is settled at its first reading', () => {
  fc.assert(fc.property(fc.webUrl(), fc.constantFrom('', '/', '/v1/', '/chat/completions', '/v1/chat/completions/ '), (url, end) => {
    expect(baseUrl(baseUrl(url + end))).toBe(baseUrl(url + end));
  }), SEEDED);
});
