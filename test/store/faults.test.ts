// What can befall a store, met through the built hook and command line.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { ask } from '../../src/monitor/clients/client';
import { Home } from '../../src/platform/home';
import { Conversation, User } from '../support/user';
import { shiftClock, startWarped } from './warped';

const DAY = 24 * 3600_000;
const [RECORDS, EVENTS, DATABASE] = ['journal/records.jsonl', 'journal/events-1.jsonl', 'codedouble.db'];
let user: User, agent: Conversation;

const at = (name: string) => path.join(user.folder, name);
const text = (name: string) => fs.readFileSync(at(name), 'utf8');
const store = () => Object.fromEntries([RECORDS, EVENTS, DATABASE].map((name) => [name, fs.readFileSync(at(name), 'latin1')]));
const problems = (): string[] => user.json('status').problems;
const doctor = (): string[] => user.json('doctor').findings.filter(({ level, subject }: any) => level !== 'ok' && subject !== 'Claude Code')
  .map(({ level, says }: any) => `${level}: ${says}`);
const isEnforced = async (folder: string) => Boolean((await agent.write(`${folder}/a.txt`, 'a')).sendBack);
const enforced = async () => [await isEnforced('alpha'), await isEnforced('beta'), await isEnforced('free')];
const tear = (name: string, marker: string) =>
  fs.writeFileSync(at(name), text(name).split('\n').map((line) => (line.includes(marker) ? line.slice(0, line.length / 2) : line)).join('\n'));
const spoilDatabase = () => fs.writeFileSync(at(DATABASE), fs.readFileSync(at(DATABASE)).fill(0x55, 4096));

/** The same words, in all three places that a user may look. */
function expectSaid(words: string) {
  expect(doctor()).toContainEqual(expect.stringContaining(words));
  expect(problems()).toContainEqual(expect.stringContaining(words));
  expect(user.run('status')).toContain(words);
}

beforeEach(async () => {
  user = new User();
  agent = new Conversation(user, user.repo());
  await agent.say("Don't touch alpha/.");
  await agent.say("Don't touch beta/.");
  user.run('stop');
});
afterEach(() => user.leave());

describe('damage', () => {
  test('a torn last line was never acknowledged, and is no problem', async () => {
    for (const name of [RECORDS, EVENTS]) fs.appendFileSync(at(name), '{"n":99,"puts":[["anch');
    await agent.say("Don't touch gamma/.");
    user.run('stop');
    expect([...await enforced(), await isEnforced('gamma'), doctor()]).toEqual([true, true, false, true, []]);
  });

  test.each<[string, () => void, string]>([
    ['a record torn in the middle', () => tear(RECORDS, 'alpha'), 'Lines of the journal were damaged'],
    ['an event torn in the middle', () => tear(EVENTS, 'alpha'), 'Lines of the journal were damaged'],
    ['a deleted journal', () => fs.rmSync(at('journal'), { recursive: true }), 'The journal was missing'],
    ['a damaged database', spoilDatabase, 'The database was damaged'],
    ['a deleted database', () => fs.rmSync(at(DATABASE)), 'The database was missing'],
  ])('%s is reported and costs nothing', async (_, harm, words) => {
    harm();
    expect(await enforced()).toEqual([true, true, false]);
    expectSaid(words);
    user.run('stop');
    // Each has been made whole again.
    expect(text(EVENTS)).toContain(`"text":"Don't touch alpha/."`);
    fs.rmSync(at('journal'), { recursive: true });
    expect(await enforced()).toEqual([true, true, false]);
  });

  test('with both deleted and events left, the loss is a fault until it is dismissed', async () => {
    for (const name of [RECORDS, DATABASE]) fs.rmSync(at(name));
    expect(problems()).toEqual([expect.stringContaining('both missing')]);
    expect(await enforced()).toEqual([false, false, false]);
    user.run('stop');
    expectSaid('both missing');
    expect(doctor()).toEqual([expect.stringMatching(/^fault: .*both missing/)]);
    fs.rmSync(at('journal/lost'));
    expect(doctor()).toEqual([]);
  });

  test('with both damaged, the good lines hold, and both files are kept as they were', async () => {
    tear(RECORDS, '"quote":"Don\'t touch alpha');
    spoilDatabase();
    const before = store();
    expect(await enforced()).toEqual([false, true, false]);
    expectSaid('The journal and the database were both damaged');
    user.run('stop');
    expect(problems()).toEqual([expect.stringContaining('both damaged')]);
    const kept = Object.entries(user.stored()).filter(([name]) => name.includes('.damaged-')).map(([, bytes]) => bytes);
    expect(kept.sort()).toEqual([before[RECORDS], before[DATABASE]].sort());
  });

  test('a database that is deleted under the monitor is saved again', async () => {
    doctor();
    fs.rmSync(at(DATABASE));
    expect([doctor(), fs.existsSync(at(DATABASE))]).toEqual([[], true]);
  });
});

