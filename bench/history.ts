// Times `learn-history`, and checks its reverts against `git log`. Without a repository it makes one of 5,000 commits. After a build:
//   npx tsx bench/history.ts [--cli dist/cli.js] [REPOSITORY...]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Learned } from '../src/monitor/faculties/history/cold-start';

const { values: options, positionals } = parseArgs({ allowPositionals: true, options: { cli: { type: 'string', default: 'dist/cli.js' } } });
const HOME = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
const run = (cwd: string, program: string, args: string[], input?: string): string =>
  execFileSync(program, args, { cwd, input, env: { HOME, PATH: process.env.PATH }, encoding: 'utf8', maxBuffer: Infinity });
const codedouble = (cwd: string, ...args: string[]): string => run(cwd, process.execPath, [path.resolve(options.cli), ...args]);

/** Each commit rewrites a function in one of 200 files. Of every 20, one is a revert and one a fix-up. */
function made(): string {
  const data = (text: string): string => `data ${text.length}\n${text}\n`;
  const stream = Array.from({ length: 5000 }, (_, n) => {
    const subject = n % 20 === 10 ? `Revert "Add step ${n - 1}"` : n % 20 === 19 ? `Fix step ${n - 1}` : `Add step ${n}`;
    const file = `src/part${(subject.startsWith('Add') ? n : n - 1) % 200}.ts`;
    const text = Array.from({ length: 40 }, (_, at) => `export function step${at}(value: number) {\n  return value > ${at === n % 40 ? n : 0} ? 1 : 2;\n}\n`).join('');
    return `commit refs/heads/main\ncommitter Dev${n % 7} <dev${n % 7}@example.com> ${1.7e9 + n * 3600} +0000\n${data(subject)}M 644 inline ${file}\n${data(text)}`;
  });
  const folder = path.join(HOME, 'made');
  run(HOME, 'git', ['init', '-q', '-b', 'main', folder]);
  run(folder, 'git', ['fast-import', '--quiet'], stream.join(''));
  return folder;
}

function measure(cwd: string) {
  const start = performance.now();
  const { commits, reverts, fixups, replacements, precedents, reverted } = JSON.parse(codedouble(cwd, 'learn-history', '--json')) as Learned;
  const seconds = Number(((performance.now() - start) / 1000).toFixed(1));
  const log = (...args: string[]): string[] => run(cwd, 'git', ['log', '--no-merges', '--format=%H %s', ...args]).split('\n').filter(Boolean);
  const expected = new Set([...log('-E', '--grep=^This reverts commit [0-9a-f]{7}'), ...log().filter((line) => /^\w+ revert\b/i.test(line))]);
  const missed = [...expected].filter((line) => !reverted.some(({ commit }) => line.startsWith(commit)));
  const more = reverted.filter(({ commit }) => ![...expected].some((line) => line.startsWith(commit)));
  for (const line of [...missed.map((each) => `missed: ${each}`), ...more.map(({ subject }) => `beyond git log: ${subject}`)]) console.log(path.basename(cwd), line);
  const again = (JSON.parse(codedouble(cwd, 'learn-history', '--json')) as Learned).added;
  return { commits, 'git log': expected.size, reverts, 'missed': missed.length, fixups, replacements, precedents, 'added again': again, seconds };
}

try {
  console.table(Object.fromEntries((positionals.length > 0 ? positionals : [made()]).map((folder) => [path.basename(folder), measure(path.resolve(folder))])));
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, load ${os.loadavg()[0]?.toFixed(1)}`);
} finally {
  codedouble(HOME, 'stop');
  fs.rmSync(HOME, { recursive: true, force: true });
}
