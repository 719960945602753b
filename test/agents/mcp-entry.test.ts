import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parse as parseJson } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { McpEntry } from '../../src/agents/mcp-entry';
import { placeSkills, skillOf } from '../../src/agents/skill';
import { Home } from '../../src/platform/home';
import { digest } from '../../src/platform/text';
import { writeFiles } from '../support/user';

let root: string;
beforeEach(() => {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  vi.stubEnv('HOME', root).stubEnv('CLAUDE_CONFIG_DIR', '');
});
afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(root, { recursive: true });
});

const agent = (name: string): any => ({ name, folder: () => path.join(root, `.${name}`) });
const home = () => new Home(path.join(root, `Jo's "own" \\ 家`));
const entry = (name: string) => new McpEntry(agent(name), home());
const read = (file: string) => fs.readFileSync(path.join(root, file), 'utf8');
const FILES = { claude: '.claude.json', codex: '.codex/config.toml', gemini: '.gemini/settings.json', copilot: '.copilot/mcp-config.json',
  cursor: '.cursor/mcp.json', opencode: '.opencode/opencode.json' };

describe('the entry', () => {
  test.each(Object.entries(FILES))('of %s makes a private %s, and takes it away again', (name, file) => {
    entry(name).install();
    expect([entry(name).state(), fs.statSync(path.join(root, file)).mode & 0o777]).toEqual(['ours', 0o600]);
    expect([entry(name).uninstall(), entry(name).uninstall(), fs.existsSync(path.join(root, file))]).toEqual([true, false, false]);
  });

  test.each([
    ['cursor', '{}'], ['cursor', '{ "mcpServers": {} }\n'], ['cursor', '\uFEFF{\r\n\t// mine\r\n\t"mcpServers": {\r\n\t\t"a": { "command": "a" }, // why\r\n\t},\r\n}\r\n'],
    ['cursor', '{"n":1.0}'], ['cursor', ''], ['cursor', '// none yet\r\n'],
    ['codex', ''], ['codex', 'n = 1.0 # mine'], ['codex', 'big = 9007199254740993\nday = 2020-01-01\n\n\n# last\n'],
    ['codex', '[mcp_servers]\n'], ['codex', '\n'], ['codex', '\uFEFF[mcp_servers.a]\r\ncommand = "a"\r\n\r\n[mcp_servers.codedouble2]\r\ncommand = "b"\r\n'],
  ])('of %s leaves %j byte for byte', (name, text) => {
    const file = FILES[name as 'codex'];
    writeFiles(root, { [file]: text });
    entry(name).install();
    const connected = read(file);
    const settings: any = name === 'codex' ? parseToml(connected.replace('\uFEFF', ''), { integersAsBigInt: true }) : parseJson(connected);
    expect((settings.mcpServers ?? settings.mcp_servers).codedouble).toMatchObject({ command: home().at('bin/codedouble'), args: ['mcp', '--agent', name] });
    entry(name).install();
    expect(read(file)).toBe(connected);
    entry(name).uninstall();
    expect(read(file)).toBe(text);
  });

  test('goes with what Codex has added to it, and without the comments of the next table', () => {
    writeFiles(root, { [FILES.codex]: 'model = "x"\n' });
    entry('codex').install();
    const later = '\n# my projects\n[projects."/a"]\ntrust_level = "trusted"\n';
    fs.appendFileSync(entry('codex').file, `enabled_tools = [\n  "propose",\n]\n${later}\n[mcp_servers.codedouble.tools.propose]\napproval_mode = "approve"\n`);
    entry('codex').uninstall();
    expect(read(FILES.codex)).toBe(`model = "x"\n${later}`);
  });

  test.each([
    ['codex', 'mcp_servers = { a = { command = "a" } }\n', 'inline'],
    ['codex', '[mcp_servers.codedouble]\ncommand = "mine"\n', 'another'],
    ['cursor', '{ "mcpServers": { "codedouble": { "url": "http://localhost:1" } } }', 'another'],
  ])('of %s is not forced into %j', (name, text, why) => {
    writeFiles(root, { [FILES[name as 'codex']]: text });
    expect([entry(name).install(), entry(name).uninstall(), read(FILES[name as 'codex'])]).toEqual([expect.stringContaining(why), false, text]);
  });

  test.each([['codex', 'a = 1\nb = = 2\n'], ['cursor', '{\n"a": }'], ['cursor', '{\n"mcpServers": [] }']])('of %s refuses %j by its line', (name, text) => {
    writeFiles(root, { [FILES[name as 'codex']]: text });
    expect(() => entry(name).install()).toThrow(`${FILES[name as 'codex']}:2`);
    expect([entry(name).uninstall(), read(FILES[name as 'codex'])]).toEqual([false, text]);
  });

  test.each([['{}\n'], [undefined]])('keeps a link to %j', (text) => {
    writeFiles(root, text ? { 'dots/claude.json': text } : {});
    const link = path.join(root, FILES.claude);
    fs.symlinkSync('dots/claude.json', link);
    entry('claude').install();
    expect(read('dots/claude.json')).toContain('codedouble');
    entry('claude').uninstall();
    expect([fs.readlinkSync(link), read('dots/claude.json')]).toEqual(['dots/claude.json', '{}\n']);
  });

  test.each(Object.entries(FILES))('of %s from another folder of ours is replaced, or removed', (name, file) => {
    const elsewhere = new McpEntry(agent(name), new Home(path.join(root, 'elsewhere')));
    elsewhere.install();
    expect([entry(name).state(), entry(name).install(), entry(name).state()]).toEqual(['stale', undefined, 'ours']);
    expect([elsewhere.uninstall(), fs.existsSync(path.join(root, file))]).toEqual([true, false]);
  });

  test('is found in whichever of two files holds it', () => {
    entry('opencode').install();
    writeFiles(root, { '.opencode/opencode.jsonc': '{}' });
    expect([entry('opencode').state(), entry('opencode').uninstall(), fs.readdirSync(path.join(root, '.opencode'))]).toEqual(['ours', true, ['opencode.jsonc']]);
  });
});

