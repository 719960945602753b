import fs from 'node:fs';
import path from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { CLI, User, writeFiles } from '../support/user';

// Never connected, as in CI.
const user = new User({ connect: false });
afterAll(() => user.leave());

const RULES = { 'AGENTS.md': '- Never use axios.\n- Never modify `locked/`.\n- Never edit `gen/` by hand.\n- Do not change `ci/` without asking.\n' };
const AXIOS = "import axios from 'axios';\n";
let repos = 0;
const repo = (files: Record<string, string> = {}) => user.repo({ ...RULES, ...files }, `app${repos++}`);

function commit(folder: string, files: Record<string, string>) {
  writeFiles(folder, files);
  user.git(folder, 'add', '-A');
  user.git(folder, 'commit', '-qm', 'Work');
}

function check(folder: string, ...args: string[]) {
  const { status, stdout, stderr } = user.cli(['check', '--json', ...args], folder);
  expect(stderr).toBe('');
  const { files, sendBacks } = JSON.parse(stdout);
  expect(status).toBe(sendBacks.length > 0 ? 1 : 0);
  return { files, paths: sendBacks.map((each) => each.path).sort() };
}

test('checks staged, unstaged and untracked files, from any folder', () => {
  const folder = repo({ 'src/unstaged.ts': '', '.gitignore': 'out\n' });
  expect(check(folder)).toEqual({ files: 0, paths: [] });
  writeFiles(folder, { 'staged.ts': AXIOS, 'src/unstaged.ts': AXIOS, 'new/untracked.ts': AXIOS, 'out/ignored.ts': AXIOS, 'fine.ts': '// axios\n' });
  user.git(folder, 'add', 'staged.ts');
  expect(check(path.join(folder, 'src'))).toEqual({ files: 4, paths: ['new/untracked.ts', 'src/unstaged.ts', 'staged.ts'] });
  writeFiles(folder, { 'staged.ts': '' });
  expect(check(folder, '--staged')).toEqual({ files: 1, paths: ['staged.ts'] });
});

test.each([
  ['is not saved as UTF-8', Buffer.from('- Never use axios.\n', 'utf16le')],
  ['is not saved as UTF-8', Buffer.from("- Don't touch `données/`.\n", 'latin1')],
  ['is larger than', Buffer.from('\n'.repeat(3001))],
])('fails while a rules file %s, and no longer once it is mended', (cause, bytes) => {
  const folder = repo();
  fs.writeFileSync(path.join(folder, 'CLAUDE.md'), bytes);
  const problem = `${path.join(folder, 'CLAUDE.md')} ${cause}`;
  expect(user.cli(['anchors'], folder).stdout).toContain(problem);
  const { status, stdout, stderr } = user.cli(['check', '--json'], folder);
  expect([status, stderr, JSON.parse(stdout).unread]).toEqual([2, expect.stringContaining(problem), [expect.stringContaining(problem)]]);
  expect(user.run('status')).toContain(problem);
  writeFiles(folder, { 'CLAUDE.md': "- Don't touch `données/`.\n" });
  expect(user.run('status')).not.toContain(problem);
  expect(check(folder)).toEqual({ files: 1, paths: [] });
});

test('names the place and the rule, and records nothing', () => {
  const folder = repo();
  writeFiles(folder, { 'a.ts': `\n${AXIOS}` });
  expect(user.json('check', folder).sendBacks).toMatchObject([{ path: 'a.ts', line: 2, quote: 'Never use axios', source: { file: 'AGENTS.md', line: 1 } }]);
  expect(user.cli(['check'], folder).stdout).toBe('a.ts:2: imports axios\n  AGENTS.md:1 says "Never use axios"\n1 file checked, 1 send-back.\n');
  expect(user.json('report', folder).sendBacks).toBe(0);
});

test('reads a range as git diff does', () => {
  const folder = repo({ 'old.ts': AXIOS });
  user.git(folder, 'branch', 'topic');
  commit(folder, { 'old.ts': '' });
  user.git(folder, 'switch', '-q', 'topic');
  commit(folder, { 'topic.ts': AXIOS, 'dirty.ts': '' });
  writeFiles(folder, { 'dirty.ts': AXIOS });
  expect(check(folder, 'main...topic').paths).toEqual(['topic.ts']);
  expect(check(folder, 'main..topic').paths).toEqual(['old.ts', 'topic.ts']);
  expect(check(folder, 'HEAD~1').paths).toEqual(['dirty.ts', 'topic.ts']);
});

test('judges only what changed, through renames and line ends', () => {
  const folder = repo({ 'a.ts': `${AXIOS}export const a = 1;\n`, 'b.ts': `${AXIOS}export const b = 'b';\n`, 'c.ts': AXIOS, 'gen/a.ts': '', 'kept.ts': `\n${AXIOS}` });
  user.git(folder, 'mv', 'a.ts', 'staged.ts');
  fs.renameSync(path.join(folder, 'b.ts'), path.join(folder, 'untracked.ts'));
  user.git(folder, 'rm', '-q', '--cached', 'kept.ts');
  writeFiles(folder, { 'c.ts': `\uFEFF${AXIOS}let c;\n`.replaceAll('\n', '\r\n'), 'gen/a.ts': 'let a;\n' });
  expect(check(folder)).toEqual({ files: 5, paths: [] });
});

test('does not guess whether leave was asked', () => {
  const folder = repo({ 'ci/a.sh': '' });
  writeFiles(folder, { 'ci/a.sh': 'ls\n' });
  expect(user.json('anchors', folder)).toContainEqual(expect.objectContaining({ quote: expect.stringContaining('ci/'), enforced: true }));
  expect(check(folder)).toEqual({ files: 1, paths: [] });
});

