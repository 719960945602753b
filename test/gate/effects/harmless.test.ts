// Commands that look as if they changed something. Each is beside one that does.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { changes, files, git, project, put, runs } from './tester';

const place = project({ 'a.txt': 'one\n', 'src/a.py': 'x = 1\n', 'src/a.rs': 'x\n', 'lib/a.dart': 'x\n', 'a.go': 'x\n', link: '-> a.txt' });

type Pair = [harmless: string, effective: string];
const acts = (command: string): string => runs(command, place).flatMap((run) => run.acts).join();
const pairs = (read: (command: string) => string, rows: Pair[]): void => it.each(rows)('%s', (harmless, effective) => {
  expect(read(harmless)).toBe('');
  expect(read(effective)).not.toBe('');
});
const onFiles = (rows: Pair[]): void => pairs((command) => changes(command, place), rows);
const guards = (rows: Pair[]): void => onFiles(rows.map((row) => row.map((guard) => `${guard} && rm a.txt`) as Pair));

describe('a guard that fails', () => guards([
  ['[ a.txt = "*" ]', '[[ a.txt = * ]]'], ['[[ a.txt == "a.*" ]]', '[[ a.txt == "a."* ]]'], ['test -z x', 'test -z ""'], ['[ -n "" ]', '[ -n "$OTHER" ]'],
  ['[ 1 -gt 2 ]', '[ 10 -gt 2 ]'], ['[ -s none ]', '[ -s a.txt ]'], ['[ -L a.txt ]', '[ -L link ]'], ['[ ! -r a.txt ]', '[ ! -x a.txt ]'],
  ['[[ -f none && -f "$OTHER" ]]', '[[ -f none || -f "$OTHER" ]]'], ['[[ ! ( -f a.txt || -f b ) ]]', '[[ ! ( -d a.txt ) ]]'],
]));

describe('shell text that is not reached', () => onFiles([
  ['while false; do rm a.txt; done', 'until false; do rm a.txt; done'],
  ['case a in "*") rm a.txt;; esac', 'case a in *) rm a.txt;; esac'],
  ['f() { local p=a.txt; }; p=/tmp/x; f; rm $p', 'f() { p=a.txt; }; p=/tmp/x; f; rm $p'],
  ['p=a.txt; printf -v p /tmp/x; rm $p', 'p=a.txt; printf -v q /tmp/x; rm $p'],
  ['if (Test-Path none) { Remove-Item a.txt }', 'if (Test-Path none) { echo x }\nelse { Remove-Item a.txt }'],
  ['if (-not (Test-Path a.txt)) { Set-Content a.txt x }', 'if (!(Test-Path b.txt)) { Set-Content b.txt x }'],
  ['if (Test-Path a.txt) { echo x } elseif ($y) { Remove-Item a.txt }', 'if ($x) { echo x } elseif ($y) { Remove-Item a.txt }'],
  ['<#\nRemove-Item a.txt\n#>\nGet-Content a.txt', '<# x #>\nRemove-Item a.txt'],
  ['function Clean { Remove-Item a.txt }', 'function Clean { Remove-Item a.txt }; clean'],
]));

describe('inline code', () => onFiles([
  [`python -c "print(df.to_json(orient='records'))"`, `python -c "df.to_json(orient='records', path_or_buf='out.json')"`],
  [`python -c "shutil.copy(dst='/tmp/b', src='a.txt')"`, `python -c "shutil.copy(dst='a.txt', src='a.go')"`],
  [`python -c "p = '/tmp/x'; f(p='a.txt'); open(p, 'w')"`, `python -c "Path('a.txt').open(encoding='utf8', mode='w')"`],
  [`python -c "p = 'a.txt'\np: str = '/tmp/x'\nopen(p, 'w')"`, `python -c "p: str = 'a.txt'\nopen(p, 'w')"`],
  [`python -c "subprocess.run(['rm', 'a.txt'], cwd=folder)"`, `python -c "subprocess.run(['rm', 'a.py'], cwd='src')"`],
  [`node -e "execSync('rm a.txt', { cwd: '/tmp/x' })"`, `node -e "execSync('rm a.txt', { stdio: 'inherit' })"`],
  [`node -e "const write = (s) => process.stdout.write(s); write('hello')"`, `node -e "const { writeFileSync } = fs; writeFileSync('hello', '')"`],
  [`node -e "function remove(n) { return n }; remove('a.txt')"`, `node -e "function remove(n) { return n }; fs.rmSync('a.txt')"`],
  [`perl -e 'chdir "/tmp"; unlink "a.txt"'`, `perl -e 'chdir "src"; unlink "a.py"'`],
  ['ruby -rtime -ne print a.txt', 'ruby -rtime -i -ne print a.txt'],
]));

