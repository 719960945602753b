// Replays the last commits of real repositories past the code monitor, and prints each note to be read.
//   npx tsx bench/twins.ts [--commits 300] [--show] REPOSITORY...
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { FileEffect } from '../src/gate/effect';
import { readText } from '../src/platform/files';
import { Catalog } from '../src/taste/twins/catalog';
import { isShared, type Routine, textOf } from '../src/taste/twins/functions';
import { Pace } from '../src/taste/twins/pace';
import { twinsOf, writingOf } from '../src/taste/twins/search';

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '300' }, show: { type: 'boolean' } },
});
const pace = (): Pace => new Pace(new AbortController().signal);
const named = ({ name, source }: Routine): string => `${name} (${source.path})`;

async function measure(repository: string, cwd: string) {
  const git = (...args: string[]): string => execFileSync('git', args, { cwd, encoding: 'utf8', maxBuffer: Infinity, stdio: 'pipe' });
  git('clone', '--shared', '--no-checkout', repository, '.');
  const [first = '', ...commits] = git('rev-list', '--first-parent', '--reverse', '-n', `${Number(options.commits) + 1}`, 'HEAD').trim().split('\n');
  git('checkout', '-f', first);
  const catalog = new Catalog(cwd, () => false);
  const counts = { commits: commits.length, functions: 0, body: 0, name: 0 };
  for (const commit of commits) {
    const paths = git('diff', '--name-only', '--no-renames', '-z', 'HEAD', commit).split('\0').filter(isShared);
    if (paths.length === 0) continue;
    await catalog.refresh(pace());
    const texts = (): (string | undefined)[] => paths.map((each) => readText(path.join(cwd, each)));
    const before = texts();
    git('checkout', '-f', commit);
    const effects = texts().map((after, index): FileEffect =>
      ({ kind: 'file', op: after === undefined ? 'delete' : 'change', file: '', path: paths[index] ?? '', before: before[index] ?? '', after }));
    const writing = await writingOf(effects, pace());
    counts.functions += writing.written.length;
    for (const { written, known, likeness } of await twinsOf(writing, catalog, pace())) {
      counts[likeness]++;
      console.log(`${path.basename(repository)} ${commit.slice(0, 8)} ${likeness}: ${named(written)} = ${named(known)}`);
      if (options.show) for (const each of [written, known]) console.log(`    ${textOf(each).replace(/\s+/g, ' ').slice(0, 260)}`);
    }
    catalog.touch(paths);
  }
  return counts;
}

async function main(): Promise<void> {
  const rows: Record<string, object> = {};
  for (const repository of repositories) {
    const clone = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
    rows[path.basename(repository)] = await measure(path.resolve(repository), clone).finally(() => fs.rmSync(clone, { recursive: true, force: true }));
  }
  console.table(rows);
}

void main();
