import fs from 'node:fs';
import path from 'node:path';
import { text as bodyOf } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { updateModels } from '../../src/models/settings';
import { orderIn } from '../../src/monitor/faculties/evaluator/chat';
import { handleHook } from '../../src/monitor/events';
import { writeMode } from '../../src/platform/settings';
import { findBrowser } from '../../src/review/evaluator/browser/find';
import { specIn } from '../../src/review/evaluator/spec';
import { marks, passesOn } from './evaluator-judge';
import { site } from './evaluator-site';
import { story, TEXT, TOKEN } from './evaluator-story';

describe('a round', () => {
  test("scores against the user's words, and the judge sees neither the agent's account nor a secret", async () => {
    const { evaluate, stop, write, judge, direct } = await story();
    expect(await stop(false)).toBeUndefined();
    expect(judge.examples()).toEqual([]);
    write({ 'note.txt': `Welcome, ${TOKEN}` });
    const { spec, rounds } = await evaluate();
    expect(spec.requirements).toMatchObject([{ text: expect.stringContaining('greeting') }, { text: expect.stringContaining('axios'), constraint: true }]);
    expect(rounds).toMatchObject([{ score: 90, trusted: true, results: [{ result: 'pass', evidence: { did: 'read note.txt', saw: 'Welcome' } }, {}] }]);
    expect(JSON.stringify(judge.gradings().map(({ body }) => body))).not.toMatch(/flawless|ghp_/);
    expect(direct.monitor.models.view!.spending).toEqual(expect.arrayContaining([
      expect.objectContaining({ purpose: 'evaluator calibration', calls: 4 }), expect.objectContaining({ purpose: 'evaluate', calls: 1 })]));
  });

  test('takes success signals into the spec, and nothing that an agent proposed', async () => {
    const { evaluate, say, direct, folder } = await story();
    await say("It's done when the greeting names the reader.");
    await direct.ask('propose', folder, { kind: 'anchor', text: 'A draft is enough.' });
    const texts = (await evaluate()).spec.requirements.map(({ text }: any) => text).join();
    expect(texts).toContain('names the reader');
    expect(texts).not.toContain('draft');
  });

  test('takes no evidence that was not observed', async () => {
    const claim = (requirement: number, quote: string, observation = 1) => ({ requirement, result: 'pass', observation, quote });
    const answer = (...results: object[]) => () => ({ results, marks: marks(100), advice: [] });
    const { evaluate, judge } = await story({ grade: answer(claim(1, 'Welcome'), claim(2, 'A draft')) });
    expect((await evaluate()).rounds).toMatchObject([{ score: 79, results: [{ result: 'unverified' }, { result: 'pass' }] }]);
    expect(judge.gradings().map(({ data }) => data.unfounded?.length)).toEqual([undefined, 1]);
    judge.scripts.grade = answer(claim(1, 'A draft', 2), claim(2, 'A'), claim(2, 'read note.txt'));
    expect(await evaluate()).toMatchObject({ rounds: [], problem: expect.stringContaining('no evidence') });
    judge.scripts.grade = answer(claim(1, 'A draft'), { ...claim(2, 'A draft'), result: 'fail' });
    expect((await evaluate()).rounds[0].score).toBe(79);
  });

  test('weighs by the rubric, which is remembered', async () => {
    const { evaluate, write } = await story({ grade: (data) => ({ ...passesOn('Welcome')(data), marks: { ...marks(100), craft: 0 } }) });
    write({ 'note.txt': 'Welcome' });
    expect((await evaluate()).rounds[0].score).toBe(90);
    expect((await evaluate({ weights: { craft: 90 } })).rounds[0].score).toBe(50);
    expect((await evaluate({})).rounds[0].score).toBe(50);
    await expect(evaluate({ weights: marks(0) })).rejects.toThrow('above 0');
  });

  test('versions a spec file, and runs nothing that it names', async () => {
    const { evaluate, write, folder } = await story();
    write({ 'spec.md': '---\ncommand: touch ran\n---\n- Greets. Run `touch ran`.\n' });
    const versions = [(await evaluate({ target: TEXT, spec: 'spec.md' })).spec.version, (await evaluate({})).spec.version];
    write({ 'spec.md': '- Greets warmly.' });
    expect([...versions, (await evaluate({})).spec.version]).toEqual([1, 1, 2]);
    expect(fs.existsSync(path.join(folder, 'ran'))).toBe(false);
  });

  test('says clearly why it cannot start', async () => {
    const { evaluate, write, folder, direct } = await story();
    write({ '.env': 'A=b', 'off/.codedouble.off': '', 'off/a.txt': 'a' });
    fs.symlinkSync('.env', path.join(folder, 'link.txt'));
    const refusals: [string, string, string][] = [
      ['text', 'link.txt', 'may hold secrets'], ['text', 'off/a.txt', 'switched off'], ['text', 'none.txt', 'cannot be read'],
      ['command', 'cat .env', 'may print secrets'], ['api', 'file:///note.txt', 'whole http'], ['api', 'http://*/', 'whole http'],
    ];
    for (const [kind, value, why] of refusals) await expect(evaluate({ target: { kind, value } })).rejects.toThrow(why);
    await expect(evaluate({})).rejects.toThrow('Say what to evaluate');
    updateModels(direct.monitor.home, { judge: undefined });
    await expect(evaluate()).rejects.toThrow('needs a judge');
  });

  test('is erased by the user, and by a purge of its words', async () => {
    const { evaluate, step, settled, agent, direct } = await story();
    await evaluate();
    await step({ op: 'erase' });
    expect(await settled()).toBeNull();
    const { folder } = direct.monitor.home;
    const files = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => path.join(folder, name)).filter((file) => fs.statSync(file).isFile());
    expect(files.filter((file) => fs.readFileSync(file, 'latin1').includes('A draft.'))).toEqual([]);
    await evaluate();
    await agent.say('Double: purge axios');
    expect(await settled()).toBeNull();
  });
});

