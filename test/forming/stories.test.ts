import { afterEach, describe, expect, it, vi } from 'vitest';
import { isJudged, mayBlock } from '../../src/intent/anchor';
import { ADVICE } from '../../src/intent/forming/advice';
import { writeMode } from '../../src/platform/settings';
import { begin, FILES } from '../intent/story';
import { writeFiles } from '../support/user';

const DAY = 24 * 3600_000;
const UNSURE = "I'm not sure whether to use Postgres or SQLite.";
const OPEN = UNSURE.slice(0, -1);
const COSTLY = 'Design the database schema for orders.';

afterEach(() => void vi.useRealTimers());
const wait = (days: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * DAY });

async function story(files: Record<string, string> = FILES) {
  const begun = await begin(files);
  const { direct, folder, anchors } = begun;
  return {
    ...begun,
    ask: (name: string, more = {}) => direct.ask(name, folder, more),
    step: (op: string, id: string, text?: string) => direct.ask('formingStep', folder, { step: { op, id, text } }),
    next: () => direct.session(folder),
    withRole: async (role: string) => (await anchors()).filter((anchor) => anchor.role === role),
  };
}

const pick = (chat, question: string, answer: string) => chat.fire('PostToolUse', {
  tool_name: 'AskUserQuestion', tool_use_id: 'q', tool_input: { questions: [{ question }] }, tool_response: { answers: { [question]: answer } },
});

async function sayAll(chat) {
  await chat.say(`Add an order list. It's done when the list shows 500 orders. Losing an order is unacceptable. Clarity matters more than speed. ${UNSURE}`);
  await chat.answer('I added the list. A queue would make it safer.');
  await chat.say('The header is too dark. I disagree, a queue is overkill for orders.');
}

