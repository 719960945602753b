// The planted-defect bench. It puts the product's own question twice for each item. A key, if one is needed, is taken from PLANTED_KEY.
//   npx tsx bench/planted/measure.ts [--seed 1] [--json] (--url URL --model NAME | --write FOLDER | --answers FOLDER)
import { parseArgs } from 'node:util';
import { endpointFor } from '../../src/models/choosing';
import { messageOf } from '../../src/platform/files';
import { fromEndpoint, fromFolder, PASSES, writeRequests } from './answerers';
import { itemsOf } from './items';
import { run } from './run';

async function main(): Promise<void> {
  const text = { type: 'string' } as const;
  const { seed = '1', url, model, write, answers, json } = parseArgs({
    options: { seed: text, url: text, model: text, write: text, answers: text, json: { type: 'boolean' } },
  }).values;
  if (!/^\d+$/.test(seed)) throw new Error('A seed is a whole number.');
  if ([url, write, answers].filter(Boolean).length !== 1) throw new Error('Give one of --url with --model, --write and --answers.');
  const items = itemsOf(Number(seed));
  if (write) {
    writeRequests(write, items);
    return console.log(`Wrote ${items.length * PASSES.length} requests to ${write}.`);
  }
  const result = await run(items, answers ? fromFolder(answers) : fromEndpoint(endpointFor('judge', { url, model, key: process.env.PLANTED_KEY })));
  if (json) return console.log(JSON.stringify(result, null, 2));
  console.table(result.all);
  console.table(Object.fromEntries(Object.entries(result.kinds).map(([kind, ways]) =>
    [kind, Object.fromEntries(Object.entries(ways).map(([way, { score }]) => [way, score]))])));
  console.log(`Seed ${seed}. From low to high is the 95% interval. Answers that could not be read: ${result.unreadable}.`);
}

main().catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
