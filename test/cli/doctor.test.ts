// Each finding, by breaking the thing.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { readModels, recordCalibration, updateModels } from '../../src/models/settings';
import { elect, publish } from '../../src/monitor/process/election';
import { Home } from '../../src/platform/home';
import { serve } from '../models/rig';
import { refuse } from '../support/model-server';
import { CLI, Conversation, User, writeFiles } from '../support/user';

let user: User;
beforeEach(() => {
  user = new User({ connect: false });
  // Agents on this machine's own PATH would count as installed.
  user.env.PATH = '/usr/bin:/bin';
});
afterEach(() => user.leave());

const at = (...parts: string[]) => path.join(user.home, ...parts);
const inRuntime = (name: string) => path.join(user.folder, 'runtime', fs.readdirSync(at('.codedouble/runtime')).find((each) => /^\d/.test(each))!, name);

/** Leaves the event loop free for a scripted model. `found` are the findings that are not ok. */
async function doctor() {
  const [failed, stdout] = await new Promise<[boolean, string]>((resolve) => {
    execFile(process.execPath, [CLI, 'doctor', '--json'], { cwd: user.root, env: user.env }, (error, out) => resolve([error !== null, out]));
  });
  const diagnosis = JSON.parse(stdout);
  const found = diagnosis.findings.filter(({ level }: any) => level !== 'ok');
  expect(found.filter(({ fix }: any) => !fix)).toEqual([]);
  expect([failed, !diagnosis.healthy]).toEqual(Array(2).fill(found.some(({ level }: any) => level === 'fault')));
  return { ...diagnosis, found: found.map(({ level, subject, says, fix }: any) => `${level} ${subject}: ${says} Fix: ${fix}`) };
}

async function atWork() {
  user.run('connect', 'claude');
  await new Conversation(user, user.repo()).say("Don't use axios.");
}

test('before anything is connected it says so, and writes nothing', async () => {
  expect((await doctor()).found).toEqual([expect.stringMatching(/^warning Hook: No agent is connected/)]);
  expect(fs.readdirSync(user.home)).toEqual([]);
});

test.each(['enforce', 'shadow'])('in %s mode the round trip leaves no session, event or sign of life', async (mode) => {
  user.run('connect', 'claude');
  user.run('mode', mode);
  for (const monitor of [null, expect.anything()]) {
    expect(user.json('status').monitor).toEqual(monitor);
    const { findings, found, agents } = await doctor();
    expect(findings).toContainEqual({ subject: 'Hook', level: 'ok', says: expect.stringContaining('round trip') });
    expect(found[0]).toMatch(/^warning Claude Code: .*not fired yet/);
    expect(agents[0]).toMatchObject({ name: 'claude', installed: true, connected: true, trusted: true, lastEventAt: null });
  }
  const { problems, agents } = user.json('status');
  expect([problems, agents.filter(({ lastEventAt }: any) => lastEventAt)]).toEqual([[], []]);
  user.run('stop');
  const stored = user.stored();
  expect(stored['codedouble.db']).toMatch(/^SQLite/);
  expect(stored['codedouble.db']).not.toContain('codedouble-doctor');
  expect(Object.entries(stored).filter(([name, text]) => name.includes('events') && text.includes('doctor'))).toEqual([]);
});

test('a healthy set-up has nothing to fix', async () => {
  await atWork();
  const { found, agents } = await doctor();
  expect([found, agents[0].lastEventAt]).toEqual([[], expect.any(Number)]);
  expect(user.run('doctor')).toMatch(/^ok +Claude Code +Connected and trusted\. Last fired[^]*\n\nNo faults\.\n$/);
});

