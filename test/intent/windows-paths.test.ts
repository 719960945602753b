// The reader's paths with Node's own `path.win32`.
import { expect, it, vi } from 'vitest';
import { pathsOf } from '../../src/intent/reader/paths';
import { Repository } from '../../src/intent/reader/repository';

vi.hoisted(() => Object.defineProperty(process, 'platform', { value: 'win32' }));
vi.mock('node:path', async (actual) => ({ default: (await actual()).win32 }));

it.each([
  ['C:/code/app/db/a.sql', ['db/a.sql']], ['c:\\code\\app\\db\\', ['db']], ['/c/code/app/db/', ['db']],
  ['D:\\data\\', ['D:/data']], ['/c/Users/jo/notes.md', ['C:/Users/jo/notes.md']], ['/c/items', undefined],
])('%s names %j', (typed, paths) => expect(pathsOf(typed, { repository: new Repository('C:\\code\\app') })).toEqual(paths));
