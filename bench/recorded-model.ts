// An OpenAI-compatible server that answers from a folder: npx tsx bench/recorded-model.ts FOLDER PORT
// A request with no answer is written to FOLDER/NAME.request.json and gets an empty verdict. Its answer goes in FOLDER/NAME.answer.json.
// Play the scenarios, have the new requests answered, and repeat until none is new. A name ends in its pass, so two answerers can take one each.
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { readText } from '../src/platform/files';
import { digest } from '../src/platform/text';

const [folder = '.', port = '0'] = process.argv.slice(2);
const NOTHING = { operations: [], done: [], reasoning: '', contradicts: false, anchor: '', line: '', problem: '', redo: '' };

interface Body {
  messages: [{ content: string }, { content: string }];
}

interface Data {
  anchors?: { id: string; says: string }[];
  todos?: Data['anchors'];
  change?: unknown;
}

const asked = new Map<string, number>();

function answerTo({ messages: [{ content: instructions }, { content }] }: Body): string {
  const data = JSON.parse(content) as Data;
  // Ids are random, and the listing of files depends on timing.
  const listed = (data.anchors ?? data.todos ?? []).sort((a, b) => a.says.localeCompare(b.says));
  const ids = listed.map(({ id }, index): [string, string] => [JSON.stringify(id), `"a${index}"`]);
  const named = (value: unknown): string => ids.reduce((text, [id, name]) => text.replaceAll(id, name), JSON.stringify(value));
  const key = digest(instructions + named({ ...data, files: undefined }));
  const repeats = asked.get(content) ?? 0;
  asked.set(content, repeats + 1);
  const pass = (data.change ? instructions.includes('best case') : repeats % 2) ? 'b' : 'a';
  const answer = readText(path.join(folder, `${key}-${pass}.answer.json`));
  if (answer) return ids.reduce((text, [id, name]) => text.replaceAll(name, id), answer);
  // A reading's second pass is the same request, and is written at once to spare a round.
  for (const each of data.change ? [pass] : ['a', 'b']) {
    fs.writeFileSync(path.join(folder, `${key}-${each}.request.json`), `{"instructions":${JSON.stringify(instructions)},"data":${named(data)}}`);
  }
  return JSON.stringify(NOTHING);
}

fs.mkdirSync(folder, { recursive: true });
http.createServer((request, response) => void json(request).then((body) => {
  const choices = [{ message: { role: 'assistant', content: answerTo(body as Body) }, finish_reason: 'stop' }];
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ choices }));
})).listen(Number(port), '127.0.0.1');
