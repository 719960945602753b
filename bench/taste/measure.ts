// A simulation: how often hidden habits are proposed, and how often anything else is.
//   npx tsx bench/taste/measure.ts [--seeds 20] [--from 1] [--tasks 80] [--noise 0.2] [--habits 0,2]
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { Monitor } from '../../src/monitor/monitor';
import { Home } from '../../src/platform/home';
import { type Result, simulate, type Trial } from './developer';

const option = (value: string) => ({ type: 'string', default: value }) as const;
const { values } = parseArgs({ options: { seeds: option('20'), from: option('1'), tasks: option('80'), noise: option('0.2'), habits: option('0,2') } });

async function run(trial: Trial): Promise<Result> {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  process.env.HOME = root;
  const home = new Home(path.join(root, '.codedouble'));
  home.create();
  const monitor = await Monitor.open(home, { pid: process.pid, host: 'headless', version: '0.0.0' });
  try {
    return await simulate(monitor, path.join(root, 'app'), trial);
  } finally {
    monitor.close();
    fs.rmSync(root, { recursive: true, force: true });
  }
}

async function main(): Promise<void> {
  for (const habits of values.habits.split(',').map(Number)) {
    const results: Result[] = [];
    for (let index = 0; index < Number(values.seeds); index++) {
      results.push(await run({ seed: Number(values.from) + index, habits, tasks: Number(values.tasks), noise: Number(values.noise) }));
    }
    const found = results.flatMap(({ hidden, proposed }) => hidden.flatMap((habit) => proposed.get(habit) ?? [])).sort((a, b) => a - b);
    const wrong = results.flatMap(({ hidden, proposed }) => [...proposed].filter(([convention]) => !hidden.includes(convention)));
    console.log(JSON.stringify({
      simulation: { ...values, habits }, hidden: habits * results.length, proposed: found.length, medianTask: found[found.length >> 1],
      standing: results.flatMap(({ hidden, standing }) => hidden.filter((habit) => standing.includes(habit))).length,
      falseEver: wrong, sendBacks: results.reduce((sum, { sendBacks }) => sum + sendBacks, 0),
    }));
  }
}

void main();