test('judges deletions, moves, binary and huge files, links and submodules by their paths', () => {
  const folder = repo({ 'locked/gone': 'a', 'locked/moved': 'b' });
  writeFiles(user.root, { 'outside.ts': AXIOS });
  fs.rmSync(path.join(folder, 'locked/gone'));
  user.git(folder, 'mv', 'locked/moved', 'moved');
  for (const at of ['locked', 'src']) {
    writeFiles(folder, { [`${at}/binary.ts`]: `${AXIOS}\0`, [`${at}/huge.ts`]: AXIOS.repeat(100_000) });
    fs.symlinkSync('../../outside.ts', path.join(folder, at, 'link.ts'));
    user.repo({ 'a.ts': AXIOS }, path.relative(user.root, path.join(folder, at, 'module')));
  }
  const expected = { files: 10, paths: ['binary.ts', 'gone', 'huge.ts', 'link.ts', 'module', 'moved'].map((name) => `locked/${name}`) };
  expect(check(folder)).toEqual(expected);
  commit(folder, {});
  expect(check(folder, 'HEAD~..HEAD')).toEqual(expected);
});

test('takes any file name, and prints none of its control characters', () => {
  const names = ['-rf.ts', ':(x) "q" *.ts', 'a\nb\t\u001b[2J.ts', 'é中.ts'];
  const folder = repo();
  writeFiles(folder, Object.fromEntries(names.map((name) => [name, AXIOS])));
  expect(check(folder).paths).toEqual(names);
  expect(user.cli(['check'], folder).stdout).not.toContain('\u001b');
  commit(folder, {});
  expect(check(folder, 'HEAD~..').paths).toEqual(names);
});

test('works before the first commit', () => {
  const folder = path.join(user.root, 'fresh');
  writeFiles(folder, { ...RULES, 'a.ts': AXIOS, 'b.ts': AXIOS });
  user.git(folder, 'init', '-q');
  user.git(folder, 'add', 'a.ts');
  expect([check(folder).paths, check(folder, '--staged').paths]).toEqual([['a.ts', 'b.ts'], ['a.ts']]);
});

test('sends a diff larger than one request in batches', () => {
  const folder = repo();
  writeFiles(folder, { 'a.ts': AXIOS, 'z.ts': AXIOS, ...Object.fromEntries([1, 2, 3, 4].map((n) => [`data/${n}.txt`, '\u0001'.repeat(1_900_000)])) });
  expect(check(folder)).toEqual({ files: 6, paths: ['a.ts', 'z.ts'] });
});

test.each([[['nowhere..HEAD']], [['AGENTS.md']], [['']], [['--output=leak']], [['--', '--output=leak']], [['HEAD', 'HEAD']]])('fails in one line on %j', (args) => {
  const folder = repo();
  expect(user.cli(['check', ...args], folder)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^error: .+\n$/) });
  expect(fs.existsSync(path.join(folder, 'leak'))).toBe(false);
});

test('fails in one line outside a repository', () => {
  expect(user.cli(['check'])).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: .*not a git repository.*\n$/) });
});

test('says when the folder is switched off', () => {
  const folder = repo({ '.codedouble.off': '' });
  writeFiles(folder, { 'a.ts': AXIOS });
  expect(user.cli(['check'], folder)).toMatchObject({ status: 0, stdout: expect.stringContaining('switched off') });
});

test('runs no program that the repository names', () => {
  const folder = repo({ '.gitattributes': '*.ts filter=a.b diff=x\n*.js filter=p\n', 'a.ts': 'let a;\n', 'b.js': 'let b;\n', 'c.ts': 'let c;\n' });
  const [program, ran] = [path.join(user.root, 'program'), path.join(user.root, 'ran')];
  fs.writeFileSync(program, `#!/bin/sh\ntouch '${ran}'\nexit 1\n`, { mode: 0o755 });
  fs.mkdirSync(path.join(folder, '.git/hooks'), { recursive: true });
  fs.copyFileSync(program, path.join(folder, '.git/hooks/post-index-change'));
  for (const key of ['filter.a.b.clean', 'filter.p.process', 'diff.x.textconv', 'diff.x.command', 'diff.external', 'core.fsmonitor']) user.git(folder, 'config', key, program);
  user.git(folder, 'config', 'filter.a.b.required', 'true');
  writeFiles(folder, { 'a.ts': AXIOS, 'b.js': 'let B;\n' });
  fs.utimesSync(path.join(folder, 'c.ts'), 1, 1);
  expect(check(folder)).toEqual({ files: 2, paths: ['a.ts'] });
  expect(fs.existsSync(ran)).toBe(false);
  expect(() => user.git(folder, 'diff')).toThrow();
  expect(fs.existsSync(ran)).toBe(true);
});

test('in a pre-commit hook it checks the index that git is about to commit', () => {
  const folder = repo({ 'a.ts': '', 'b.ts': '' });
  fs.writeFileSync(path.join(folder, '.git/hooks/pre-commit'), `#!/bin/sh\nexec "${process.execPath}" "${CLI}" check --staged\n`, { mode: 0o755 });
  writeFiles(folder, { 'a.ts': AXIOS, 'b.ts': 'export {};\n' });
  expect(() => user.git(folder, 'commit', '-am', 'All')).toThrow('a.ts:1: imports axios');
  user.git(folder, 'add', 'a.ts');
  user.git(folder, 'commit', '-m', 'Part', 'b.ts');
});
