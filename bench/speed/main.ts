// `npm run bench [PART...]` times each feature through what its users call, in throwaway homes.
import os from 'node:os';
import { messageOf } from '../../src/platform/files';
import { WINDOWS } from '../../src/platform/system';
import { agents } from './parts/agents';
import { check, commands, mcp } from './parts/commands';
import { editor, size } from './parts/extension';
import { history } from './parts/history';
import { cold, hooks, inputs } from './parts/hooks';
import { repository } from './parts/large-repository';
import { memory, saving } from './parts/monitor';
import { type Part, Stage } from './stage';
import { linesOf, missesIn } from './table';

const PARTS: Record<string, Part> = { hooks, inputs, agents, cold, saving, memory, commands, mcp, check, history, size, editor, repository };

const USAGE = [
  'Usage: npm run bench [PART...]',
  '       npm run bench history REPOSITORY...',
  '',
  ...Object.entries(PARTS).map(([name, { about, slow }]) => `  ${name.padEnd(10)}  ${about}${slow ? ' (only when named)' : ''}`),
].join('\n');

async function main(words: string[]): Promise<void> {
  if (words[0] === 'help') return console.log(USAGE);
  const [named, args] = words[0] === 'history' && !words.every((word) => word in PARTS) ? [['history'], words.slice(1)] : [words, []];
  if (named.some((name) => !(name in PARTS))) throw new Error(USAGE);
  if (WINDOWS) throw new Error('The benchmarks start the hook through /bin/sh, so they need Linux or macOS.');
  const stage = new Stage();
  process.once('SIGINT', () => process.exit(130)).once('exit', () => stage.close());
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, ${os.cpus()[0]?.model}, load ${os.loadavg()[0]?.toFixed(1)}`);
  console.log('Times are medians. "/node" is a ratio to `node -e 0`, run in turn with the work. "<=" and ">" stand before a goal.');
  const shortfalls: string[] = [];
  for (const [name, part] of Object.entries(PARTS).filter(([each, { slow }]) => (named.length > 0 ? named.includes(each) : !slow))) {
    console.log(`\n== ${name}: ${part.about}`);
    try {
      const result = await part.measure(stage, args);
      const [lines, misses] = typeof result === 'string' ? [[`Not run: ${result}`], ['not run']] : [linesOf(result), missesIn(result)];
      console.log(lines.join('\n'));
      shortfalls.push(...misses.map((miss) => `${name}: ${miss}`));
    } catch (error) {
      console.log(`Failed: ${messageOf(error)}`);
      shortfalls.push(`${name}: failed`);
      process.exitCode = 1;
    }
    stage.endPart();
  }
  console.log(shortfalls.length > 0 ? `\n== Short of a goal\n${shortfalls.join('\n')}` : '\nEvery goal of these parts is met.');
}

main(process.argv.slice(2)).catch((error: unknown) => {
  console.error(messageOf(error));
  process.exitCode = 1;
});
