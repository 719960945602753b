// Times the installed hook in a repository of 50,000 files, before, while and after the code monitor reads it. Each call is paired with one to
// a second monitor in a repository of one file, so the ratio does not depend on the machine's load. After a build:
//   npx tsx bench/large-repository.ts
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Conversation, User, writeFiles } from '../test/support/user';

const FILES = 50_000;
const CALLS = 150;
const PATIENCE_MS = 600_000;
const routine = (name: string, n: number): string =>
  `export function ${name}(rows: Row[], limit: number) {\n  const kept = rows.filter((row) => row.size${n} < limit);\n  return kept.map((row) => row.name).join(', ');\n}\n\n`;
const fileOf = (n: number): [string, string] =>
  [`src/area${n % 50}/part${n % 1000}/file${n}.ts`, Array.from({ length: 10 }, (_, at) => routine(`step${n}x${at}`, n * 10 + at)).join('')];

function side(files: number) {
  const user = new User();
  const folder = user.repo();
  writeFiles(folder, Object.fromEntries(Array.from({ length: files }, (_, n) => fileOf(n))));
  user.git(folder, 'add', '-A');
  return { user, chat: new Conversation(user, folder) };
}

const [large, small] = [side(FILES), side(1)];
const quantile = (times: number[], share: number): number => times.toSorted((a, b) => a - b)[Math.floor((times.length - 1) * share)] ?? 0;
let noted = false;

async function timed({ chat }: typeof large): Promise<number> {
  const tool_input = { file_path: path.join(chat.cwd, fileOf(0)[0]), old_string: 'row.size0 <', new_string: 'row.size0 <=' };
  const start = performance.now();
  const { context } = await chat.fire('PreToolUse', { tool_name: 'Edit', tool_input, tool_use_id: randomUUID() });
  noted ||= chat === large.chat && !!context?.includes('already has');
  return performance.now() - start;
}

/** The monitor's processor time and memory, where there is a /proc. */
function usage(pid: number): { seconds: number; MB: number } {
  const fields = fs.existsSync('/proc/self') ? fs.readFileSync(`/proc/${pid}/stat`, 'utf8').replace(/.*\) /, '').split(' ').map(Number) : [];
  return { seconds: ((fields[11] ?? NaN) + (fields[12] ?? NaN)) / 100, MB: (fields[21] ?? NaN) / 256 };
}

async function phase(pid: number, goesOn: (calls: number) => boolean) {
  const [there, here]: [number[], number[]] = [[], []];
  const [start, before] = [performance.now(), usage(pid)];
  while (goesOn(there.length)) {
    if (performance.now() - start > PATIENCE_MS) throw new Error('The note never came.');
    there.push(await timed(large));
    here.push(await timed(small));
    await setTimeout(50);
  }
  const [seconds, after] = [(performance.now() - start) / 1000, usage(pid)];
  const ratio = (share: number): number => quantile(there, share) / quantile(here, share);
  const figures = {
    'calls': there.length, seconds, 'median ms': quantile(there, 0.5), 'median ratio': ratio(0.5), '95th ratio': ratio(0.95),
    'max ms': quantile(there, 1), 'max ms, small': quantile(here, 1), 'cores': (after.seconds - before.seconds) / seconds, 'MB': after.MB,
  };
  return Object.fromEntries(Object.entries(figures).map(([name, value]) => [name, Number(value.toFixed(2))]));
}

async function main(): Promise<void> {
  for (const { chat } of [large, small]) await chat.say('Add the report.');
  const { pid } = (large.user.json('status') as { monitor: { pid: number } }).monitor;
  const before = await phase(pid, (calls) => calls < CALLS);
  await large.chat.write('src/report.ts', routine('namesOf', FILES * 10 - 1));
  const during = await phase(pid, () => !noted);
  console.table({ before, during, after: await phase(pid, (calls) => calls < CALLS) });
}

void main().finally(() => [large, small].forEach(({ user }) => user.leave()));
