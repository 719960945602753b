// Just below and far above the limits in docs/limits.md.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../../src/platform/programs';
import { Direct } from '../support/direct';
import { CLI, Conversation, User } from '../support/user';

const AXIOS = "import axios from 'axios';\n";
const RULES = "Don't use axios. Don't touch vendor/.";
const times = <T>(length: number, make: (index: number) => T) => Array.from({ length }, (_, index) => make(index));

describe('a monitor with a heap of 256 MB', () => {
  let user: User, conversation: Conversation, pid: number | undefined;
  beforeAll(async () => {
    user = new User();
    conversation = new Conversation(user, user.repo({ 'vendor/a.ts': 'let a;\n' }));
    const program = path.join(path.dirname(CLI), 'monitor.js');
    const monitor = spawn(process.execPath, ['--max-old-space-size=256', program], { env: user.env, stdio: ['ignore', 'pipe', 'ignore'] });
    await once(monitor.stdout, 'data');
    pid = monitor.pid;
    await conversation.say(RULES);
  });
  afterAll(() => user.leave());

  const write = (more: object) => ({ tool_name: 'Write', tool_input: { file_path: 'vendor/b.ts', content: '', ...more } });
  const edits = (count: number, length: number) =>
    ({ tool_name: 'MultiEdit', tool_input: { file_path: 'vendor/a.ts', edits: times(count, () => ({ old_string: 'a', new_string: 'a'.repeat(length) })) } });
  const patch = (files: number, lines: number) =>
    ({ tool_name: 'apply_patch', tool_input: `*** Begin Patch\n${times(files, (index) => `*** Add File: vendor/${index}\n${'+a\n'.repeat(lines)}`).join('')}` });
  const nested = (depth: number) => write({ more: JSON.parse('['.repeat(depth) + ']'.repeat(depth)) });

  test.each<[string, (size: number) => object, number, number]>([
    ['larger than 32 MB', (size) => write({ content: 'a'.repeat(size) }), 31_900_000, 64_000_000],
    ['200 levels', nested, 198, 2000],
    ['250,000 values', (count) => write({ more: times(count, () => ({})) }), 124_000, 3_000_000],
    ['200 edits', (count) => edits(count, 2), 200, 20_000],
    ['4,000,000 characters', (length) => edits(1, length), 3_999_000, 30_000_000],
    ['4,000,000 characters', (lines) => patch(1, lines), 1_330_000, 7_000_000],
    ['2,000 files', (files) => patch(files, 1), 2000, 100_000],
    ['4,096 characters', (length) => ({ ...write({}), tool_use_id: 'a'.repeat(length) }), 4096, 10_000_000],
  ])('judges what is within the limit, and passes and reports what is past it: %s', async (cause, call, below, above) => {
    expect((await conversation.fire('PreToolUse', call(below))).sendBack).toContain('vendor/');
    expect((await conversation.fire('PreToolUse', call(above))).stdout).toBe('');
    expect(user.json('status')).toMatchObject({ monitor: { pid }, problems: expect.arrayContaining([expect.stringContaining(cause)]) });
  });

  test('names every limit that was passed, that of a write which is judged by its path too', () => {
    const problems = user.json('status').problems.join('\n');
    for (const cause of ['32 MB', 'path alone', '200 levels', '250,000 values', '200 edits', '2,000 files', '4,096']) expect(problems).toContain(cause);
  });

  test('outlives eight large writes at once', async () => {
    const call = write({ content: "const word = '家';\n".repeat(1_300_000) });
    await Promise.all(times(8, () => new Conversation(user, conversation.cwd).fire('PreToolUse', call)));
    await expect.poll(() => user.json('status').monitor?.pid, { timeout: 30_000 }).toBe(pid);
  });

  test('reads the end of a long prompt, but not one of more than 4,000,000 characters', async () => {
    const say = (lines: number, name: string) => conversation.say(`Fix this.\n\n${'a line\n'.repeat(lines)}\nDon't use ${name}.`);
    expect([(await say(570_000, 'lodash')).context, (await say(4_000_000, 'moment')).stdout]).toEqual([expect.stringContaining('lodash'), '']);
  });

  test('takes a large screenshot, and no more than 50 answers', async () => {
    const before = user.json('status').problems;
    await conversation.fire('PostToolUse', { tool_name: 'mcp__web__screenshot', tool_response: [{ type: 'image', data: 'QUJD'.repeat(7_000_000) }] });
    expect(user.json('status').problems).toEqual(before);
    const answers = Object.fromEntries(times(51, (index) => [`Which ${index}?`, 'That one']));
    await conversation.fire('PostToolUse', { tool_name: 'AskUserQuestion', tool_response: { answers } });
    expect(user.json('status')).toMatchObject({ monitor: { pid }, problems: expect.arrayContaining([expect.stringContaining('50 answers')]) });
  });
});

