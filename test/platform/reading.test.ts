// Text, JSON and our own settings, as they really arrive.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Home } from '../../src/platform/home';
import { jsonIn } from '../../src/platform/payload';
import { readMode, readSettings, updateSettings } from '../../src/platform/settings';
import { oddText, SEEDED } from '../support/mangling';
import { CLI, Conversation, User, writeFiles } from '../support/user';

let user: User, home: Home;
beforeEach(() => {
  user = new User({ connect: false });
  home = new Home(user.folder);
  home.create();
});
afterEach(() => user.leave());

const SAVED: Record<string, (text: string) => string | Buffer> = {
  'a byte-order mark and CRLF': (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  'UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};
const SETTINGS = '{\n  // mine\n  "folders": { "/José 家": "off", },\n}\n';

test.each(Object.keys(SAVED))('settings, the mode and rules files are read with %s', (form) => {
  fs.writeFileSync(home.at('settings.json'), SAVED[form](SETTINGS));
  fs.writeFileSync(home.at('mode'), SAVED[form]('shadow\n'));
  expect([readSettings(home).folders, readMode(home)]).toEqual([{ '/José 家': 'off' }, 'shadow']);
  const folder = user.repo();
  fs.writeFileSync(path.join(folder, 'AGENTS.md'), SAVED[form]('- Never edit `café/`.\n'));
  expect(user.json('anchors', folder)).toMatchObject([{ quote: expect.stringContaining('café/'), enforced: true }]);
});

test.each<[string, (file: string) => void, string]>([
  ['in Latin-1', (file) => fs.writeFileSync(file, SETTINGS, 'latin1'), 'settings.json:3: it must be saved as UTF-8'],
  ['in UTF-16 with no mark', (file) => fs.writeFileSync(file, SETTINGS, 'utf16le'), 'settings.json:1: it must be saved as UTF-8'],
  ['that are a folder', (file) => fs.mkdirSync(file), 'settings.json: not a regular file'],
  ['nested without end', (file) => fs.writeFileSync(file, '['.repeat(1e6)), 'settings.json: nested too deeply'],
])('settings %s are refused, and not written over', (_, save, cause) => {
  save(home.at('settings.json'));
  const { mtimeMs } = fs.statSync(home.at('settings.json'));
  expect(() => updateSettings(home, { receiving: '/' })).toThrow(cause);
  expect(fs.statSync(home.at('settings.json')).mtimeMs).toBe(mtimeMs);
});

test('large settings are not taken for none', () => {
  fs.writeFileSync(home.at('settings.json'), `${' '.repeat(3e6)}${SETTINGS}`);
  expect(readSettings(home).folders).toEqual({ '/José 家': 'off' });
});

test("with no room on the disk, an agent's settings stay whole", () => {
  user.run('connect', 'claude');
  const theirs = JSON.stringify({ notes: 'a'.repeat(100_000) });
  writeFiles(user.home, { '.gemini/settings.json': theirs });
  const { status, stderr } = spawnSync('/bin/sh', ['-c', 'ulimit -f 64; exec "$@"', '-', process.execPath, CLI, 'connect', 'gemini'], { env: user.env, encoding: 'utf8' });
  expect([status, stderr]).toEqual([1, expect.stringContaining('too large')]);
  expect(fs.readdirSync(path.join(user.home, '.gemini'))).toEqual(['settings.json']);
  expect(fs.readFileSync(path.join(user.home, '.gemini/settings.json'), 'utf8')).toBe(theirs);
});

test('a UTF-16 source file is judged by what an edit adds to it', async () => {
  user.run('connect', 'claude');
  const folder = user.repo();
  fs.writeFileSync(path.join(folder, 'a.ts'), SAVED['UTF-16']('let a;\n'));
  const conversation = new Conversation(user, folder);
  await conversation.say("Don't use axios.");
  expect((await conversation.edit('a.ts', 'let a;', "import axios from 'axios';")).sendBack).toContain('axios');
});

test('JSON within the limits is read as it is, and brackets in its strings are no nesting', () => {
  const bracketed = fc.tuple(oddText, fc.constantFrom('[', '{', '\\"[', '\\')).map(([text, sign]) => text + sign.repeat(301));
  fc.assert(fc.property(bracketed, fc.jsonValue({ maxDepth: 3 }), bracketed, (...values) => {
    const text = JSON.stringify(values);
    expect([jsonIn(`\uFEFF${text}\r\n`), jsonIn(text.slice(0, -1))]).toEqual([JSON.parse(text), undefined]);
    expect(() => jsonIn(`[${text},${'['.repeat(200)}`)).toThrow('200 levels');
  }), SEEDED);
});