test.each([RECORDS, DATABASE])('%s from a newer version is reported before any hook, and no byte changes', async (name) => {
  fs.writeFileSync(at(name), name === RECORDS ? text(name).replace('"format":1', '"format":2') : fs.readFileSync(at(name)).fill(2, 63, 64));
  const before = store();
  expect(problems()).toEqual([expect.stringContaining('newer CodeDouble')]);
  expect(await enforced()).toEqual([false, false, false]);
  expectSaid('newer CodeDouble');
  expect([problems().length, store()]).toEqual([1, before]);
});

describe.runIf(spawnSync('prlimit', ['--version']).status === 0)('a full disk', () => {
  const limit = (pid: number, bytes: number | string) => expect(spawnSync('prlimit', ['--pid', String(pid), `--fsize=${bytes}:`]).status).toBe(0);

  test('rules wait in memory, the monitor stays, and all is written once there is room', async () => {
    const monitor = await startWarped(user);
    const saved = store()[DATABASE];
    limit(monitor.pid, 100);
    await agent.say("Don't touch gamma/.");
    expect((await agent.say('Double: remember Never touch delta/.')).notice).toContain('only in memory');
    expect([...await enforced(), await isEnforced('gamma')]).toEqual([true, true, false, true]);
    expect(user.json('anchors', agent.cwd).map(({ quote }: any) => quote).join()).toContain('gamma');
    expect(doctor()).toContainEqual(expect.stringMatching(/^fault: It cannot be written: .*EFBIG/));
    expect(problems()).toEqual([expect.stringMatching(/journal could not be written.*EFBIG/)]);
    await monitor.idle();
    expect(user.cli(['stop'])).toMatchObject({ status: 1, stderr: expect.stringContaining('only in the monitor') });
    expect([user.json('status').monitor.pid, store()[DATABASE]]).toEqual([monitor.pid, saved]);

    limit(monitor.pid, 'unlimited');
    await agent.start('resume');
    expect(problems()).toEqual([]);
    process.kill(monitor.pid, 'SIGKILL');
    await monitor.gone;
    expect([...await enforced(), await isEnforced('gamma'), await isEnforced('delta'), problems()]).toEqual([true, true, false, true, true, []]);
    expect(text(EVENTS)).toContain('gamma');
  });

  test('half a line is taken back, and a second stop gives up what could not be written', async () => {
    const monitor = await startWarped(user);
    limit(monitor.pid, fs.statSync(at(RECORDS)).size + 50);
    await agent.say("Don't touch gamma/.");
    expect([user.cli(['stop']).status, user.cli(['stop']).status]).toEqual([1, 0]);
    expect([...await enforced(), doctor()]).toEqual([true, true, false, []]);
  });

  test('a database that does not fit leaves the old one whole', async () => {
    const monitor = await startWarped(user);
    const saved = store()[DATABASE];
    limit(monitor.pid, saved.length - 1000);
    await agent.say("Don't touch gamma/.");
    expect(doctor()).toContainEqual(expect.stringMatching(/^fault: It cannot be written/));
    expect([problems(), store()[DATABASE]]).toEqual([[expect.stringContaining('the journal holds everything')], saved]);
    limit(monitor.pid, 'unlimited');
    expect([doctor(), fs.readdirSync(user.folder).filter((name) => name.startsWith(DATABASE))]).toEqual([[], [DATABASE]]);
  });
});