test.for(['perl', 'curl', 'node'])('%s reads 300 MB to its end with less memory than that, and lets it through', async (client, { skip }) => {
  skip(!findProgram(client));
  const user = new User({ connect: false });
  onTestFinished(() => user.leave());
  const bin = fs.mkdtempSync(path.join(user.root, 'bin'));
  for (const name of ['cat', 'head', client]) fs.symlinkSync(findProgram(name)!, path.join(bin, name));
  user.env.PATH = bin;
  user.run('connect', 'claude');
  const conversation = new Conversation(user, user.root);
  await conversation.say(RULES);
  const script = '{ head -c 300000000 /dev/zero; echo "wrote $?" >&2; } | (ulimit -d 250000; "$0" claude PreToolUse 2>/dev/null; echo "ended $?")';
  const child = spawn('/bin/sh', ['-c', `(${script}) 2>&1`, path.join(user.folder, 'hook')], { env: user.env });
  expect((await child.stdout.toArray()).join('')).toBe('wrote 0\nended 0\n');
  expect(user.json('status').problems).toEqual(['An event went through unchecked: it is larger than 32 MB']);
  expect((await conversation.write('a.ts', AXIOS)).sendBack).toContain('axios');
});

describe('anchors', () => {
  async function crowded(count: number, status: 'stated' | 'inferred') {
    const direct = await Direct.open();
    onTestFinished(() => direct.leave());
    const folder = direct.repo();
    await (await direct.session(folder)).say('Never use axios.');
    const { memory } = direct.monitor;
    const rule = memory.all().find(({ checks }) => checks.length > 0)!;
    for (const { id } of memory.all()) memory.delete(id);
    const text = JSON.stringify({ ...rule, session: undefined, scope: 'project', lifetime: 'always', status });
    for (let index = 0; index < count; index++) memory.restore({ ...JSON.parse(text.replaceAll('axios', `lib${index}`)), id: `r${index}` });
    return { direct, memory, folder, conversation: await direct.session(folder) };
  }

  test('past 2,000 inferred ones no more are inferred, and what the user states still holds', async () => {
    const { direct, memory, folder, conversation } = await crowded(1999, 'inferred');
    await conversation.say("Don't use moment.");
    expect([memory.distills(folder).length, direct.monitor.problems]).toEqual([2000, []]);
    await conversation.say("Don't use axios.");
    expect([memory.distills(folder).length, direct.monitor.problems]).toEqual([2000, [expect.stringContaining('new ones are not kept')]]);
    expect((await conversation.write('a.ts', AXIOS)).sendBack).toContain('axios');
  });

  test('past 2,000 stated ones a new one is declined, and the others hold', async () => {
    const { conversation } = await crowded(1999, 'stated');
    await conversation.say("Don't use axios.");
    await expect(conversation.say("Don't use moment.")).rejects.toThrow(/at most 2,?000 anchors/);
    expect((await conversation.write('a.ts', AXIOS)).sendBack).toContain('axios');
  });

  test('past 10,000 in force nothing is checked, but all can still be listed and removed', async () => {
    const { direct, memory, folder, conversation } = await crowded(10_001, 'stated');
    const write = () => conversation.write('a.ts', "import lib from 'lib7';\n");
    await expect(write()).rejects.toThrow('more than 10,000 anchors');
    expect((await direct.ask('snapshot', folder)).anchors).toHaveLength(10_001);
    await conversation.say('Double: forget r0');
    expect([memory.all().length, (await write()).sendBack]).toEqual([10_001, expect.stringContaining('lib7')]);
  });
});