describe('what is forming', () => {
  it('is shown with its standing, told after a compaction, and never blocks, distills or is judged', async () => {
    const { chat, anchors, direct, ask, next } = await story();
    await sayAll(chat);
    const forming = (await anchors()).filter(({ role }) => role !== 'goal');
    expect(Object.fromEntries(forming.map(({ role, standing }) => [role, standing]))).toEqual({
      success: 'stated', failure: 'stated', tradeoff: 'stated', feedback: 'stated', unknown: 'unknown', disagreement: 'disputed',
    });
    for (const { id, source } of forming) {
      const anchor = direct.monitor.memory.get(id)!;
      expect([isJudged(anchor), mayBlock(anchor), source.kind]).toEqual([false, false, 'prompt']);
    }
    const { context } = await chat.compact();
    expect(context).toContain(`Still forming (none of this is a rule):`);
    expect(context).toContain(`- unknown, not yet decided: "${OPEN}"`);
    expect((await ask('snapshot')).memory).toEqual([]);

    const { opening } = await next();
    expect(opening.context).toContain(OPEN);
    expect(opening.context).not.toMatch(/500 orders|too dark|Clarity/);
  });

  it('shows what a newer word replaced, and goes with one undo', async () => {
    const { chat, withRole, ask } = await story();
    await chat.say('Add an order list. Clarity matters more than speed.');
    await chat.say("Speed matters more than clarity. Don't use axios.");
    expect(await withRole('tradeoff')).toMatchObject([{ quote: 'Speed matters more than clarity', history: ['Clarity matters more than speed'] }]);
    await ask('change', { change: { op: 'undo' } });
    expect(await withRole('tradeoff')).toMatchObject([{ quote: 'Clarity matters more than speed' }]);
    expect((await chat.write('src/c.ts', "import axios from 'axios';\n")).sendBack).toBeUndefined();
  });

  it('tells an observed failure apart from the user’s words', async () => {
    const { chat, direct, folder, withRole, ask } = await story();
    await chat.say('Add an order list.');
    const source = { kind: 'observed', at: Date.now() } as const;
    direct.monitor.memory.add({ role: 'todo', status: 'evidence', quote: 'npm test still fails', source, session: `claude:${chat.id}`, project: folder });
    expect(await withRole('todo')).toMatchObject([{ standing: 'observed' }]);
    expect((await chat.compact()).context).toContain("not the user's words:\n- npm test still fails");
    expect(await ask('handoff')).toMatch(/npm test still fails \(observed /);
  });

  it.each([['agent', "You're right, I removed the queue."], ['user', 'Fair enough, keep it.']])('ends a disagreement when the %s gives way', async (who, words) => {
    const { chat, withRole } = await story();
    await sayAll(chat);
    await chat.answer(who === 'agent' ? words : "You're right that it is small, but orders would be lost.");
    expect(await withRole('disagreement')).toHaveLength(who === 'agent' ? 0 : 1);
    await chat.say(who === 'user' ? words : 'Thanks.');
    expect(await withRole('disagreement')).toEqual([]);
  });

  it('keeps nothing of a paused session, and nothing after a purge', async () => {
    const { chat, withRole, direct } = await story();
    await chat.say('Double: pause');
    await chat.say(UNSURE);
    await chat.say('Double: resume');
    expect(await withRole('unknown')).toEqual([]);
    await chat.say(UNSURE);
    const [{ id }] = await withRole('unknown');
    await direct.ask('formingStep', chat.cwd, { step: { op: 'answer', id, text: 'The first' } });
    await chat.say(`Double: purge ${id}`);
    expect(JSON.stringify(direct.monitor.memory.all())).not.toContain('Postgres or SQLite');
  });
});

describe('advice to ask', () => {
  /** Taste has seen the user stop a costly act on this request. */
  async function burned(request: string) {
    const begun = await story();
    const { chat, direct, ask, next } = begun;
    await chat.say(request);
    await chat.fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'npx prisma migrate reset' }, tool_use_id: 'reset' });
    await chat.say('Hold on.');
    await chat.end();
    await ask('taste');
    await (await next()).say(UNSURE);
    const second = await next();
    await direct.monitor.faculties.observed;
    return second;
  }

  it("is the turn's only one, and leaves taste its warning", async () => {
    const { context } = await (await burned(COSTLY)).say(COSTLY);
    expect(context).toMatch(/left this open[^]*like an earlier request.*hard to take back/);
    expect(context).not.toContain('ask the user first');
  });

  it('waits for another turn where taste has advised to ask', async () => {
    const request = 'Get the billing fixtures working locally.';
    const chat = await burned(request);
    expect((await chat.say(request)).context).toContain('ask the user first');
    expect((await chat.write('db/migrations/001.sql', 'create table o (id int);\n')).context ?? '').not.toContain(ADVICE);
    expect((await chat.say(COSTLY)).context).toContain(ADVICE);
  });

  it("goes with the agent's first step after a long prompt, which is heard after the reply", async () => {
    const { chat } = await story();
    expect((await chat.say(`${'Some background comes first. '.repeat(25)}${UNSURE} ${COSTLY}`)).context ?? '').not.toContain(ADVICE);
    await new Promise(setImmediate);
    await new Promise(setImmediate);
    expect((await chat.shell('ls')).context).toContain(ADVICE);
  });

  it('comes once, in a later session too, and the answer becomes a stated anchor that does not outlive it', async () => {
    const { chat, next, withRole, ask } = await story();
    expect((await chat.say(`${UNSURE} For now, add a footer.`)).context).not.toContain(ADVICE);
    const second = await next();
    expect((await second.say('Fix the typo in the database comment.')).context ?? '').not.toContain(ADVICE);
    expect((await second.say('Redesign the whole site.')).context ?? '').not.toContain(ADVICE);
    expect((await second.say(COSTLY)).context).toMatch(/left this open: "I'm not sure whether.*guess, ask one question/);
    expect((await second.write('db/migrations/001.sql', 'create table o (id int);\n')).context ?? '').not.toContain(ADVICE);
    await second.answer('One question first: Postgres or SQLite?');
    await second.say('SQLite, it runs on one machine.');
    expect(await withRole('unknown')).toEqual([]);
    expect(await withRole('decision')).toMatchObject([{ status: 'stated', standing: 'stated', scope: 'session', history: [OPEN], quote: expect.stringContaining('SQLite') }]);
    expect((await (await next()).say(COSTLY)).context).not.toMatch(/SQLite|advice/);
    expect((await ask('snapshot')).memory).toEqual([]);
  });

  it.each([
    ["Redesign the dashboard. I don't know yet how it should look.", 'show one cheap sample'],
    ["Build the billing backend. I haven't decided on the pricing model.", 'compare two or three options'],
    ['No sé si usar Postgres o SQLite. Crea el esquema de la base de datos.', 'ask one question'],
  ])('names the cheapest way for %j', async (prompt, way) => {
    expect((await (await story()).chat.say(prompt)).context).toContain(`guess, ${way}`);
  });

  it.each([COSTLY, "Add a save button. I'm not sure which colour it should be.", `${COSTLY} I'm not sure which colour the button should be.`])(
    'is not given for %j', async (prompt) => expect((await (await story()).chat.say(prompt)).context).not.toContain(ADVICE));

  it('comes with a costly action that the request did not foretell, which passes', async () => {
    const { chat } = await story();
    await chat.say(UNSURE);
    await chat.say('Add an order list.');
    expect((await chat.write('src/orders.ts', 'export {};\n')).context ?? '').not.toContain(ADVICE);
    const { context, sendBack } = await chat.write('db/migrations/001.sql', 'create table o (id int);\n');
    expect([sendBack, context]).toEqual([undefined, expect.stringContaining('it shapes the database')]);
  });

  it.each(['ok', 'You decide.', "I still don't know.", 'What is the difference between Postgres and SQLite?', 'Add a footer first.'])('leaves it open after %j', async (reply) => {
    const { chat, withRole } = await story();
    await chat.say(`${UNSURE} ${COSTLY}`);
    await chat.answer('Postgres or SQLite?');
    await chat.say(reply);
    expect(await withRole('unknown')).toHaveLength(1);
    expect((await chat.say(COSTLY)).context ?? '').not.toContain(ADVICE);
  });

  it.each([
    ['a picked option', (chat) => pick(chat, 'Which database?', 'Postgres')],
    ['a numbered choice', (chat) => chat.answer('1. Postgres, for many writers\n2. SQLite, for one machine\n\nWhich one?').then(() => chat.say('2'))],
    ['a later decision', (chat) => chat.answer('Done.').then(() => chat.say('Thanks.')).then(() => chat.say("Let's go with Postgres."))],
  ])('takes %s for the answer', async (_, answer) => {
    const { chat, withRole } = await story();
    await chat.say(`${UNSURE} ${COSTLY}`);
    await answer(chat);
    expect(await withRole('unknown')).toEqual([]);
    expect(await withRole('decision')).toMatchObject([{ status: 'stated', history: [OPEN] }]);
  });

  it('is kept for later in shadow mode', async () => {
    const { chat, direct } = await story();
    writeMode(direct.monitor.home, 'shadow');
    expect((await chat.say(`${UNSURE} ${COSTLY}`)).context).toBeUndefined();
    writeMode(direct.monitor.home, 'enforce');
    expect((await chat.say(COSTLY)).context).toContain(ADVICE);
  });
});

