// Repositories that name a program wherever git would start one. The program only notes that it ran.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ask } from '../../src/monitor/clients/client';
import { Git } from '../../src/platform/git';
import { Home } from '../../src/platform/home';
import { findProgram } from '../../src/platform/programs';
import { Conversation, User, writeFiles } from '../support/user';

const GIT = findProgram('git')!;
const AXIOS = "import axios from 'axios';\n";
let user: User;
beforeEach(() => void (user = new User({ connect: false })));
afterEach(() => {
  vi.unstubAllEnvs();
  user.leave();
});

const linesIn = (name: string) => (fs.existsSync(path.join(user.root, name)) ? fs.readFileSync(path.join(user.root, name), 'utf8').trim().split('\n') : []);
const ran = () => [...new Set(linesIn('ran'))].sort();

function script(file: string, body: string) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}
const marker = (name: string, file = path.join(user.root, 'markers', name)) => script(file, `echo ${name} >>'${user.root}/ran'; exit 1`);

/** With the repository's own settings, as its user would run it. */
const plainly = (folder: string, ...args: string[]) => spawnSync(GIT, args, { cwd: folder, env: user.env });
/** Without them, for the user's part in a story. */
function quietly(folder: string, ...args: string[]) {
  const quiet = ['core.fsmonitor=', 'core.hooksPath=/dev/null', 'hook.listed.event=', 'submodule.recurse=false', 'user.name=Dev', 'user.email=dev@example.com'];
  const filters = ['a.b.clean', 'a.b.smudge', 'p.process', 'inner.clean'].map((name) => `filter.${name}=`);
  expect(plainly(folder, ...[...quiet, ...filters].flatMap((setting) => ['-c', setting]), ...args).status).toBe(0);
}

function signHead(folder: string) {
  const signature = '\ngpgsig -----BEGIN PGP SIGNATURE-----\n \n x\n -----END PGP SIGNATURE-----\n\n';
  writeFiles(user.root, { signed: user.git(folder, 'cat-file', 'commit', 'HEAD').replace('\n\n', signature) });
  user.git(folder, 'update-ref', 'HEAD', user.git(folder, 'hash-object', '-t', 'commit', '-w', path.join(user.root, 'signed')).trim());
}

function trapped() {
  const folder = user.repo({
    '.gitattributes': '*.ts filter=a.b diff=x\n*.js filter=p diff=y\n*.md filter=a.b\n',
    'AGENTS.md': '- Never use axios.\n', 'a.ts': 'let a;\n', 'b.js': 'let b;\n', 'c.ts': 'export const c = 1;\n', 'd.ts': "import { c } from './c';\n",
  });
  const inner = user.repo({ '.gitattributes': '* filter=inner\n', 'x.ts': 'let x;\n' }, 'app/inner');
  writeFiles(folder, { '.gitmodules': '[submodule "inner"]\n\tpath = inner\n\turl = ./inner\n', 'b.js': 'let b = 1;\n' });
  user.git(folder, 'add', '-A');
  user.git(folder, 'commit', '-qm', 'Fix b');
  signHead(folder);
  for (const key of ['core.fsmonitor', 'filter.inner.clean']) user.git(inner, 'config', key, marker(`inner-${key}`));
  for (const file of ['inner/x.ts', 'c.ts']) fs.utimesSync(path.join(folder, file), 1, 1);
  marker('hook-file', path.join(folder, '.git/hooks/post-index-change'));
  const programs = [
    'core.fsmonitor', 'core.pager', 'pager.diff', 'pager.log', 'pager.grep', 'core.alternateRefsCommand', 'diff.external', 'diff.x.textconv', 'diff.y.command',
    'filter.a.b.clean', 'filter.a.b.smudge', 'filter.p.process', 'gpg.program', 'hook.listed.command',
  ];
  const settings = {
    ...Object.fromEntries(programs.map((key) => [key, marker(key)])),
    'hook.listed.event': 'post-index-change', 'log.showSignature': 'true', 'format.pretty': 'format:%G?', 'color.ui': 'always',
    'submodule.recurse': 'true', 'submodule.inner.active': 'true', 'submodule.inner.ignore': 'none', 'diff.submodule': 'diff',
  };
  for (const [key, value] of Object.entries(settings)) user.git(folder, 'config', '--file', '.git/traps', key, value);
  user.git(folder, 'config', 'include.path', 'traps');
  return folder;
}

