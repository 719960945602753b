// The gate with Node's own `path.win32`, over a drive C: that ignores case.
import { afterAll, expect, test, vi } from 'vitest';
import type { Action } from '../../src/gate/action';
import { find } from '../../src/gate/checks/protected';
import { effectsOf } from '../../src/gate/effects';
import { matches } from '../../src/gate/globs';
import { checkoutOf } from '../../src/platform/project';
import { resolvePath } from '../../src/platform/system';

const { fs, drive } = await vi.hoisted(async () => {
  const [real, os] = await Promise.all([vi.importActual('node:fs'), vi.importActual('node:os')]);
  Object.defineProperty(process, 'platform', { value: 'win32' });
  const folder = real.realpathSync(real.mkdtempSync(`${os.tmpdir()}/drive-`));
  for (const name of ['.git/HEAD', 'db/schema.sql', 'db/seeds/a.sql', 'src/a.ts', 'src/gen/b.ts']) {
    const file = `${folder}/Users/Jo Ann/App/${name}`;
    real.mkdirSync(file.replace(/\/[^/]*$/, ''), { recursive: true });
    real.writeFileSync(file, 'old\n');
  }
  return { fs: real, drive: folder };
});
vi.mock('node:path', async (actual) => ({ default: (await actual()).win32 }));
vi.mock('node:os', async (actual) => ({ default: { ...await actual(), tmpdir: () => 'C:\\Users\\Jo Ann\\AppData\\Local\\Temp' } }));
vi.mock('node:fs', async () => ({ default: (await import('./disk')).caselessDisk(fs, (await import('node:path')).default, 'C:\\', drive) }));
afterAll(() => fs.rmSync(drive, { recursive: true }));

const APP = 'C:\\Users\\Jo Ann\\App';
const place = { ...checkoutOf(APP), cwd: APP, home: 'C:\\Users\\Jo Ann' };
const effects = (action: Action | string) => effectsOf(typeof action === 'string' ? { kind: 'shell', command: action } : action, place);
const changed = (action: Action | string) => effects(action).flatMap((effect) => (effect.kind === 'file' && !effect.scratch ? [effect.path] : [])).sort();
const write = (path: string): Action => ({ kind: 'write', path, content: 'new\n' });
const powerShell = (command: string): Action => ({ kind: 'shell', command, powershell: true });

test.each([
  APP, 'c:\\users\\jo ann\\app', 'C:/Users/Jo Ann/App/src', '/c/Users/Jo Ann/App', '/c:/Users/Jo Ann/App', '/cygdrive/c/Users/Jo Ann/App',
  '\\\\?\\C:\\Users\\Jo Ann\\App\\',
])('%s is the one project', (folder) => expect(checkoutOf(folder).project).toBe(APP));

test.each([['/s', 'C:\\s'], ['/code/a', 'C:\\code\\a'], ['c/a', `${APP}\\c\\a`], ['\\\\server\\share\\a', '\\\\server\\share\\a'], ['/d/a', 'D:\\a']])(
  '%s is %s', (name, file) => expect(resolvePath(APP, name)).toBe(file));

test.each<[Action | string, string[]]>([
  [write('c:\\users\\jo ann\\app\\DB\\Schema.sql'), ['db/schema.sql']],
  [write('DB\\New.sql'), ['db/New.sql']],
  [write('D:\\other\\a.txt'), ['D:/other/a.txt']],
  ['echo x > "/c/Users/Jo Ann/App/db/schema.sql"', ['db/schema.sql']],
  ['cd "/c/Users/Jo Ann/App/src" && rm A.TS', ['src/a.ts']],
  ['rm -r DB', ['db/schema.sql', 'db/seeds/a.sql']],
  ['rm ~/App/db/*.sql "$PWD"/src/*.ts', ['db/schema.sql', 'src/a.ts']],
  ['grep -rl old db | xargs rm', ['db/schema.sql', 'db/seeds/a.sql']],
  ['rsync -a --exclude gen/b.ts src/ copy/', ['copy/a.ts']],
  ['cp /dev/null src/a.ts', ['src/a.ts']],
  ['ls > /dev/null 2>/dev/stderr; ls >NUL; ls | tee /dev/null', []],
  ['echo x > /tmp/notes.txt; echo x > "$(mktemp)"', []],
  ['mv src/a.ts src/A.ts', []],
  [powerShell("Remove-Item 'C:\\Users\\Jo Ann\\App\\DB\\schema.sql'"), ['db/schema.sql']],
  [powerShell('Remove-Item .\\db\\*.sql'), ['db/schema.sql']],
  [powerShell('Get-ChildItem > $null; "x" > "$env:TEMP\\a.txt"'), []],
])('%j changes %j', (action, paths) => expect(changed(action)).toEqual(paths));

test('a protected folder is protected in any case, even before it exists', () => {
  const situation = { place, created: new Set<string>(), ours: { folders: [], settings: [] } };
  const found = (paths: string[], file: string) => find({ kind: 'protected', paths, ops: ['create', 'change'] }, effects(write(file)), situation).length;
  expect([found(['DB'], 'db/a.sql'), found(['secrets'], 'Secrets\\a'), found(['d:\\keys'], 'D:\\Keys\\a'), found(['db'], 'dbx\\a')]).toEqual([1, 1, 1, 0]);
});

test.each<[string, string, boolean]>([
  ['DB/a.sql', 'db/*.sql', true], ['src/Legacy/a.ts', '**/legacy', true], ['API/a.ts', '{api,web}/**', true], ['a/b/c/x', '{a/b/c,d}/*', true],
  ['App/(Auth)/[id]/a.ts', 'app/(auth)/[id]/*', true], ['cafe\u0301/a', 'Caf\u00e9', true], ['a/CartTest.java', '**/*Test.java', true],
  ['a/Latest.java', '**/*Test.java', false], ['a/Latest.java', '**/*{Test,Tests}.java', false], ['a/Latest.java', ':tests', false],
])('%s under %s: %s', (path, glob, expected) => expect(matches(path, [glob])).toBe(expected));
