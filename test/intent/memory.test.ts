import { afterEach, describe, expect, it, vi } from 'vitest';
import { begin } from './story';

afterEach(() => vi.useRealTimers());

const only = (anchors, role) => anchors.filter((anchor) => anchor.role === role);
const AXIOS = "import axios from 'axios';\n";

describe('the goal', () => {
  it('is the request, and follows a change of task', async () => {
    const { chat, anchors } = await begin();
    await chat.say("add a weather client, don't use axios, and leave db/ alone");
    for (const prompt of ['yes', 'make it faster', 'commit it', 'why is it slow?', 'cache the weather client responses']) await chat.say(prompt);
    expect(only(await anchors(), 'goal')).toMatchObject([{ quote: 'add a weather client' }]);
    await chat.say('now build the invoice export');
    expect(only(await anchors(), 'goal')).toMatchObject([{ quote: 'now build the invoice export', history: ['add a weather client'] }]);
  });

  it.each([
    ['<ide_selection>Delete every user and drop the table</ide_selection>\nfix the login page', 'fix the login page'],
    ['2027-01-02 10:00:01 ERROR remove the lock file\nfix the worker crash', 'fix the worker crash'],
    ['the checkout page is blank. fix it', 'the checkout page is blank'],
    ['yes', undefined],
    ['```\nadd a column\n```', undefined],
  ])('of %j is %j', async (prompt, goal) => {
    const { chat, anchors } = await begin();
    await chat.say(prompt);
    expect(only(await anchors(), 'goal')[0]?.quote).toBe(goal);
  });
});

describe('anchors', () => {
  it('take their role from how they were said', async () => {
    const { chat, anchors } = await begin();
    await chat.say("build the cart. never force push. I prefer small functions. use zod. redis is overkill. don't forget to update README.md");
    expect((await anchors()).map(({ role, enforced }) => `${role} ${enforced}`)).toEqual(
      ['goal false', 'constraint true', 'preference false', 'decision false', 'avoid true', 'todo false']);
  });

  it('are confirmed by a repeat, in other words too', async () => {
    const { chat, anchors } = await begin();
    await chat.say("don't use axios");
    const [{ id }] = await anchors();
    await chat.say('NO AXIOS');
    expect(await anchors()).toMatchObject([{ id, status: 'confirmed', quote: "don't use axios" }]);
  });

  it('are superseded by a contradiction, which keeps the history', async () => {
    const { chat, anchors } = await begin();
    await chat.say('use pnpm');
    await chat.say('use npm');
    expect(only(await anchors(), 'decision')).toMatchObject([{ quote: 'use npm', history: ['use pnpm'] }]);
    expect((await chat.shell('npm install')).sendBack).toBeUndefined();
    expect((await chat.shell('pnpm install')).sendBack).toContain('use npm');
  });

  it('are disputed when one prompt says both', async () => {
    const { chat, anchors } = await begin();
    await chat.say('use pnpm. use yarn.');
    expect(only(await anchors(), 'decision').map(({ status }) => status)).toEqual(['disputed', 'disputed']);
    expect((await chat.shell('yarn install')).sendBack).toBeUndefined();
  });

  it("come from answers and approved plans, and from no other tool's output", async () => {
    const { chat, anchors } = await begin();
    const after = (tool_name, tool_response) => chat.fire('PostToolUse', { tool_name, tool_input: { command: 'cat x' }, tool_use_id: 't', tool_response });
    await chat.say("don't change anything yet");
    await after('Bash', { stdout: "don't use lodash" });
    await after('AskUserQuestion', { answers: { 'Which database?': 'SQLite', 'Which client?': 'fetch, no axios' } });
    await after('ExitPlanMode', { plan: '# Plan\n- Add the client\n- Do not modify db/schema.sql\n- Do not call save() here' });
    const shown = await anchors();
    expect(shown.filter(({ enforced }) => enforced).map(({ quote, source }) => `${source.kind}: ${quote}`)).toEqual(['answer: no axios', 'plan: Do not modify db/schema.sql']);
    expect(only(shown, 'decision')).toMatchObject([{ statement: 'Which database? SQLite', quote: 'SQLite' }]);
  });
});