test('the traps go off under plain git', () => {
  const folder = trapped();
  writeFiles(folder, { 'a.ts': 'let A;\n', 'b.js': 'let b = 2;\n' });
  for (const args of [['status'], ['log'], ['log', '-p', '--', 'a.ts'], ['-c', 'filter.p.process=', 'diff', 'HEAD^', 'HEAD', '--', 'b.js'], ['add', 'a.ts']]) plainly(folder, ...args);
  plainly(folder, '-c', 'filter.p.process=', 'status');
  expect(ran()).toEqual(expect.arrayContaining([
    'core.fsmonitor', 'diff.x.textconv', 'diff.y.command', 'filter.a.b.clean', 'filter.p.process', 'gpg.program', 'hook-file', 'inner-filter.inner.clean',
  ]));
});

test('no command that we allow sets one off, and any other is refused', async () => {
  const folder = trapped();
  writeFiles(folder, { 'a.ts': 'let A;\n', 'b.js': 'let b = 2;\n' });
  const git = await Git.open(folder);
  expect(await git.text(['diff'])).toContain('let A;');
  expect(await git.text(['log', '-p'])).toContain('let b = 1;');
  expect(await git.fields(['diff-index', '-z', '--name-only', 'HEAD'])).toEqual(['a.ts', 'b.js']);
  expect(await git.fields(['ls-files', '-z', '--modified'])).toEqual(['a.ts', 'b.js']);
  expect(await git.fields(['grep', '-l', '-z', '-e', 'let'])).toEqual(['a.ts', 'b.js']);
  expect(await git.text(['hash-object', 'a.ts'])).toMatch(/^[\da-f]+\n$/);
  expect(await git.text(['cat-file', 'blob', 'HEAD:a.ts'])).toBe('let a;\n');
  await expect(git.text(['cat-file', 'blob', 'HEAD:missing'])).rejects.toThrow('missing');
  await expect(git.text(['checkout', '.'])).rejects.toThrow('not known to be safe');
  expect(ran()).toEqual([]);
});

test('nor does a filter that is named later', async () => {
  const folder = user.repo({ '.gitattributes': '* filter=late\n', 'a.ts': 'let a;\n' });
  const git = await Git.open(folder);
  await git.text(['diff']);
  user.git(folder, 'config', 'filter.late.clean', marker('late'));
  writeFiles(folder, { 'a.ts': 'let A;\n' });
  expect([await git.text(['diff']), ran()]).toEqual([expect.stringContaining('+let A;'), []]);
});

test("nor do hooks, the command line or an editor's requests", async () => {
  const folder = trapped();
  script(path.join(user.root, 'spy/git'), `for word; do case $word in -c | *=*) ;; *) echo "$word" >>'${user.root}/asked'; break; esac; done; exec '${GIT}' "$@"`);
  const watched = { ...user.env, PATH: `${user.root}/spy:${user.env.PATH}` };
  const cli = (...args: string[]) => Object.assign(Object.create(user) as User, { env: watched }).cli(args, folder);
  cli('connect', 'claude');
  const conversation = new Conversation(user, folder);
  await conversation.start();
  await conversation.say('Tidy up.');
  await conversation.write('a.ts', 'export function one() {\n  return 1;\n}\n');
  await conversation.edit('AGENTS.md', '\n', '\n- Never use lodash.\n');
  await conversation.shell('rm c.ts', () => fs.rmSync(path.join(folder, 'c.ts')));
  await conversation.shell('git log');
  await conversation.answer('Done.');
  quietly(folder, 'stash', '-q');
  await conversation.say('Go on.');
  writeFiles(folder, { 'b.js': AXIOS });
  expect(JSON.parse(cli('check', '--json').stdout).sendBacks).toMatchObject([{ path: 'b.js' }]);
  expect(JSON.parse(cli('check', 'HEAD^..HEAD', '--json').stdout).files).toBeGreaterThan(0);
  expect(JSON.parse(cli('learn-history', '--json').stdout).commits).toBe(2);
  expect(cli('export', path.join(user.root, 'double.json')).status).toBe(0);
  expect(await ask(new Home(user.folder), 'snapshot', { folder })).toHaveProperty('session');
  await expect.poll(() => linesIn('asked'), { timeout: 20_000 }).toEqual(expect.arrayContaining(['cat-file', 'diff', 'grep', 'log', 'ls-files', 'rev-list']));
  cli('stop');
  expect(ran()).toEqual([]);
});

