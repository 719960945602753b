// What holds for every command. The tree is read from --help, so a new command is walked with no change here.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { CLI, Conversation, User, writeFiles } from '../support/user';

const ONE_LINE = /^error: \S.*\n$/;

interface Node {
  words: string[];
  help: string;
}

let user: User;
let tree: Node[];
beforeAll(() => {
  user = new User({ connect: false });
  tree = walk([]).slice(1);
});
afterAll(() => user.leave());

/** The rows under the headings that `wanted` accepts, each as its term and its description. */
function rowsOf(help: string, wanted: (heading: string) => boolean) {
  const sections = help.split('\n\n').map((section) => section.trimEnd().split(/\n {2}(?=\S)/)).filter(([heading]) => wanted(heading));
  return sections.flatMap((rows) => rows.slice(1)).map((row) => row.replace(/\n +/g, ' ').split(/ {2,}/));
}

function walk(words: string[]): Node[] {
  const help = user.run(...words, '--help');
  const below = rowsOf(help, (heading) => !['Options:', 'Arguments:', 'Examples:'].includes(heading));
  return [{ words, help }, ...below.flatMap(([term]) => walk([...words, term.split(' ')[0]]))];
}

/** For each argument that it needs, its first choice, or else a name of nothing. */
const argumentsOf = ({ help }: Node): string[] =>
  [...help.split('\n')[0].matchAll(/<.*?>/g)].map(() => /choices:\s+"(\w+)"/.exec(help)?.[1] ?? 'nothing');

test('each command says what it does and what each argument and option is, and the manual names it', () => {
  const manual = fs.readFileSync('docs/commands.md', 'utf8').split('\n').filter((line) => line.startsWith('| `')).map((row) => row.split(' | ')[0]);
  expect(tree.length).toBeGreaterThan(60);
  for (const { words, help } of tree) {
    const name = words.join(' ');
    const [usage, description] = help.split('\n\n');
    expect(usage).toMatch(new RegExp(`^Usage: codedouble ${name} `));
    expect(description, name).toMatch(/^[a-z]\S*(\s+\S+)+$/);
    expect(rowsOf(help, (heading) => heading === 'Arguments:').length, name).toBe(usage.match(/[<[](?!options|command\])/g)?.length ?? 0);
    expect(rowsOf(help, (heading) => heading !== 'Examples:').filter(([, about]) => !/^[^(]/.test(about ?? '')), name).toEqual([]);
    expect(help.includes('--json'), name).toBe(name !== 'mcp');
    expect(manual.some((cell) => cell.includes(`\`${words[0]}`) && cell.includes(words.at(-1)!)), `${name} in the manual`).toBe(true);
  }
  expect(fs.readdirSync(user.home)).toEqual([]);
});

test.each([
  ['stats', 'Did you mean status'], ['help stats', 'unknown command'], ['habits confirn 1', 'confirm, dismiss'], ['habits confirm', 'habits confirm --help'],
  ['anchors --jsn', 'Did you mean --json'], ['explain --jsn ls', 'unknown option'], ['explain --edit a.ts --from nothing', 'nothing does not exist'],
])('`%s` fails in one line', (words, cause) => {
  const { status, stdout, stderr } = user.cli(words.split(' '));
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(ONE_LINE)]);
  expect(stderr).toContain(cause);
});

