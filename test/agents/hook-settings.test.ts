import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { claude } from '../../src/agents/claude';
import { Home } from '../../src/platform/home';

let root: string, file: string, home: Home;

beforeEach(() => {
  root = fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-'));
  file = path.join(root, 'claude', 'settings.json');
  home = new Home(path.join(root, 'ours'));
  fs.mkdirSync(path.dirname(file));
  vi.stubEnv('CLAUDE_CONFIG_DIR', path.dirname(file));
});
afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(root, { recursive: true });
});

const read = () => fs.readFileSync(file, 'utf8');
const valueIn = (text: string) => parse(text.replace(/^\uFEFF/, ''), [], { allowTrailingComma: true });
const THEIRS = '{ "matcher": "Bash", "hooks": [{ "type": "command", "command": "lint" }] }';

/** Returns the connected text. */
function roundTrip(text: string) {
  fs.writeFileSync(file, text);
  claude.install(home);
  const connected = read();
  const [{ hooks: theirs = {}, ...settings }, { hooks, ...kept }] = [valueIn(text), valueIn(connected)];
  expect(kept).toEqual(settings);
  for (const event of ['SessionStart', 'PreToolUse', 'Stop']) {
    expect(hooks[event].slice(0, -1)).toEqual(theirs[event] ?? []);
    expect(hooks[event].at(-1).hooks[0].command).toContain(home.folder);
  }
  claude.install(home);
  expect(read()).toBe(connected);
  expect(claude.uninstall(home)).toBe(true);
  expect(read()).toBe(text);
  return connected;
}

test.each([
  '{}', '{}\n', '{\n}\n', '{ }', '{ // mine\n}', '\uFEFF{\r\n\t"model": "opus"\r\n}\r\n', '{"url":"https://example.com"}',
  '{\n  "a": 1, // why\n  /* and */\n}\n', '{\n  "a": 1 // why  \n}', '{ "hooks": {} }', '{\n  "hooks": { "Stop": [] }\n}',
  `{\n    "hooks": {\n        "$comment": "mine",\n        "PreToolUse": [${THEIRS},],\n    },\n}`, `{"hooks":{"Stop":[]},"hooks":{"Stop":[${THEIRS}]}}`,
])('connecting and disconnecting gives back %j', (text) => void roundTrip(text));

test("our entries take the file's layout, and strict JSON stays strict", () => {
  const indented = (text: string) => `${JSON.stringify(JSON.parse(text), null, '\t')}\n`.replaceAll('\n', '\r\n');
  const connected = roundTrip(indented(`{ "hooks": { "Stop": [${THEIRS}] }, "model": "opus" }`));
  expect(connected).toBe(indented(connected));
  expect(roundTrip('{"model":"opus"}\n').split('\n')).toHaveLength(2);
});

test('any layout comes back byte for byte', () => {
  const gap = fc.constantFrom('', ' ', '\n', '\n  ', '\r\n\t', '\n\n', ' // a, "note" }\n', '/* ], */', '\n  // old: 1,  \n  ');
  const listOf = (open: string, close: string, items: fc.Arbitrary<string[]>) => fc.tuple(items, fc.infiniteStream(gap), fc.boolean()).map(([all, gaps, comma]) =>
    open + all.map((item) => gaps.next().value + item + gaps.next().value).join(',') + (comma && all.length > 0 ? ',' : '') + gaps.next().value + close);
  const objectOf = (fields: Record<string, fc.Arbitrary<string>>) => listOf('{', '}', fc.shuffledSubarray(Object.keys(fields))
    .chain((keys) => fc.tuple(...keys.map((key) => fields[key].map((value) => `"${key}": ${value}`)))));
  const groups = listOf('[', ']', fc.array(fc.constant(THEIRS), { maxLength: 2 }));
  const hooks = objectOf({ SessionStart: groups, PreToolUse: groups, Stop: groups, Notification: groups });
  const settings = objectOf({ hooks, env: fc.constant('{ "URL": "https://é.example" }'), allow: fc.constant('["Bash(ls *)"]') });
  fc.assert(fc.property(gap, settings, gap, (...parts) => void roundTrip(parts.join(''))), { seed: 2, numRuns: 300 });
});

test('disconnecting keeps what the user added since, even inside our group', () => {
  claude.install(home);
  const settings = JSON.parse(read());
  settings.hooks.Stop[0].hooks.unshift({ type: 'command', command: 'say done' });
  delete settings.hooks.PreToolUse;
  fs.writeFileSync(file, JSON.stringify({ ...settings, model: 'opus' }));
  expect(claude.uninstall(home)).toBe(true);
  expect(JSON.parse(read())).toEqual({ hooks: { Stop: [{ hooks: [{ type: 'command', command: 'say done' }] }] }, model: 'opus' });
});

test.each(['', '\n', '// only a comment'])('a file with no settings in it, %j, gets some', (text) => {
  fs.writeFileSync(file, text);
  claude.install(home);
  expect([read().startsWith(text), claude.installed(home)]).toEqual([true, true]);
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', 3], ['{\n  "a": \n', 3], ['\n[]', 2], ['{\n"hooks": []\n}', 2], ['{"hooks": {\n\n"Stop": {}}}', 3], ['{}\n{}', 2], ['{\n"é": 1}', 2],
])('%j is refused untouched, at line %i', (text, line) => {
  fs.writeFileSync(file, text, 'latin1');
  expect(() => claude.install(home)).toThrow(`${file}:${line}: `);
  expect(fs.readFileSync(file, 'latin1')).toBe(text);
});

test('a link stays a link, and its target keeps its mode', () => {
  fs.writeFileSync(path.join(root, 'real.json'), '{}');
  fs.chmodSync(path.join(root, 'real.json'), 0o640);
  fs.symlinkSync('../real.json', file);
  claude.install(home);
  expect([fs.readlinkSync(file), fs.statSync(file).mode & 0o777, claude.installed(home)]).toEqual(['../real.json', 0o640, true]);
});

test('dangling links are followed, to the folder and then to the file', () => {
  fs.rmdirSync(path.dirname(file));
  fs.symlinkSync('dotfiles/claude', path.dirname(file));
  claude.install(home);
  fs.rmSync(file);
  fs.symlinkSync('../../second', file);
  fs.symlinkSync('later/settings.json', path.join(root, 'second'));
  claude.install(home);
  expect(fs.readFileSync(path.join(root, 'later/settings.json'), 'utf8')).toContain(home.folder);
  expect([path.dirname(file), file, path.join(root, 'second')].every((each) => fs.lstatSync(each).isSymbolicLink())).toBe(true);
});