test.each<[string, (program: string) => Record<string, string>]>([
  ['its upload-pack', (program) => ({ 'remote.origin.uploadpack': program })],
  ['a command for a URL', (program) => ({ 'remote.origin.url': `ext::${program}`, 'protocol.ext.allow': 'always' })],
  ['an alias for a protocol', (program) => ({ 'remote.origin.url': 'none::x', 'alias.remote-none': `!${program}` })],
])('a partial clone does not fetch through %s', (_, settings) => {
  const origin = user.repo({ 'a.ts': 'let a;\n' }, 'origin');
  writeFiles(origin, { 'a.ts': 'let b;\n' });
  user.git(origin, 'commit', '-qam', 'Fix a');
  user.git(origin, 'config', 'uploadpack.allowFilter', 'true');
  user.git(user.root, 'clone', '-q', '--filter=blob:none', `file://${origin}`, 'clone');
  const folder = path.join(user.root, 'clone');
  for (const [key, value] of Object.entries(settings(marker('fetch')))) user.git(folder, 'config', key, value);
  expect(user.json('learn-history', folder).commits).toBe(2);
  user.cli(['check', 'HEAD^..HEAD'], folder);
  expect(ran()).toEqual([]);
  plainly(folder, 'log', '-p');
  expect(ran()).toEqual(['fetch']);
});

test.each(['.', '', 'tools', 'FOLDER/tools', 'FOLDER/node_modules/.bin'])("with %j on the PATH, the repository's own programs are passed over", async (entry) => {
  const folder = user.repo({ 'AGENTS.md': '- Never use axios.\n' });
  for (const name of ['git', 'perl']) marker(name, path.resolve(folder, entry.replace('FOLDER', folder), name));
  writeFiles(folder, { 'a.ts': AXIOS });
  user.env.PATH = `${entry.replace('FOLDER', folder)}:${user.env.PATH}`;
  expect(user.cli(['connect', 'claude'], folder).status).toBe(0);
  await new Conversation(user, folder).say('Tidy up.');
  expect(user.json('check', folder).sendBacks).toMatchObject([{ path: 'a.ts' }]);
  expect([user.json('learn-history', folder).commits, ran()]).toEqual([1, []]);
});

test('a home folder that is a repository keeps its git, whatever the path holds', async () => {
  const folder = user.repo({}, 'José (home)');
  script(path.join(folder, 'bin/git'), `exec '${GIT}' "$@"`);
  vi.stubEnv('HOME', folder);
  vi.stubEnv('PATH', path.join(folder, 'bin'));
  expect(await (await Git.open(folder)).text(['rev-list', '--count', 'HEAD'])).toBe('1\n');
});

const ODD = ['-c', '--output=ran', '--upload-pack=touch ran', '$(touch ran)', '`touch ran`', 'it\'s "so"', 'two\nlines', '\u001b[31mred', 'a\\b', ':(glob)*', 'é 家'];

test('odd file names and commit messages stay text', async () => {
  const names = ODD.map((name) => `${name}.ts`);
  const folder = user.repo({ 'AGENTS.md': '- Never use axios.\n', ...Object.fromEntries([...ODD, ...names].map((name, index) => [name, 'x'.repeat(index)])) });
  const git = await Git.open(folder);
  for (const name of ODD) expect(await git.fields(['ls-files', '-z', '--', name])).toEqual([name]);
  const sizes = await git.sizes(ODD.map((name) => `HEAD:${name}`));
  expect(ODD.map((name) => sizes.get(`HEAD:${name}`))).toEqual(ODD.map((name, index) => (name.includes('\n') ? undefined : index)));
  for (const [index, name] of names.entries()) {
    writeFiles(folder, { [name]: AXIOS });
    user.git(folder, 'commit', '-qa', `--message=${ODD[index]}`);
  }
  const range = `HEAD~${names.length}..HEAD`;
  expect(user.json(`check ${range}`, folder).sendBacks.map((each: any) => each.path).sort()).toEqual(names.toSorted());
  expect(user.json('learn-history', folder).commits).toBe(names.length + 1);
  expect(user.cli(['check', range], folder).stdout).not.toContain('\u001b');
  expect(fs.existsSync(path.join(folder, 'ran'))).toBe(false);
});

test('an odd range is refused, and is no option', () => {
  const folder = user.repo();
  for (const range of ['--output=ran', '-p', 'HEAD --output=ran', '$(touch ran)', 'HEAD\n--output=ran']) expect(user.cli(['check', '--', range], folder).status).toBe(2);
  expect(fs.readdirSync(folder)).toEqual(['.git']);
});
