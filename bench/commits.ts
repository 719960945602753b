// Runs `codedouble check` over the last merged commits of real repositories, under the rules files of their checkouts.
// Merged commits do break rules, so each flag is printed to be read. After a build:
//   npx tsx bench/commits.ts [--commits 100] [--cli dist/cli.js] REPOSITORY...
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import type { Checked } from '../src/cli/commands/check';
import type { AnchorView } from '../src/protocol';

const { values: options, positionals: repositories } = parseArgs({
  allowPositionals: true,
  options: { commits: { type: 'string', default: '100' }, cli: { type: 'string', default: 'dist/cli.js' } },
});
const HOME = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));

function codedouble(cwd: string, ...args: string[]): string {
  const { stdout, stderr } = spawnSync(process.execPath, [path.resolve(options.cli), ...args], {
    cwd, env: { HOME, PATH: process.env.PATH }, encoding: 'utf8', maxBuffer: Infinity,
  });
  if (!stdout) throw new Error(`codedouble ${args.join(' ')}: ${stderr}`);
  return stdout;
}

function measure(cwd: string) {
  const enforced = (JSON.parse(codedouble(cwd, 'anchors', '--json')) as AnchorView[]).filter((anchor) => anchor.enforced).length;
  const log = execFileSync('git', ['rev-list', '--first-parent', '--min-parents=1', '-n', options.commits, 'HEAD'], { cwd, encoding: 'utf8' });
  const commits = log.split('\n').filter(Boolean);
  let [files, flagged] = [0, 0];
  for (const commit of commits) {
    const checked = JSON.parse(codedouble(cwd, 'check', `${commit}^..${commit}`, '--json')) as Checked;
    files += checked.files;
    flagged += new Set(checked.sendBacks.map((each) => each.path)).size;
    for (const { path: file, line = '', problem, quote, source } of checked.sendBacks) {
      console.log(`${path.basename(cwd)} ${commit.slice(0, 8)} ${file}:${line} ${problem} | ${source.file}:${source.line} "${quote}"`);
    }
  }
  return { enforced, 'commits': commits.length, 'file changes': files, flagged, 'flagged %': Number((100 * flagged / files).toFixed(2)) };
}

try {
  console.table(Object.fromEntries(repositories.map((folder) => [path.basename(folder), measure(path.resolve(folder))])));
} finally {
  codedouble(HOME, 'stop');
  fs.rmSync(HOME, { recursive: true, force: true });
}