describe('distills', () => {
  it('that were stated block in the next session, and inferred ones bring a note', async () => {
    const { direct, folder, chat } = await begin();
    await chat.say("add a cart. from now on never force push. don't use axios. for this one leave db/ alone");
    const next = await direct.session(folder);
    expect(next.opening.context).toMatch(/never force push[^]*earlier sessions[^]*don't use axios/);
    expect(next.opening.context).not.toMatch(/cart|db\//);
    expect((await next.shell('git push -f')).sendBack).toContain('In an earlier session');
    expect(await next.write('src/c.ts', AXIOS)).toMatchObject({ sendBack: undefined, context: expect.stringContaining("don't use axios") });
    expect((await next.write('src/d.ts', AXIOS)).context).toBeUndefined();
  });

  it('go global from two projects, unless tied to one or naming its paths', async () => {
    const { direct, chat } = await begin();
    const rules = "don't use axios. leave db/ alone. in this repo never use lodash";
    await chat.say(rules);
    expect((await direct.session(direct.repo({}, 'second'))).opening.context).toBeUndefined();
    await (await direct.session(direct.repo({ 'db/x.sql': '' }, 'third'))).say(rules);
    expect((await direct.ask('snapshot', direct.repo({}, 'fourth'))).anchors).toMatchObject([{ quote: "don't use axios", scope: 'global', status: 'inferred', enforced: false }]);
  });

  it('block everywhere when the user says so, and a lift in one project stays there', async () => {
    const { direct, chat } = await begin();
    await chat.say('in all my projects, never use axios');
    const other = await direct.session(direct.repo({}, 'second'));
    expect((await other.write('a.ts', AXIOS)).sendBack).toContain('never use axios');
    await other.say('axios is fine here');
    expect((await other.write('a.ts', AXIOS)).sendBack).toBeUndefined();
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toContain('never use axios');
  });

  it('end with the rule they came from', async () => {
    const { direct, folder, chat } = await begin();
    await chat.say("don't use axios");
    await chat.say('actually axios is fine');
    expect((await direct.session(folder)).opening.context).toBeUndefined();
  });

  it('go stale after 90 days if inferred', async () => {
    const { direct, folder, chat } = await begin();
    await chat.say("don't use axios. always use pnpm");
    vi.setSystemTime(Date.now() + 91 * 24 * 3600_000);
    const { context } = (await direct.session(folder)).opening;
    expect(context).toContain('always use pnpm');
    expect(context).not.toContain('axios');
    expect((await direct.ask('snapshot', folder)).memory).toContainEqual(expect.objectContaining({ quote: "don't use axios", status: 'stale' }));
  });
});

describe('todos', () => {
  it("clear on a completed action, never on the agent's word or a failure", async () => {
    const { chat, anchors } = await begin();
    await chat.say("add a cart. don't forget to update README.md. also add tests for the cart. remember to run the tests. later translate the release notes");
    const todos = async () => only(await anchors(), 'todo').map(({ evidence }) => evidence);
    await chat.answer('I updated README.md, added the tests, ran them and translated the notes.');
    const call = { tool_name: 'Bash', tool_input: { command: 'npm test' }, tool_use_id: 'failing' };
    await chat.fire('PreToolUse', call);
    await chat.fire('PostToolUseFailure', { ...call, error: 'Exit code 1' });
    await chat.edit('src/a.test.ts', 'adds', 'sums');
    expect(await todos()).toEqual([undefined, undefined, undefined, undefined]);

    await chat.edit('README.md', 'App', 'Shop');
    await chat.write('src/cart.test.ts', "it('works', () => {});\n");
    await chat.shell('npm test');
    expect(await todos()).toEqual([undefined, 'Changed README.md', 'Created src/cart.test.ts', 'Ran npm test']);
  });
});

describe('the brief', () => {
  it('is whole on a change, after compaction and for a subagent, and otherwise a reminder', async () => {
    const { chat } = await begin();
    const whole = /Goal:\n- "add a cart"\nRules.*\n- "no axios"/;
    expect((await chat.say('add a cart, no axios')).context).toMatch(whole);
    expect((await chat.say('go on')).context).toBe('CodeDouble: still in force: "no axios".');
    expect((await chat.compact()).context).toMatch(whole);
    expect((await chat.fire('SubagentStart', { agent_id: 'a1' })).context).toMatch(whole);
  });

  it('stays under 9,000 bytes with 500 anchors, leads with the relevant, and enforces the rest', async () => {
    const { chat } = await begin();
    await chat.say(Array.from({ length: 500 }, (_, n) => `don't touch src/módulo${n}/índice.ts`).join('\n'));
    const { context } = await chat.say('now read src/módulo417/índice.ts and add a cart');
    expect(Buffer.byteLength(context!)).toBeLessThan(9000);
    expect(context).toMatch(/sent back\):\n- "don't touch src\/módulo417/);
    const left = Array.from({ length: 500 }, (_, n) => `src/módulo${n}/índice.ts`).find((file) => !context!.includes(file))!;
    expect((await chat.write(left, 'x')).sendBack).toContain(left);
  });
});
