import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import fc from 'fast-check';
import { parse as parseToml } from 'smol-toml';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ZodError } from 'zod';
import { agentNamed, AGENTS, callerOf } from '../../src/agents';
import { actionOf } from '../../src/agents/actions';
import { hookCommand, isHookCommand, runsHookOf } from '../../src/agents/hook-command';
import { McpEntry } from '../../src/agents/mcp-entry';
import { copilotHeldWith, copilotSaid, geminiHeld } from '../../src/agents/transcripts';
import { AGENT_VARIABLES } from '../../src/agents/variables';
import { Home } from '../../src/platform/home';
import { mangled, oddText, SEEDED } from '../support/mangling';
import { writeFiles } from '../support/user';
import { PAYLOADS } from './payloads';

let root: string, home: Home;
beforeEach(() => {
  root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  home = new Home(path.join(root, 'ours'));
  for (const name of AGENT_VARIABLES) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', root);
});
afterEach(() => {
  vi.unstubAllEnvs();
  fs.rmSync(root, { recursive: true });
});

const TEXTS = ['session', 'cwd', 'text', 'message', 'tool', 'call', 'output', 'reason'];

test.each(Object.keys(PAYLOADS))("a damaged payload of %s's is a whole event, none, or refused by its field", (name) => {
  const kinds = new Set();
  fc.assert(fc.property(mangled(PAYLOADS[name]), (payload) => {
    let delivery;
    try {
      delivery = callerOf(name, payload).parse(payload);
    } catch (error) {
      return void expect(error).toBeInstanceOf(ZodError);
    }
    if (!delivery) return;
    kinds.add(delivery.event.kind);
    for (const [key, value] of Object.entries(delivery.event)) if (TEXTS.includes(key)) expect(value).toBeTypeOf('string');
    expect(delivery.event.session && delivery.event.cwd).toBeTruthy();
    expect(delivery.reply({}) ?? {}).toEqual({});
  }), { ...SEEDED, numRuns: 1500 });
  expect([...kinds]).toEqual(expect.arrayContaining(['prompt', 'before-tool', 'after-tool', 'stop']));
});

test("a file's path and text arrive as they were sent, however the tool spells them", () => {
  const spelling = fc.tuple(fc.constantFrom('Write', 'write_file', 'create'), fc.constantFrom('path', 'file_path', 'filePath'), fc.constantFrom('content', 'file_text'));
  fc.assert(fc.property(spelling, oddText, oddText, ([tool, where, what], file, content) => {
    expect(actionOf(tool, { [where]: file, [what]: content })).toEqual({ kind: 'write', path: file, content });
  }), SEEDED);
});

test('we know our own command, whatever the folder is called', () => {
  fc.assert(fc.property(oddText, (name) => {
    const odd = new Home(`/home/a${name}`);
    const command = hookCommand(odd, 'claude', 'Stop');
    expect([isHookCommand(command), runsHookOf(odd, command), runsHookOf(home, command)]).toEqual([true, true, false]);
  }), SEEDED);
});

const saved = (texts: fc.Arbitrary<string>) => fc.tuple(fc.constantFrom('', '\uFEFF'), texts, fc.array(fc.constantFrom('\n', '\r\n'), { minLength: 1, maxLength: 3 }))
  .map(([mark, text, ends]) => mark + text.replace(/\n/g, (_, at) => ends[at % ends.length]));

const THEIRS = { command: 'lint "é"', args: ['// no comment'] };
const json = saved(fc.tuple(
  fc.record({
    version: fc.constant(1),
    hooks: fc.dictionary(fc.constantFrom('Stop', 'stop', 'PreToolUse', 'BeforeTool', 'Other'), fc.array(fc.constantFrom(THEIRS, { hooks: [THEIRS] }), { maxLength: 2 })),
    mcpServers: fc.dictionary(fc.constantFrom('a', 'codedouble2'), fc.constant(THEIRS)),
    mcp: fc.dictionary(fc.constant('a'), fc.constant(THEIRS)),
    other: fc.jsonValue({ maxDepth: 2 }),
  }, { requiredKeys: [] }),
  fc.constantFrom('', '  ', '\t'), fc.constantFrom('', ',', ' // note', ', /* } */'), fc.constantFrom('', '\n', '\n// end'),
).map(([value, unit, last, end]) => JSON.stringify(value, null, unit).replace(/(?<=[^{[\s])(?=\n\s*[}\]])/g, last) + end));

