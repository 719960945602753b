// The gate over a disk that ignores case and keeps `var` behind a link, with the commands of BSD.
import { afterAll, expect, test, vi } from 'vitest';
import { effectsOf } from '../../src/gate/effects';
import { checkoutOf } from '../../src/platform/project';

const { fs, volume } = await vi.hoisted(async () => {
  const [real, os] = await Promise.all([vi.importActual('node:fs'), vi.importActual('node:os')]);
  Object.defineProperty(process, 'platform', { value: 'darwin' });
  const folder = real.realpathSync(real.mkdtempSync(`${os.tmpdir()}/volume-`));
  for (const name of ['.git', 'db']) real.mkdirSync(`${folder}/private/var/App/${name}`, { recursive: true });
  real.writeFileSync(`${folder}/private/var/App/db/a.sql`, 'old\n');
  real.symlinkSync('private/var', `${folder}/var`);
  real.symlinkSync('db', `${folder}/private/var/App/link`);
  return { fs: real, volume: folder };
});
vi.mock('node:fs', async () => ({ default: (await import('./disk')).caselessDisk(fs, (await import('node:path')).default, '/Mac', volume) }));
afterAll(() => fs.rmSync(volume, { recursive: true }));

const APP = '/Mac/private/var/App';

test('a project is one under any of its names', () => expect(checkoutOf('/Mac/var/app/DB').project).toBe(APP));

test.each([
  ["sed -i '' 's/old/new/' DB/A.sql", 'db/a.sql', 'new\n'],
  ["sed -i '' -E -e 's/o(l)d/\\1/' /Mac/var/app/db/a.sql", 'db/a.sql', 'l\n'],
  ['rm DB/A.SQL', 'db/a.sql', ''],
  ['rm link', 'link', ''],
])('%s changes %s alone', (command, path, after) => {
  const effects = effectsOf({ kind: 'shell', command }, { ...checkoutOf(APP), cwd: APP, home: '/Mac/home' });
  expect(effects.filter(({ kind }) => kind === 'file')).toMatchObject([{ path, after }]);
});