/** How to break it, the finding, and the command that its fix names. */
const BREAKS: [string, () => unknown, RegExp, string?][] = [
  ['no hook script', () => fs.rmSync(at('.codedouble/hook')), /^fault Hook/, 'connect claude'],
  ['a hook script that cannot run', () => fs.chmodSync(at('.codedouble/hook'), 0o600), /^fault Hook/, 'connect claude'],
  ['no installed monitor', () => (user.run('stop'), fs.rmSync(inRuntime('monitor.js'))), /^fault Hook/, 'connect claude'],
  ['our folder deleted', () => (user.run('stop'), fs.rmSync(user.folder, { recursive: true })), /^fault Hook/],
  ['no MCP bundle', () => fs.rmSync(inRuntime(`chunks/${fs.readdirSync(inRuntime('chunks')).find((name) => name.startsWith('mcp-server'))}`)), /^fault MCP server/, 'connect claude'],
  ['no MCP entry', () => fs.rmSync(at('.claude.json')), /^warning Claude Code: The MCP server is not registered/, 'connect claude'],
  ['a foreign MCP entry', () => writeFiles(user.home, { '.claude.json': '{"mcpServers":{"codedouble":{"command":"x"}}}' }), /^warning Claude Code: Another/],
  ['a broken MCP file', () => writeFiles(user.home, { '.claude.json': '{\n!' }), /^warning Claude Code: .*\.claude\.json:2/],
  ['no Skill', () => fs.rmSync(at('.claude/skills'), { recursive: true }), /^warning Claude Code: The Skill/, 'connect claude'],
  ['no hook entries', () => fs.rmSync(at('.claude/settings.json')), /^warning Claude Code: Installed, but not connected/, 'connect claude'],
  ["an agent's broken settings", () => fs.appendFileSync(at('.claude/settings.json'), '!'), /^fault Claude Code: .*settings\.json:\d+/],
  ['hooks disabled', () => fs.writeFileSync(at('.claude/settings.json'), fs.readFileSync(at('.claude/settings.json'), 'utf8').replace('{', '{"disableAllHooks":true,')),
    /^fault Claude Code: .*Fix: .*disableAllHooks/],
  ['hooks not trusted', () => user.run('connect', 'codex'), /^fault Codex.*not trusted.*Fix: .*\/hooks/, 'disconnect codex'],
  ['mode off', () => user.run('mode', 'off'), /^warning Mode: The mode is off/, 'mode enforce'],
  ['a folder switched off', () => user.run('scope', 'off'), /^warning Mode: This folder.*scope on/, 'scope on'],
  ['a folder switched off by a file', () => writeFiles(user.root, { '.codedouble.off': '' }), /^warning Mode: This folder.*\.codedouble\.off/],
  ['our broken settings', () => writeFiles(user.folder, { 'settings.json': '{!' }), /^fault Settings: .*settings\.json:1/],
  ["the models' broken settings", () => writeFiles(user.folder, { 'models.json': '{!' }), /^fault Models: .*models\.json:1/],
  ['a store that cannot be saved', () => (fs.rmSync(at('.codedouble/codedouble.db'), { force: true }), fs.mkdirSync(at('.codedouble/codedouble.db'))), /^fault Store/],
  ['a store from a newer version', () => {
    user.run('stop');
    const database = fs.readFileSync(at('.codedouble/codedouble.db'));
    database.writeInt32BE(99, 60);
    fs.writeFileSync(at('.codedouble/codedouble.db'), database);
  }, /^fault Monitor: .*newer CodeDouble/],
  ['an event that could not be read', () => user.hook('PreToolUse', 'junk'), /^warning Recent fault: .*not JSON/, 'stop'],
];

test.each(BREAKS)('finds %s', async (_, breakIt, finding, fix) => {
  await atWork();
  await breakIt();
  expect((await doctor()).found).toContainEqual(expect.stringMatching(finding));
  if (!fix) return;
  user.run(...fix.split(' '));
  expect((await doctor()).found).not.toContainEqual(expect.stringMatching(finding));
});

test('connect says how to trust the hooks, and doctor sees it done', async () => {
  expect(user.run('connect', 'gemini')).toMatch(/\nTo do: .*Trust folder/);
  const gemini = async () => (await doctor()).agents.find(({ name }: any) => name === 'gemini');
  expect(await gemini()).toMatchObject({ connected: true, trusted: false });
  writeFiles(user.home, { '.gemini/trustedFolders.json': JSON.stringify({ [user.root]: 'TRUST_FOLDER' }) });
  expect(await gemini()).toMatchObject({ connected: true, trusted: true });
  expect(user.run('connect', 'gemini')).not.toContain('To do');
});

test('tries each model, unless models are off or the budget is spent', async () => {
  await atWork();
  const server = await serve(() => ({ ready: true }));
  const home = new Home(user.folder);
  updateModels(home, { judge: server.model('big', 'plain-words') });
  expect((await doctor()).found).toEqual([]);
  recordCalibration(home, 'judge', readModels(home).judge!, false);
  expect((await doctor()).found).toEqual([expect.stringMatching(/^warning Models: .*failed calibration/)]);
  server.script = (_, response) => refuse(response, 401, 'Bad key plain-words');
  const { found } = await doctor();
  expect(found).toEqual([expect.stringMatching(/^fault Models: The judge model.*Fix: .*models judge/)]);
  expect(found.join()).not.toContain('plain-words');
  const asked = server.requests.length;
  updateModels(home, { budget: 1 });
  expect((await doctor()).found).toEqual([expect.stringMatching(/^warning Models: .*budget/)]);
  updateModels(home, { use: 'off' });
  expect([(await doctor()).found, server.requests.length]).toEqual([[], asked]);
  updateModels(home, { use: 'on', budget: 1e6, judge: { provider: 'editor', vendor: 'some', model: 'big' } });
  expect((await doctor()).found).toEqual([expect.stringMatching(/^warning Models: .*Open a window/)]);
});

test('warns of a monitor of an older version', async () => {
  const home = new Home(user.folder);
  home.create();
  const examined = { monitor: { pid: 1, host: 'window', version: '0.0.1' }, agents: [], problems: [] };
  const server = http.createServer((_, response) => response.end(JSON.stringify(examined)));
  publish(home, (await elect(home, server))!);
  const { found } = await doctor();
  server.close();
  fs.rmSync(home.socket);
  expect(found).toContainEqual(expect.stringMatching(/^warning Monitor: Version 0\.0\.1 .*older.*Fix: .*reload/));
});