describe('the Skill', () => {
  const SKILL = 'skills/codedouble/SKILL.md';
  const names = Object.keys(FILES);
  function place(...connected: string[]) {
    expect(placeSkills(names.map(agent), connected.map(agent))).toEqual([]);
    return names.filter((name) => fs.existsSync(path.join(root, `.${name}`, SKILL)));
  }

  test("is not given to an agent that reads another's, until that one leaves", () => {
    expect(place('opencode', 'cursor')).toEqual(['cursor', 'opencode']);
    expect(place(...names.toReversed())).toEqual(['claude', 'codex', 'gemini', 'copilot']);
    expect(skillOf(agent('opencode'))).toBe(path.join(root, '.claude', SKILL));
    expect(place('opencode', 'cursor', 'codex')).toEqual(['codex', 'opencode']);
    expect(place()).toEqual([]);
    expect(names.flatMap((name) => fs.readdirSync(path.join(root, `.${name}`)))).toEqual([]);
  });

  test('stays where the user has edited it or written their own, and an older one is renewed', () => {
    place('claude', 'gemini');
    const [ours, old] = [read(`.claude/${SKILL}`), 'An older text.\n'];
    const theirs = { [`.claude/${SKILL}`]: ours.replace('Rarely', 'Often'), [`.codex/${SKILL}`]: 'Mine.\n' };
    writeFiles(root, { ...theirs, [`.gemini/${SKILL}`]: old + ours.slice(ours.lastIndexOf('\n<!--')).replace(/\w{12}:/, `${digest(old)}:`) });
    expect(place('claude', 'codex', 'gemini', 'cursor')).toEqual(['claude', 'codex', 'gemini']);
    expect(read(`.gemini/${SKILL}`)).toBe(ours);
    expect(place()).toEqual(['claude', 'codex']);
    expect(Object.keys(theirs).map(read)).toEqual(Object.values(theirs));
  });

  test('survives in a folder that two agents share through a link', () => {
    writeFiles(root, { '.claude/skills/other/SKILL.md': '', '.gemini/settings.json': '{}' });
    fs.symlinkSync('../.claude/skills', path.join(root, '.gemini/skills'));
    expect([place('claude'), place('gemini'), place()]).toEqual([['claude', 'gemini'], ['claude', 'gemini'], []]);
    expect(fs.readdirSync(path.join(root, '.gemini/skills'))).toEqual(['other']);
  });
});