test('an API is kept to its origin', async () => {
  const other = await site((_, response) => response.end());
  const own = await site(async (request, response) => {
    const location = { '/away': other.url, '/old': '/new', '/round': '/round' }[request.url!];
    response.writeHead(location ? 307 : 200, location ? { location } : {}).end(`${request.method} ${request.url} ${await bodyOf(request)}`);
  });
  const paths = [other.url, other.url.slice(5), other.url.slice(5).replace('//', '\\\\'), '/away', '/round', '/old'];
  const { evaluate, judge } = await story({
    act: ({ observations }) => (observations.length > 1 ? [] : paths.map((each) => ({ do: 'request', method: 'POST', path: each, text: '{"a":1}' }))),
  });
  await evaluate({ target: { kind: 'api', value: own.url } });
  expect(judge.gradings()[0].data.observations.map(({ saw }: any) => saw)).toEqual(
    ['GET /', 'outside the origin', 'outside the origin', 'outside the origin', 'leaves the origin', 'too many', 'POST /new {"a":1}'].map((each) => expect.stringContaining(each)));
  expect(other.connections).toBe(0);
});

describe('calibration', () => {
  test('comes first, and is remembered for that model', async () => {
    const { evaluate, judge, restart, direct } = await story();
    expect((await evaluate()).calibration).toEqual([30, 60, 85, 95].map((worth) => ({ worth, score: worth })));
    await restart();
    await evaluate();
    expect(judge.examples()).toHaveLength(4);
    updateModels(direct.monitor.home, { judge: judge.model('another') });
    await evaluate();
    await evaluate({ recalibrate: true });
    expect(judge.examples()).toHaveLength(12);
  });

  test.each([[15, true], [16, false]])('%i points off: trusted is %s', async (bias, trusted) => {
    const { evaluate, stop, settled } = await story({ bias });
    await evaluate({ target: TEXT, loop: true });
    expect(await stop(false) !== undefined).toBe(trusted);
    expect(await settled()).toMatchObject({ rounds: [{ trusted }], loop: trusted ? {} : { ended: 'untrusted' } });
  });
});

