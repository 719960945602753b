import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { agentNamed, AGENTS } from '../../src/agents';
import { AGENT_VARIABLES } from '../../src/agents/variables';
import { Home } from '../../src/platform/home';
import { writeFiles } from '../support/user';

let root: string, home: Home;
beforeEach(() => {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  home = new Home(path.join(root, "o'urs"));
  for (const name of [...AGENT_VARIABLES, 'GEMINI_CLI_TRUST_WORKSPACE', 'GEMINI_CLI_TRUSTED_FOLDERS_PATH', 'PATH']) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', root);
});
afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(root, { recursive: true });
});

const THEIRS: Record<string, string> = {
  claude: '{ "hooks": { "Stop": [] } } // mine\n',
  codex: '{\n  "hooks": {\n    "PreToolUse": [{ "hooks": [{ "type": "command", "command": "lint" }] }]\n  }\n}\n',
  gemini: '{\n  // mine\n  "ui": { "theme": "Dracula" }\n}\n',
  copilot: '{ "version": 1, "hooks": { "Stop": [{ "type": "command", "bash": "say done" }] } }',
  cursor: '{\n\t"version": 1,\n\t"hooks": {\n\t\t"stop": [{ "command": "./audit.sh" }] // mine\n\t}\n}\n',
  opencode: '',
};

describe.each(AGENTS.map(({ name }) => name))('%s', (name) => {
  const agent = agentNamed(name);
  const read = () => fs.readFileSync(agent.settingsFile(), 'utf8');
  const put = (text: string) => writeFiles(path.dirname(agent.settingsFile()), { [path.basename(agent.settingsFile())]: text });

  test('is connected before it is installed, once, and leaves no setting behind', () => {
    expect([agent.found(), agent.installed(home), agent.uninstall(home)]).toEqual([false, false, false]);
    agent.install(home);
    const connected = read();
    agent.install(home);
    expect([agent.installed(home), read(), agent.uninstall(home), agent.installed(home)]).toEqual([true, connected, true, false]);
    expect(fs.existsSync(agent.settingsFile()) && read()).toBe(['copilot', 'opencode'].includes(name) ? false : '{}\n');
  });

  test("gives the user's file back through its link", () => {
    fs.mkdirSync(path.dirname(agent.settingsFile()), { recursive: true });
    fs.writeFileSync(path.join(root, 'real'), THEIRS[name]);
    fs.symlinkSync(path.join(root, 'real'), agent.settingsFile());
    agent.install(home);
    expect([agent.installed(home), agent.uninstall(home), read(), fs.lstatSync(agent.settingsFile()).isSymbolicLink()]).toEqual([true, true, THEIRS[name], true]);
  });

  test.each(name === 'opencode' ? [] : ['', '// none yet\n', '\uFEFF// none yet\r\n'])('leaves a file of %j without settings', (text) => {
    put(text);
    agent.install(home);
    expect([agent.installed(home), agent.uninstall(home), read()]).toEqual([true, true, text]);
  });

  test('replaces the entries of another folder of ours', () => {
    agent.install(home);
    const direct = read();
    agent.install(new Home(path.join(root, 'other')));
    expect([agent.installed(home), read()]).toEqual([false, expect.not.stringContaining("''urs")]);
    agent.install(home);
    expect(read()).toBe(direct);
  });

  test('is disconnected though our own settings are broken', () => {
    agent.install(home);
    writeFiles(home.folder, { 'settings.json': '{ "folders": ' });
    expect([agent.uninstall(home), agent.installed(home)]).toEqual([true, false]);
  });

  test('refuses a file that it cannot use, untouched', () => {
    put('{ broken');
    expect(() => agent.install(home)).toThrow(`${agent.settingsFile()}:1: `);
    expect(read()).toBe('{ broken');
  });
});

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', 'settings.json'], ['codex', 'CODEX_HOME', 'hooks.json'], ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json'],
  ['copilot', 'COPILOT_HOME', 'hooks/codedouble.json'], ['opencode', 'OPENCODE_CONFIG_DIR', 'plugins/codedouble.js'],
  ['opencode', 'XDG_CONFIG_HOME', 'opencode/plugins/codedouble.js'],
])('%s follows %s', (name, variable, file) => {
  vi.stubEnv(variable, path.join(root, 'moved'));
  agentNamed(name).install(home);
  expect(fs.readFileSync(path.join(root, 'moved', file), 'utf8')).toContain(` ${name} `);
});

test.each([
  ['codex', '.codex/config.toml', '[features]\nhooks = false\n'], ['gemini', '.gemini/settings.json', '{ "hooksConfig": { "enabled": false } }'],
  ['gemini', '.gemini/settings.json', '{ "hooksConfig": { "disabled": ["CodeDouble"] } }'], ['copilot', '.copilot/settings.json', '{ "disableAllHooks": true }'],
])('%s says when %s switches hooks off', (name, file, text) => {
  expect(agentNamed(name).obstacle(home)).toBeUndefined();
  writeFiles(root, { [file]: text });
  expect(agentNamed(name).obstacle(home)).toContain('nothing is checked');
});

test('Codex is not trusted by connecting, and a broken config is named with its line', () => {
  const codex = agentNamed('codex');
  codex.install(home);
  expect([codex.trust(home), fs.readdirSync(codex.folder())]).toEqual([{ trusted: false, fix: expect.stringContaining('/hooks') }, ['hooks.json']]);
  writeFiles(root, { '.codex/config.toml': 'a = 1\nkey = "secret\n' });
  expect(() => codex.trust(home)).toThrow(/^(?!.*secret).*config\.toml:2: /s);
});

test('Gemini CLI trusts by the nearest rule', () => {
  writeFiles(root, { '.gemini/trustedFolders.json': JSON.stringify({ '/a': 'TRUST_FOLDER', '/a/no': 'DO_NOT_TRUST', '/b/c': 'TRUST_PARENT' }) });
  expect(['/a/x', '/a/no/x', '/b/d', '/ab'].map((folder) => agentNamed('gemini').trust(home, folder).trusted)).toEqual([true, false, true, false]);
});

test.each([
  ['claude', ['comment', 'trailing comma']], ['codex', ['byte-order mark', 'comment', 'trailing comma']], ['gemini', ['byte-order mark', 'trailing comma']],
  ['copilot', ['byte-order mark', 'comment', 'trailing comma']], ['cursor', []],
])('%s says what in its settings it cannot read', (name, refused) => {
  const agent = agentNamed(name);
  const saved = { 'byte-order mark': '\uFEFF{}', comment: '{\r\n// mine\r\n}', 'trailing comma': '{\n"a": [1,\n2,\n]}', nothing: '{\r\n"é": "// a, ]"}' };
  for (const [index, [liberty, text]] of Object.entries(saved).entries()) {
    writeFiles(path.dirname(agent.settingsFile()), { [path.basename(agent.settingsFile())]: text });
    const said = `${agent.settingsFile()}:${index + 1}: ${agent.title} cannot read a file with a ${liberty}, so nothing is checked. Remove it.`;
    expect(agent.obstacle(home)).toBe((refused as string[]).includes(liberty) ? said : undefined);
  }
});
