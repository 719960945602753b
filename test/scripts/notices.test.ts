import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { thirdPartyNotices } from '../../scripts/notices.mjs';
import { writeFiles } from '../support/user';

function noticesOf(files: Record<string, string>, bytesInOutput = 1): string {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
  onTestFinished(() => fs.rmSync(root, { recursive: true }));
  const folder = path.join(root, 'node_modules/@scope/thing');
  writeFiles(folder, { 'package.json': '{ "name": "@scope/thing", "version": "1.2.3", "license": "ISC" }', 'lib/index.js': '', ...files });
  return thirdPartyNotices([{ outputs: { 'a.js': { inputs: { 'src/own.ts': { bytesInOutput }, [`${folder}/lib/index.js`]: { bytesInOutput } } } } }], []);
}

test('holds the licence and notice of a bundled package, and of what that has inlined', () => {
  const notices = noticesOf({ 'LICENSE.md': 'Its licence', 'NOTICE': 'Its notice', 'lib/index.js': '//#region ../node_modules/.pnpm/ajv@8/node_modules/ajv/a.js\n' });
  expect(notices).toMatch(/@scope\/thing 1\.2\.3 \(ISC\)\n=+\n\nIts licence\n\nIts notice/);
  expect(notices).toMatch(/ajv \(MIT\)\n=+\n\nMIT License\n\nCopyright .* Evgeny Poberezkin\n\nPermission/);
});

test('refuses a package with no licence, unless none of its code is left', () => {
  expect(() => noticesOf({})).toThrow('@scope/thing is bundled, and has no licence file');
  expect(noticesOf({}, 0)).not.toContain('thing');
});

test('the build names each grammar and each copied library', () => {
  const listed = fs.readFileSync('dist/THIRD-PARTY-NOTICES.txt', 'utf8').match(/(?<=^- )\S+/gm);
  const grammars = fs.readdirSync('dist/wasm').map((file) => file.split('.')[0]).filter((name) => name.includes('tree-sitter'));
  expect(listed).toEqual(expect.arrayContaining([...grammars, 'sql.js', 'playwright-core', 'commander', 'lit-html']));
});