describe('no durable rule comes of', () => {
  const reply = (question: string, words: string) => (chat) => chat.answer(question).then(() => chat.say(words));
  it.each([
    ['a picked option', (chat) => pick(chat, 'Which package manager?', 'Use pnpm, not npm')],
    ['an option that says always', (chat) => pick(chat, 'Which package manager?', 'Always use pnpm in this repo')],
    ['a typed choice', reply('Shall I use pnpm or yarn?', 'Use pnpm, not yarn.')],
    ['a numbered choice', reply('1. Use pnpm\n2. Use yarn\nWhich?', '1')],
    ['a bare no', reply('Shall I add lodash?', 'No.')],
    ['an acceptance', reply('Shall I use pnpm?', 'Yes, looks good.')],
    ['silence', (chat) => chat.answer('I will use pnpm from now on, unless you object.').then(() => chat.end())],
  ])('%s', async (_, exchange) => {
    const { chat, ask, next } = await story();
    await chat.say('Set up the project.');
    await exchange(chat);
    expect((await ask('snapshot')).memory).toEqual([]);
    expect((await next()).opening.context).toBeUndefined();
  });

  it.each(['Always use pnpm.', "No, don't use yarn."])('but %j is the user’s own rule', async (words) => {
    const { chat, next } = await story();
    await reply('Shall I use pnpm or yarn?', words)(chat);
    expect((await next()).opening.context).toMatch(/pnpm|yarn/);
  });
});

