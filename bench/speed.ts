// Times the monitor's handling of prompts and edits, journal included, without the hook and the socket. After a build:
//   npx tsx bench/speed.ts
import { execFileSync } from 'node:child_process';
import { randomBytes, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import os from 'node:os';
import path from 'node:path';
import { buildSync } from 'esbuild';
import { read } from '../src/intent/reader';
import { Repository } from '../src/intent/reader/repository';
import { handleHook } from '../src/monitor/events';
import { Monitor } from '../src/monitor/monitor';
import { Home } from '../src/platform/home';

interface Case {
  name: string;
  runs: number;
  /** What the user said before. */
  rules?: string;
  event: object;
  /** What the reply must hold, or the time would be that of doing nothing. */
  holds: string;
}

interface Reader {
  read: typeof read;
  Repository: typeof Repository;
}

const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
const cwd = path.join(root, 'app');
const filled = (bytes: number, line: (n: number) => string): string => Array.from({ length: bytes / line(0).length + 1 }, (_, n) => line(n)).join('').slice(0, bytes);

const SENTENCES = [
  'The checkout page shows the wrong total when a coupon is applied twice.', 'I think the rounding happens before the tax, but I am not sure.',
  'Can you find out where that is and fix it?', 'It only started after we moved the prices to the new table last week.',
  'Have a look at src/cart.ts first, and then at the code that builds the invoice.', 'The button should stay disabled while the request is running.',
];
const prose = (n: number): string => `${SENTENCES[n % SENTENCES.length]}${n % 4 === 3 ? '\n' : ' '}`;
const tsFunction = (n: number): string => `export function step${n}(value: number): number {\n  const next = value + ${n};\n  return next * 2;\n}\n\n`;
const pyMethod = (n: number): string => `    def step${n}(self, value):\n        total = value + ${n}\n        total *= 2\n        return total\n\n`;
const thousand = (unit: (n: number) => string): string => Array.from({ length: 1000 }, (_, n) => unit(n)).join('');
const FILES = { '.git/HEAD': 'ref: refs/heads/main\n', 'src/cart.ts': thousand(tsFunction), 'src/cart.py': `class Cart:\n${thousand(pyMethod)}` };

const PASTES: Record<string, (n: number) => string> = {
  'log': (n) => `2026-03-01 12:00:00 ERROR request ${n} failed: do not retry\n`,
  'code': tsFunction,
  'prose': prose,
  'JSON on one line': (n) => `{"id":${n},"name":"never mind"},`,
  'base64': () => randomBytes(3000).toString('base64'),
  'Chinese': () => '结账页面的总价不对，请看一下原因。\n',
  'short lines': () => 'a\n',
};

const prompt = (text: string): Pick<Case, 'event' | 'holds'> =>
  ({ event: { hook_event_name: 'UserPromptSubmit', prompt: `Fix the totals. Don't use axios.\n\n${text}` }, holds: 'axios' });

const edit = (name: string, file: string, old_string: string, new_string: string, holds: string): Case => ({
  name: `5,000-line edit: ${name}`, runs: 100, holds,
  rules: 'Never use `any`. No type assertions. No nested ternaries. No default exports. No print statements. No bare except.',
  event: { hook_event_name: 'PreToolUse', tool_name: 'Edit', tool_input: { file_path: path.join(cwd, file), old_string, new_string } },
});

const CASES: Case[] = [
  { name: '2 KB prompt', runs: 300, ...prompt(filled(2000, prose)) },
  ...Object.entries(PASTES).map(([kind, line]) =>
    ({ name: `2 MB paste: ${kind}`, runs: 7, ...prompt(filled(kind === 'Chinese' ? 700_000 : 2_000_000, line)) })),
  edit('TypeScript, passes', 'src/cart.ts', 'value + 500;', 'value > 0 ? value : 500;', ''),
  edit('TypeScript, sent back', 'src/cart.ts', 'value + 500;', '(value as any) + 500;', 'deny'),
  edit('Python class, sent back', 'src/cart.py', 'total = value + 500\n', 'total = print(value)\n', 'deny'),
];

async function measure(monitor: Monitor, { runs, rules, event, holds }: Case): Promise<number[]> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const session = { session_id: randomUUID(), cwd };
    await handleHook(monitor, 'claude', { ...session, hook_event_name: 'SessionStart' });
    if (rules) await handleHook(monitor, 'claude', { ...session, hook_event_name: 'UserPromptSubmit', prompt: rules });
    const start = performance.now();
    const reply = await handleHook(monitor, 'claude', { ...session, ...event });
    times.push(performance.now() - start);
    if (!(JSON.stringify(reply) ?? '').includes(holds)) throw new Error(`A reply lacks "${holds}": ${JSON.stringify(reply)}`);
  }
  return times;
}

function timesOf(runs: number, work: () => unknown): number[] {
  return Array.from({ length: runs }, () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  });
}

const quantile = (times: readonly number[], share: number): number => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)] ?? 0;

function rowOf(times: readonly number[], nodeMs: number): object {
  const median = quantile(times, 0.5);
  const figures = { 'first ms': times[0] ?? 0, 'median ms': median, '95th ms': quantile(times, 0.95), 'median / node -e 0': median / nodeMs };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))]));
}

/** The reader as it ships. Under tsx, each call from one module to another goes through a getter. */
function bundledReader(): Reader {
  const outfile = path.join(root, 'reader.cjs');
  const stdin = { contents: "export { read } from './index'; export { Repository } from './repository';", resolveDir: path.resolve('src/intent/reader') };
  buildSync({ stdin, outfile, bundle: true, minify: true, platform: 'node', mainFields: ['module', 'main'] });
  return createRequire(outfile)(outfile) as Reader;
}

async function main(): Promise<void> {
  process.env.HOME = path.join(root, 'home');
  for (const [name, text] of Object.entries(FILES)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  const home = new Home(path.join(root, 'home', '.codedouble'));
  home.create();
  const monitor = await Monitor.open(home, { pid: process.pid, host: 'headless', version: '0.0.0' });
  const rows: Record<string, object> = {};
  const nodeMs = quantile(timesOf(30, () => execFileSync(process.execPath, ['-e', '0'], { env: {} })), 0.5);
  for (const each of CASES) rows[each.name] = rowOf(await measure(monitor, each), nodeMs);
  const text = filled(2000, prose);
  for (const [form, reader] of Object.entries({ source: { read, Repository }, bundled: bundledReader() })) {
    rows[`2 KB prompt, the reader alone, ${form}`] = rowOf(timesOf(600, () => reader.read(text, { repository: new reader.Repository(cwd) })), nodeMs);
  }
  monitor.close();
  console.log(`Node ${process.version}, ${os.availableParallelism()} cores, load ${os.loadavg()[0]?.toFixed(1)}`);
  console.table(rows);
}

void main().finally(() => fs.rmSync(root, { recursive: true, force: true }));