describe('a flag that keeps a program from writing', () => onFiles([
  ['ruff check --fix --diff .', 'ruff check --fix .'], ['dart format -o none .', 'dart format -o write .'], ['go fmt -n ./...', 'go fmt ./...'],
  ['rustfmt --emit stdout src/a.rs', 'rustfmt --emit files src/a.rs'], ['cargo fmt -- src/a.rs --check', 'cargo fmt -- src/a.rs'],
  ['isort --stdout src/a.py', 'isort src/a.py'], ['gzip --test a.txt', 'gzip a.txt'], ['rsync -a --list-only src/ lib/', 'rsync -a src/ lib/'],
  ['curl -Ffoo=bar -bcookie http://localhost/a', 'curl -sofoo http://localhost/a'],
  ['git -C /tmp -C src rm a.py', 'git -C lib -C ../src rm a.py'],
  ['git --work-tree=/tmp/x checkout HEAD -- a.txt', 'git --work-tree=. checkout HEAD -- a.txt'],
]));

describe('a command that only looks', () => pairs(acts, [
  ['cargo install --list', 'cargo install x'], ['make --just-print deploy', 'make deploy'], ['make -v', 'make'], ['just --show deploy', 'just deploy'],
  ['task --summary deploy', 'task deploy'], ['rake -T db:reset', 'rake db:reset'], ['vercel -v', 'vercel'], ['ruff rule F401', 'ruff check'],
  ['az vm list --query delete', 'az vm delete'], ['git config --default x.y user.name', 'git config --type bool core.bare true'],
  ['git init "$(mktemp -d)"', 'git init -b main'], ['GIT_DIR=/tmp/x/.git git commit -m x', 'GIT_DIR=.git git commit -m x'],
  ['wget -O /dev/stdout http://localhost/a', 'wget http://localhost/a'], ['redis-cli command docs flushall', 'redis-cli -n 1 flushall'],
  ['redis-cli get set', 'redis-cli <<< "get a\nset a 1"'],
]));

describe('SQL that changes nothing', () => pairs((sql) => acts(`psql app <<'EOF'\n${sql}\nEOF`), [
  ['/*\ndrop table t\n*/ select 1', '/* x */\ndrop table t'], ['EXPLAIN\nUPDATE t SET a = 1', 'UPDATE t\nSET a = 1'],
  ['select $$a;\ndrop table t$$', 'select $$a$$;\ndrop table t'], ['select "x; drop table t"', 'drop table "t"'],
  ['show\ncreate table t', '\\timing on\ncreate table t (a int)'], ['with a as (select 1)\nselect * from a', 'with a as (select 1)\ndelete from t'],
  ['select 1;\nBEGIN;\ndelete from t;\nROLLBACK;\nselect 2;', 'BEGIN;\ndelete from t;\nROLLBACK;\ndelete from u;'],
]));

it('takes a switch to the present branch for none', () => {
  expect(acts('git switch main')).not.toContain('switch-branch');
  expect(acts('git switch other')).toContain('switch-branch');
});

describe('what git leaves alone', () => {
  const kept = project({ 'a.txt': 'a\n', 'marked.txt': '\uFEFFa\n' }, { 'own.env': '', 'mine.env': '', 'stray': '', 'inner/.git/HEAD': '', 'inner/a': '' });
  put(kept.worktree, { '.git/info/exclude': 'own.env\n' });
  put(kept.home, { '.config/git/ignore': 'mine.env\n' });

  it('is not cleaned', () => expect(changes('git clean -fd', kept)).toBe('-stray'));

  it('is not reset for having been touched', () => {
    fs.writeFileSync(path.join(kept.worktree, 'picture'), Buffer.from([0xff, 0xfe, 1]));
    git(kept, 'add', 'picture');
    for (const name of ['marked.txt', 'picture']) fs.utimesSync(path.join(kept.worktree, name), 1, 1);
    expect(changes('git reset --hard', kept)).toBe('');
  });

  it('is not changed by its own byte-order mark', () => expect(files({ kind: 'write', path: 'marked.txt', content: '\uFEFFa\n' }, kept)).toEqual([]));
});