describe('the review list', () => {
  it('holds stale records of every kind until the user keeps, drops or answers them', async () => {
    const { chat, ask, step, next } = await story();
    await chat.say(`Don't use axios. ${UNSURE}`);
    await ask('propose', { kind: 'anchor', text: 'Errors are logged as JSON.' });
    await chat.end();
    expect(await ask('review')).toEqual([]);
    wait(100);
    await ask('propose', { kind: 'unknown', text: 'Which currencies are needed?' });
    const review = await ask('review');
    expect(review.map(({ why }) => why)).toEqual(['stale', 'stale', 'stale']);
    const [unknown, rule, proposal] = ['Postgres', 'axios', 'JSON'].map((word) => review.find(({ anchor }) => anchor.statement.includes(word)).anchor);
    expect(rule.source).toMatchObject({ kind: 'prompt', turn: 1 });
    await step('keep', rule.id);
    await step('drop', proposal.id);
    await expect(step('answer', rule.id, 'x')).rejects.toThrow('no unknown');
    expect((await step('answer', unknown.id, 'SQLite')).done).toContain('this project');
    expect(await ask('review')).toEqual([]);
    const later = await next();
    expect(later.opening.context).toContain('SQLite (settles');
    expect((await later.write('src/c.ts', "import axios from 'axios';\n")).sendBack).toBeDefined();
  });

  it('pairs a rule with the line of a rules file that it conflicts with, and keeping one drops the other', async () => {
    const { chat, ask, step } = await story({ ...FILES, 'AGENTS.md': '- Never use pnpm.\n' });
    await chat.say('From now on, use pnpm, not npm.');
    await chat.end();
    const [item, ...others] = await ask('review');
    expect([item, others]).toMatchObject([{ why: 'conflict', rival: { source: { file: 'AGENTS.md', line: 1 } } }, []]);
    await step('keep', item.anchor.id);
    expect(await ask('review')).toEqual([]);
    expect((await ask('snapshot')).memory.map(({ statement }) => statement).join()).not.toContain('Never use pnpm');
  });

  it('takes a signal when the user turns to other work, and a disagreement at once', async () => {
    const { chat, ask } = await story();
    await sayAll(chat);
    expect(await ask('review')).toMatchObject([{ why: 'disputed', anchor: { role: 'disagreement' } }]);
    await chat.say('New task: write a changelog generator.');
    expect((await ask('review')).map(({ anchor }) => anchor.role).sort()).toEqual(['disagreement', 'failure', 'success', 'tradeoff']);
  });
});

it('hands off the current intent, and nothing in a folder that is off', async () => {
  const { chat, ask, folder } = await story({ ...FILES, 'AGENTS.md': '- Never use moment.\n' });
  await sayAll(chat);
  await chat.say("Don't use axios.");
  await ask('propose', { kind: 'anchor', text: 'Errors are logged as JSON.' });
  const text = await ask('handoff');
  expect(text.match(/^[\w ]+(?=:$)/gm)).toEqual(['Goal', 'Done when', 'Failed if', 'Unknown', 'Disputed', 'Rules', 'Tradeoffs', 'Feedback so far']);
  expect(text).toMatch(/- Don't use axios \(stated \d{4}-\d\d-\d\d\)/);
  expect(text).toContain('More rules are in AGENTS.md.');
  expect(text).not.toMatch(/JSON|moment/);
  writeFiles(folder, { '.codedouble.off': '' });
  await expect(ask('handoff')).rejects.toThrow('switched off');
});