test('in a read-only home actions go through and the status says why, until it can be written again', ({ skip }) => {
  // Root may write anywhere.
  const ids = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
  const run = (program: string, args: string[], input = '') => spawnSync(program, args, { ...ids, cwd: agent.cwd, env: user.env, input, encoding: 'utf8' });
  if (ids.uid) spawnSync('chown', ['-R', `${ids.uid}:${ids.gid}`, user.root]);
  if (run(process.execPath, ['--version']).status !== 0) skip('Node is installed for root alone.');
  const cli = (...args: string[]) => run(at('bin/codedouble'), args);
  const call = { tool_name: 'Write', tool_input: { file_path: path.join(agent.cwd, 'alpha/a.txt'), content: 'a' }, tool_use_id: 'call' };
  const hook = () => run(at('hook'), ['claude'], JSON.stringify({ session_id: agent.id, cwd: agent.cwd, hook_event_name: 'PreToolUse', ...call }));
  const allow = (mode: string) => spawnSync('chmod', ['-R', mode, user.home]);
  try {
    const before = store();
    allow('a-w');
    expect(hook()).toMatchObject({ status: 0, stdout: '' });
    const said = expect.stringContaining('cannot be written (EACCES)');
    expect([JSON.parse(cli('status', '--json').stdout).problems, cli('status').stdout]).toEqual([[said], said]);
    expect([cli('doctor'), cli('anchors')]).toMatchObject([{ status: 1, stdout: said }, { status: 1, stderr: said }]);
    expect(store()).toEqual(before);

    allow('u+w');
    expect([hook().stdout, JSON.parse(cli('status', '--json').stdout).problems]).toEqual([expect.stringContaining('deny'), []]);
    // A monitor that is running can still leave.
    for (const folder of [user.folder, at('run'), at('journal')]) fs.chmodSync(folder, 0o500);
    expect(cli('stop')).toMatchObject({ status: 0, stdout: expect.stringContaining('Stopped') });
  } finally {
    allow('u+w');
    cli('stop');
  }
});

describe('a clock that jumps', () => {
  const snapshot = async () => (await ask(new Home(user.folder), 'snapshot', { folder: agent.cwd, session: `claude:${agent.id}` }))!;

  test.each([[5 * 365, 'after'], [-20 * 365, 'before']])('by %i days and back destroys nothing', async (days, side) => {
    await agent.say('Keep the functions small, do not add comments.');
    await enforced();
    await agent.end();
    const { memory } = await snapshot();
    expect(memory.map(({ status }) => status)).toContain('inferred');
    user.run('stop');

    shiftClock(user, days * DAY);
    const monitor = await startWarped(user);
    await agent.say('Carry on, said at the wrong time.');
    expect(await enforced()).toEqual([true, true, false]);
    expectSaid(`${Math.abs(days)} days ${side} the last use`);
    await monitor.idle();
    await monitor.gone;

    await agent.start('resume');
    expect(doctor()).toEqual([]);
    expect(await snapshot()).toMatchObject({ sendBacks: { length: 4 }, memory: memory.map(({ id, status }) => ({ id, status })) });
    expect(text(EVENTS)).toMatch(/touch alpha[^]*at the wrong time/);
  });

  test('and stays there is believed after a day', async () => {
    await startWarped(user);
    for (const [days, kept] of [[400, true], [401.5, false]] as const) {
      shiftClock(user, days * DAY);
      await agent.say(`Carry on, on day ${days}.`);
      expect([doctor().length, text(EVENTS).includes('alpha')]).toEqual([Number(kept), kept]);
    }
    expect([text(EVENTS).includes('on day 400'), ...await enforced()]).toEqual([true, true, true, false]);
  });

  test.each([-1, 1])('does not prolong the back-off from a failed start, %i year', async (years) => {
    fs.writeFileSync(at('fault'), 'The monitor could not start: once.\n');
    fs.utimesSync(at('fault'), new Date(), new Date(Date.now() + years * 365 * DAY));
    expect([...await enforced(), problems()]).toEqual([true, true, false, []]);
  });
});
