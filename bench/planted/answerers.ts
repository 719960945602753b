// Where answers come from: an endpoint, or a folder in which someone who does not know the defects has left them.
import fs from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { endpoint } from '../../src/models/endpoint';
import { promptOf, withoutThinking } from '../../src/models/prompt';
import { PATIENCE_MS } from '../../src/models/provider';
import type { Endpoint } from '../../src/models/settings';
import { readText } from '../../src/platform/files';
import { digest } from '../../src/platform/text';
import type { Prompt } from '../../src/protocol';
import { reviewOf } from '../../src/review/findings/questions';
import type { Item } from './items';

export const PASSES = ['a', 'b'] as const;
export type Answerer = (item: Item, pass: (typeof PASSES)[number]) => string | Promise<string>;

const promptFor = ({ material }: Item): Prompt => promptOf(reviewOf(material));
const nameOf = ({ instructions, data }: Prompt): string => digest(instructions + data);

/** In the order of their names, so that not even a file's time tells its kind. */
export function writeRequests(folder: string, items: readonly Item[]): void {
  fs.mkdirSync(folder, { recursive: true });
  for (const prompt of items.map(promptFor).sort((a, b) => nameOf(a).localeCompare(nameOf(b)))) {
    const request = JSON.stringify({ instructions: prompt.instructions, data: JSON.parse(prompt.data) as unknown });
    for (const pass of PASSES) fs.writeFileSync(path.join(folder, `${nameOf(prompt)}-${pass}.request.json`), request);
  }
}

export const fromFolder = (folder: string): Answerer => (item, pass) => {
  const file = path.join(folder, `${nameOf(promptFor(item))}-${pass}.answer.json`);
  const answer = readText(file);
  if (answer === undefined) throw new Error(`${file} is missing.`);
  return answer;
};

/** As in the product, an empty reply is asked for once more. */
export function fromEndpoint(model: Endpoint): Answerer {
  const [provider, limit] = [endpoint(model), pLimit(4)];
  const once = async (item: Item): Promise<string> => withoutThinking((await provider(promptFor(item), AbortSignal.timeout(PATIENCE_MS))).text);
  return (item) => limit(async () => await once(item) || once(item)).catch((error: unknown) => {
    limit.clearQueue();
    throw error;
  });
}