const toml = saved(fc.tuple(
  fc.subarray(['# é', 'model = "x" # why', 'n = 1.0', 'text = """\n[mcp_servers.codedouble]\nx\n"""', 'list = [\n  [1],\n]', '']),
  fc.shuffledSubarray(['[mcp_servers.a]\ncommand = "a"', '\n# mine\n[projects."/a b"]', '[mcp_servers.codedouble2]', '[[more]]\na = 1', '  [features]\n  x = true']),
  fc.constantFrom('', '\n', '\n\n', '\n# last', '  '),
).map(([values, tables, end]) => [...values, ...tables].join('\n') + end));

function roundTrip(name: string, files: Record<string, string>) {
  const agent = agentNamed(name);
  const read = () => Object.fromEntries(Object.keys(files).map((file) => [file, fs.readFileSync(file, 'utf8')]));
  writeFiles('/', files);
  agent.install(home);
  expect(new McpEntry(agent, home).install()).toBeUndefined();
  expect([agent.installed(home), new McpEntry(agent, home).state()]).toEqual([true, 'ours']);
  const connected = read();
  new McpEntry(agent, home).uninstall();
  agent.uninstall(home);
  expect(read()).toEqual(files);
  return connected;
}

test.each(AGENTS.map(({ name }) => name))("connecting and disconnecting %s gives back the user's files", (name) => {
  const [hooks, servers] = [agentNamed(name).settingsFile(), new McpEntry(agentNamed(name), home).file];
  // These two hook files are ours.
  const own = ['copilot', 'opencode'].includes(name);
  fc.assert(fc.property(json, name === 'codex' ? toml : json, (ofHooks, ofServers) => {
    // Cursor's own hooks need the version that we add, so it stays with them.
    fc.pre(name !== 'cursor' || ofHooks.includes('"version"') || !ofHooks.includes('lint'));
    const connected = roundTrip(name, { ...(!own && { [hooks]: ofHooks }), [servers]: ofServers });
    if (name === 'codex') expect(parseToml(connected[servers].replace(/^\uFEFF/, ''))).toHaveProperty('mcp_servers.codedouble.command');
  }), { ...SEEDED, numRuns: name === 'codex' ? 80 : 30 });
});

test('a settings file that is cut short or garbled is connected, or refused untouched with its place', () => {
  const file = agentNamed('claude').settingsFile();
  fc.assert(fc.property(json, fc.nat(), fc.nat(9), oddText, (text, at, length, noise) => {
    writeFiles('/', { [file]: text.slice(0, at % (text.length + 1)) + noise + text.slice(at % (text.length + 1) + length) });
    const before = fs.readFileSync(file);
    try {
      agentNamed('claude').install(home);
    } catch (error) {
      return void expect([(error as Error).message, fs.readFileSync(file)]).toEqual([expect.stringMatching(/settings\.json:\d+: /), before]);
    }
    expect(agentNamed('claude').installed(home)).toBe(true);
  }), { ...SEEDED, numRuns: 150 });
});

test('the last whole record of a transcript counts, whatever lies around it', async () => {
  const file = path.join(root, 'log');
  const timestamp = '2027-01-01T00:00:00Z';
  const records = (words: string) => [
    { type: 'assistant.message', data: { content: words } },
    { type: 'hook.end', timestamp, data: { hookType: 'agentStop', output: { reason: words } } },
    { type: 'warning', timestamp, content: `Agent execution blocked: ${words}` },
  ];
  const earlier = fc.array(fc.oneof(oddText, mangled(records('earlier')).map((value) => JSON.stringify(value))), { maxLength: 6 });
  await fc.assert(fc.asyncProperty(earlier, oddText, fc.nat(40), fc.constantFrom('\n', '\r\n'), async (lines, text, cut, end) => {
    const words = `a${text}z`;
    fs.writeFileSync(file, [...lines, ...records(words).map((each) => JSON.stringify(each)), JSON.stringify(records('torn')[0]).slice(0, cut)].join(end));
    const [at, later] = [Date.parse(timestamp), Date.parse(timestamp) + 1];
    expect(await copilotSaid(file, at)).toBe(words);
    expect(await Promise.all([copilotHeldWith(file, at, words), geminiHeld(file, at), copilotHeldWith(file, later, words), geminiHeld(file, later)]))
      .toEqual([true, true, false, false]);
  }), { ...SEEDED, numRuns: 100 });
});