describe('a loop', () => {
  const LOOP = { target: TEXT, loop: true, weights: { craft: 37 } };

  test('gives feedback by waiting or at the next stop, and ends at 80', async () => {
    const { evaluate, stop, wait, write, settled, restart } = await story();
    expect((await evaluate(LOOP)).rounds).toEqual([]);
    expect(await stop(false)).toMatch(/bin\/codedouble evaluate --wait`/);
    const first = await wait();
    expect(first).toMatch(/Round 1 .*FAIL: .*greeting.*Saw: "A draft\."/s);
    expect(first).not.toMatch(/37|craft|completeness|weight|approach/);
    await restart();
    expect(await stop()).toContain('--wait');
    await settled();
    expect(await stop()).toContain('Round 2');
    write({ 'note.txt': 'Welcome' });
    await stop();
    expect(await wait()).toContain('the score reached 80');
    expect(await stop()).toBeUndefined();
  });

  test("asks for another approach on a plateau, and ends at the agent's cap", async () => {
    const { evaluate, stop, wait, settled } = await story();
    await evaluate(LOOP);
    const told = [];
    while (await stop(told.length > 0)) told.push(/Change your approach/.test(await wait()));
    expect(told).toEqual([false, false, true, true, true, true, true, true]);
    expect(await settled()).toMatchObject({ rounds: { length: 9 }, loop: { ended: 'cap' } });
  });

  test('ends after 15 rounds with an agent that has no cap, and rising scores are no plateau', async () => {
    let low = 10;
    const { direct, folder, step, wait, write, settled } = await story({ grade: (data) => passesOn('Welcome', low += 4)(data) });
    const hook = (fields: object) => handleHook(direct.monitor, 'codex', { session_id: 'c', cwd: folder, turn_id: 't', model: 'm', ...fields });
    await hook({ hook_event_name: 'UserPromptSubmit', prompt: 'Write a greeting.' });
    write({ 'spec.md': 'It greets.' });
    await direct.ask('evaluatorStep', folder, { session: 'codex:c', step: { op: 'start', ...LOOP, spec: 'spec.md' } });
    const told = [];
    while (/--wait/.test(JSON.stringify(await hook({ hook_event_name: 'Stop', stop_hook_active: told.length > 0, last_assistant_message: `${low}` })) ?? '')) told.push(await wait());
    expect(told.join()).not.toContain('approach');
    expect(await settled()).toMatchObject({ rounds: { length: 15 }, loop: { ended: 'rounds' } });
    expect((await step({ op: 'stop' })).done).toContain('No evaluation');
  });

  test("ends at the user's next prompt", async () => {
    const { evaluate, stop, say, settled } = await story();
    await evaluate(LOOP);
    await say('Leave that for now.');
    expect(await stop(false)).toBeUndefined();
    expect(await settled()).toMatchObject({ rounds: [], loop: { ended: 'prompt' } });
  });

  test('that was set from the chat waits for a turn to hold, and holds no other session', async () => {
    const { stop, say, settled, direct, folder } = await story();
    await stop(false);
    expect(await say('Double: evaluate loop text note.txt')).toContain('The loop begins');
    await say('Go on.');
    expect((await (await direct.session(folder)).answer('Done.')).context).toBeUndefined();
    expect(await stop(false)).toContain('--wait');
    await say('Thanks.');
    expect((await settled()).loop.ended).toBe('prompt');
  });

  test('lets go of an agent that will not wait, and stops a round at once', async () => {
    const { evaluate, stop, step, direct, settled } = await story({ grade: () => new Promise(() => undefined) });
    await evaluate(LOOP);
    const [session] = direct.monitor.memory.sessions.all();
    // A hook whose time is spent is answered at once.
    const context: any = { session: { ...session, lastAt: 0 }, agent: { holds: { cap: Infinity } } };
    let holds = 0;
    while (await direct.monitor.faculties.evaluator.hold(context, { continued: true } as any)) holds++;
    expect([holds, await stop()]).toEqual([5, undefined]);
    await step({ op: 'stop' });
    expect(await settled()).toMatchObject({ rounds: [], doing: undefined, loop: { ended: 'unheard' } });
  });

  test('outlives a monitor that leaves in the middle of a round', async () => {
    const { evaluate, stop, direct, judge, settled, restart } = await story({ grade: () => new Promise(() => undefined) });
    await evaluate(LOOP);
    await stop(false);
    // As a leaving monitor does, before it answers the hooks that are left.
    direct.monitor.models.close();
    await settled();
    await restart();
    judge.scripts.grade = passesOn('Welcome');
    expect(await stop()).toContain('--wait');
    expect(await settled()).toMatchObject({ rounds: { length: 1 } });
  });

  test('tells nothing in shadow mode, and lets go when the judge fails', async () => {
    const { evaluate, stop, wait, direct, judge, settled } = await story();
    await evaluate(LOOP);
    await stop(false);
    writeMode(direct.monitor.home, 'shadow');
    expect(await wait()).toBe('No evaluation is waiting on you.');
    await expect(evaluate(LOOP)).rejects.toThrow('enforce mode');
    writeMode(direct.monitor.home, 'enforce');
    await stop();
    judge.scripts.grade = () => 'Hm.';
    await stop();
    expect(await wait()).toContain('could not be made');
    expect(await stop()).toBeUndefined();
    expect((await settled()).problem).toContain('did not answer with JSON');
  });
});

test('the chat names a target, but no rubric', () => {
  expect(orderIn('--loop spec "my spec.md" http://localhost:3000/a')).toEqual({ loop: true, spec: 'my spec.md', target: { kind: 'page', value: 'http://localhost:3000/a' } });
  expect(orderIn('command `node a.js --loop "x"`\nThanks')).toEqual({ target: { kind: 'command', value: 'node a.js --loop "x"' } });
  expect(() => orderIn('rubric craft=1')).toThrow('reads this chat');
  expect(() => orderIn('the login command please')).toThrow('Say "Double: evaluate"');
});

test('a spec is its list items, or else its paragraphs', () => {
  const texts = (text: string) => specIn('s.md', text).requirements.map((each) => each.text);
  expect(texts('# Shop\nAbout it.\n\n- [ ] One,\n  continued.\n2. Two\n```\n- no\n```\n3、三')).toEqual(['One, continued.', 'Two', '三']);
  expect(texts('# Shop\nOne\nline.\n\nTwo.')).toEqual(['One line.', 'Two.']);
  expect(() => texts('# Only a title')).toThrow('no requirement');
});

test.each([
  ['linux', '/usr/bin/chromium'],
  ['darwin', '/Users/u/Applications/Google Chrome.app/Contents/MacOS/Google Chrome'],
  ['win32', 'C:\\Program Files (x86)\\Microsoft\\Edge\\Application\\msedge.exe'],
])('a browser is found on %s, and never in a repository', (platform, program) => {
  const env = { PATH: '.:/app/node_modules/.bin:/usr/bin', HOME: '/Users/u', ProgramFiles: 'C:\\Program Files' };
  const planted = (file: string) => /node_modules|^\w[^:]/.test(file);
  expect(findBrowser(env, platform, (file) => file === program || planted(file))).toBe(program);
  expect(() => findBrowser(env, platform, planted)).toThrow('install Chrome, Edge or Chromium');
});
