import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterAll } from 'vitest';
import { draftsOf } from '../../src/intent/drafts';
import { read } from '../../src/intent/reader';
import { Repository } from '../../src/intent/reader/repository';
import { writeFiles } from '../support/user';

const root = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
afterAll(() => fs.rmSync(root, { recursive: true }));
writeFiles(root, Object.fromEntries(
  ['package.json', 'tsconfig.json', 'README.md', '.env.example', 'src/cli/main.ts', 'src/gate/a.ts', 'src/protocol.ts', 'deploy/overlays/prod/a.yaml', 'backend/a.py',
    '文档/说明.md', 'src/组件/按钮.tsx']
    .map((name) => [name, name === 'package.json' ? '{ "dependencies": { "kysely": "1" } }' : ''])));

export const draftsIn = (text: string) => draftsOf(read(text, { repository: new Repository(root) }), { kind: 'prompt', at: 0 });

/** A check in a few words: its values in order, with a flag by its name, and nothing for "every op". */
const brief = (check: object) => Object.entries(check)
  .flatMap(([key, value]) => (value === true ? key : value === undefined || String(value) === 'create,change,delete,move' ? [] : String(value) || [])).join(' ');

/** What a text would enforce. */
export const enforcedBy = (text: string) => draftsIn(text).flatMap(({ checks = [], within, exceptions = [] }) => checks.map((check) =>
  [brief(check), within && `in ${within}`, ...exceptions.map(({ paths, names }) => `but ${paths ?? names}`)].filter(Boolean).join(' '))).join('; ');