test('in an empty home and outside a repository, each command answers in words and in JSON, or fails in one line', () => {
  const failed = [];
  // Both have tests of their own: one is a server, and the other takes seconds.
  for (const node of tree.filter(({ words }) => !['mcp', 'calibrate'].includes(words[0]))) {
    const [name, args] = [node.words.join(' '), [...node.words, ...argumentsOf(node)]];
    const [readable, json] = [user.cli(args), user.cli([...args, '--json'])];
    fs.rmSync(path.join(user.root, 'nothing'), { force: true });
    expect(json.status, name).toBe(readable.status);
    if (readable.status !== 0) {
      for (const { stdout, stderr } of [readable, json]) expect([stdout, stderr], name).toEqual(['', expect.stringMatching(ONE_LINE)]);
      expect(readable.stderr, name).not.toMatch(/\bE[A-Z]{4,}\b|undefined|\[object/);
      failed.push(name);
    } else {
      expect(typeof JSON.parse(json.stdout), name).toBe('object');
      expect(readable.stdout, name).toMatch(name === 'profile export' ? /^\[/ : /^[^[{\s]/);
      expect(readable.stdout, name).not.toMatch(/undefined|\[object|NaN/);
    }
  }
  // Each of these needs a repository, a model, or something that exists to act on.
  const needy = /^(check|learn-history|bootstrap|evaluate|explain|import|models (local|judge|test|budget)|(review|habits|precedents|borrowed|sharing) \w+|profile (correct|pin|unpin|forget|purge))$/;
  expect(failed.filter((name) => !needy.test(name))).toEqual([]);
}, 300_000);

describe('its output', () => {
  const start = (args: string[], stdout: 'pipe' | number) => spawn(process.execPath, [CLI, ...args], { cwd: user.root, env: user.env, stdio: ['ignore', stdout, 'pipe'] });

  test.each([['--help'], ['status'], ['report', '--json']])('%s ends quietly when its reader has gone', async (...args) => {
    const child = start(args, 'pipe');
    child.stdout!.destroy();
    expect(await Promise.all([text(child.stderr!), once(child, 'close')])).toEqual(['', [0, null]]);
  });

  test('is a failure when it cannot be written', async () => {
    const readOnly = fs.openSync(CLI, 'r');
    const child = start(['status'], readOnly);
    fs.closeSync(readOnly);
    expect(await Promise.all([text(child.stderr!), once(child, 'close')])).toEqual([expect.stringMatching(ONE_LINE), [1, null]]);
  });

  test('names a current folder that was deleted', () => {
    const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
    expect(spawnSync('/bin/sh', ['-c', script, 'sh', process.execPath, CLI, 'anchors'], { cwd: user.root, env: user.env, encoding: 'utf8' }))
      .toMatchObject({ status: 1, stderr: 'error: The current folder no longer exists.\n' });
  });
});

describe('at work in a repository', () => {
  const TRICKS = '\x1b]0;title\x07\x1b[2J\x9b31m\r\u202E';
  const FILE = `src/a${TRICKS}\nforged.ts`;
  let worker: User;
  let folder: string;

  /** Runs a command with a script loaded before it. */
  function preloaded(script: string, ...args: string[]) {
    writeFiles(worker.root, { 'preload.cjs': script });
    return spawnSync(process.execPath, ['--require', path.join(worker.root, 'preload.cjs'), CLI, ...args], { cwd: folder, env: worker.env, encoding: 'utf8' });
  }

  beforeAll(async () => {
    worker = new User();
    folder = worker.repo({ 'a.ts': 'export const a = 1;\n' });
    writeFiles(folder, { 'a.ts': `export function a(b: number) {\n  return b ? '${TRICKS}' : 2;\n}\n` });
    worker.git(folder, 'commit', '-qam', `Marked ${TRICKS}`);
    worker.git(folder, '-c', `user.name=Marked ${TRICKS} Name`, 'revert', '--no-edit', 'HEAD');
    writeFiles(folder, { [FILE]: "import axios from 'axios';\n" });
    const chat = new Conversation(worker, folder);
    await chat.say(`Add the Marked ${TRICKS} client. Don't use axios.`);
    worker.run('profile', 'remember', `Keep answers Marked ${TRICKS} short`);
  });
  afterAll(() => worker.leave());

  test.each([
    ['anchors'], ['handoff'], ['check'], ['learn-history'], ['precedents'], ['profile'], ['explain', `rm '${FILE}'`], ['import', FILE], ['review', 'keep', TRICKS], ['help', TRICKS],
  ])('a prompt, a file name and a commit stay text in %s', (...args) => {
    const [readable, json] = [args, [...args, '--json']].map((words) => worker.cli(words, folder)).map(({ stdout, stderr }) => stdout + stderr);
    expect(readable).toContain('\uFFFD');
    expect(readable + json).not.toMatch(/[^\P{Cc}\n\t]|\u202E|^forged/mu);
  });

  test('JSON keeps such a name whole', () => {
    expect(worker.json('check', folder).sendBacks.map((each: { path: string }) => each.path)).toEqual([FILE]);
  });

  test.each([['learn-history'], ['check'], ['export', '../double.json'], ['import', '../double.json']])('%s shows progress on a terminal only, and clears it', (...args) => {
    const lines = preloaded('process.stderr.isTTY = true;', ...args).stderr.split('\r\x1b[K');
    expect([lines[1], lines.at(-1)]).toEqual([expect.stringMatching(/^[A-Z].*…$/), '']);
    expect(worker.cli(args, folder).stderr).toBe('');
  });

  test.each(['--help', 'anchors', 'report', 'handoff', 'stop'])('%s loads a small part of the bundle', (command) => {
    const count = "process.on('exit', () => console.error(Object.keys(require.cache).reduce((sum, file) => sum + require('fs').statSync(file).size, 0)));";
    expect(Number(preloaded(count, command).stderr)).toBeLessThan(150_000);
  });
});
