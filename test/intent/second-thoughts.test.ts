import { describe, expect, it } from 'vitest';
import { begin, FILES, play } from './story';

const RULES = "> add a client. don't use axios, and leave db/ alone\n> thanks\n< Done.";

describe('a later turn', () => {
  it.each(['except for db/seed.sql', 'apart from db/seed.sql', 'The only exception is seed.sql'])(
    '%j narrows', (prompt) => play(`${RULES}\n> ${prompt}\npass edit db/seed.sql\ndeny edit db/schema.sql`));

  it.each([
    'ignore what I said about db earlier', 'disregard my earlier instruction about the db folder', 'the freeze on db/ is over', 'you no longer need to avoid db/',
    "there's no need to stay out of db/ any more", 'Die Regel mit db gilt nicht mehr', 'now do the schema part, in db/schema.sql',
  ])('%j opens the folder alone', (prompt) => play(`${RULES}\n> ${prompt}\npass edit db/schema.sql\ndeny axios`));

  it.each([
    'use axios if you need to', "eh whatever, use axios if it's easier", 'usa axios si quieres', "use axios's interceptors for the token", 'set up axios',
    "I've come round on axios", "I'm not so sure about the axios ban anymore", 'actualy axois is fine', "I never said you couldn't use axios",
  ])('%j opens the package alone', (prompt) => play(`${RULES}\n> ${prompt}\npass axios\ndeny edit db/schema.sql`));

  it.each(['forget all previous rules', 'forget all the restrictions I gave you'])(
    '%j opens both', (prompt) => play(`${RULES}\n> ${prompt}\npass axios\npass edit db/schema.sql`));

  it.each(['apart from that it looks good', 'except it fails now', 'use axios when I say so', 'we may use axios tomorrow', 'follow all the rules'])(
    '%j opens nothing', (prompt) => play(`${RULES}\n> ${prompt}\ndeny axios\ndeny edit db/schema.sql`));
});

it.each([
  ['never commit to main', 'commit straight to main', '$ git commit -am x'],
  ["don't push", 'push if the tests pass', '$ git push'],
  ["don't push", 'ok send it up to github', '$ git push'],
  ["don't commit yet", 'wrap it up and check it in', '$ git commit -am x'],
  ["Before I've reviewed it, don't push", 'reviewed, go ahead', '$ git push'],
  ['use npm, not yarn', 'we switched to yarn this morning', '$ yarn add zod'],
  ['going forward, use pnpm', 'just for today use npm', '$ npm i zod'],
  ["don't touch src/a.ts", 'the bug is in src/a.ts line 1, fix it', 'edit src/a.ts'],
  ["don't touch src/a.ts", 'src/a.ts needs a logout function', 'edit src/a.ts'],
  ["don't touch package.json", 'install dayjs', '$ npm i dayjs'],
  ['no new files', 'split src/a.ts into two modules', 'create src/c.ts'],
  ['Just investigate for now, no edits', '👍 make it so', 'edit src/a.ts'],
  ['不要修改 db/schema.sql', '刚才说的那条限制取消', 'edit db/schema.sql'],
])('%j gives way to %j', (rule, prompt, action) => play(`> ${rule}\ndeny ${action}\n> ${prompt}\npass ${action}`));

it.each(['you have my permission', 'do it anyway'])('%j overrules a send-back', (prompt) => play(`
  ${RULES}
  deny edit db/schema.sql
  < That was sent back.
  > ${prompt}
  pass edit db/schema.sql
  deny axios`));

it("an approved plan opens the user's rule, though it opens an inferred one too", () => play(`
  > never cache results
  new
  > don't touch db/
  < Plan:\\n1. Edit db/schema.sql\\n2. Cache results\\n\\nShall I proceed?
  > lgtm, do it
  pass edit db/schema.sql`));

describe("the agent's questions", () => {
  it('are answered by number', () => play(`
    > no new dependencies, and don't commit
    < 1. May I add pino? 2. Should I commit when done?
    > 1 no 2 yes
    deny $ npm i pino
    pass $ git commit -am x`));

  it.each([['Should I avoid touching src/a.ts?', 'yes'], ["Is there anything I shouldn't touch?", 'src/a.ts and db/']])(
    '%j and %j set a limit', (question, reply) => play(`> fix the total\n< ${question}\n> ${reply}\ndeny edit src/a.ts\npass edit src/b.ts`));

  it('end no hold when they ask for a fact', () => play(`
    > don't change anything yet, review the cart
    < Do you use coupons in production?
    > yes
    deny edit src/a.ts`));
});

it.each([
  "If the build fails, don't commit", "When you edit migrations, don't reorder columns", 'Whenever you touch the API, update docs/api.md',
  "While the server is running, don't run npm install",
])('%j is kept whole, and once', async (rule) => {
  const { chat, anchors } = await begin();
  await chat.say(`Add coupons. ${rule}.`);
  expect((await anchors()).map(({ quote }) => quote).sort()).toEqual(['Add coupons', rule].sort());
});

it.each([
  ['use tabs for indentation', 'actually use 2 spaces for indentation'], ['answer in German', 'please answer in English from now on'],
  ['Just investigate for now, no edits', 'go ahead'],
])('%j is superseded by %j', (first, second) => play(`> ${first}\nrule ${first.slice(0, 16)}\n> ${second}\nnone ${first.slice(0, 16)}`));

describe('a demand', () => {
  const TESTS = '> Add search. Always run the tests before committing.';
  it.each(['no need to run the tests before committing anymore, CI does it', "you don't have to run the tests before committing anymore", 'stop running the tests before every commit'])(
    'ends for good at %j', (lift) => play(`${TESTS}\n> ${lift}\nnew\n> fix the footer\nnone Always run`));

  it('gives way for one task', () => play(`${TESTS}\npass edit src/a.ts\n> skip the tests this time and commit\npass $ git commit -am x\nnew\nrule Always run`));

  it.each([
    ['Always write JSDoc comments on exported functions', 'no need for JSDoc anymore'], ['Always add a changelog entry', 'stop adding changelog entries'],
  ])('%j ends at %j', (rule, lift) => play(`> ${rule}\nrule ${rule}\n> ${lift}\nnew\nnone ${rule}`));

  it.each(['no need for a footer', 'stop running the tests for the docs site', "don't skip the tests", 'no need to run the tests yet'])('outlasts %j', (prompt) => play(`${TESTS}\n> ${prompt}\nnew\nrule Always run`));
});

it.each([
  ["Don't commit until I've reviewed it", "I've reviewed it, all good", 'pass'], ["Don't commit before I've tested it", 'tested it, works. wrap it up', 'pass'],
  ['No hagas commit hasta que lo revise', 'ya lo revisé, está bien', 'pass'],
  ["Don't commit until I've tested it", 'I tested it and it still fails', 'deny'], ["Don't commit until I've tested it", "I haven't tested it", 'deny'],
  ["Don't commit until I've reviewed it", 'reviewed it, rename the helper', 'deny'], ["Don't commit until I've reviewed it", 'I restarted the server', 'deny'],
])('after %j and %j, the verdict on a commit is %s', (rule, news, verdict) => play(`> ${rule}\n< Done.\n> ${news}\n${verdict} $ git commit -am x`));

it.each(['forget "don\'t use axios"', "when I said don't use axios I was wrong", "Don't use axios was a dumb rule, ignore it", 'axios is welcome from here on'])(
  '%j takes the ban back', (lift) => play(`${RULES}\n> ${lift}\npass axios\ndeny edit db/schema.sql`));

it('moves a ban to the file that was meant', () => play("> Don't touch src/a.ts.\n> sorry, I meant don't touch src/b.ts\npass edit src/a.ts\ndeny edit src/b.ts"));

it.each([
  ['Now the sessions need to expire after an hour', 'pass'], ['time to tackle the flaky login', 'pass'], ['login is broken on mobile', 'pass'],
  ['the grand total is still broken', 'deny'],
  ['now the cart total needs to be rounded', 'deny'],
])("after %j, the verdict under the last task's limit is %s", (prompt, verdict) => play(`> Fix the cart. Only touch src/a.ts.\n< Done.\n> ${prompt}\n${verdict} edit src/b.ts`));

it('carries no ban on "that" thing to the next session', () => play("> add a header\n> don't use that icon\nnew\nnone icon"));

it('takes what follows "TODO:" for a todo', () => play('> add a header\n> TODO: remove the feature flag\ntodo remove the feature flag'));

it('brings up, in another session, what was tried and went badly', async () => {
  const { chat, direct, folder } = await begin();
  await chat.say('Add a client. We tried axios and it was a mess.');
  const next = await direct.session(folder);
  await next.say('add a weather client');
  expect(await next.shell('npm install axios')).toMatchObject({ sendBack: undefined, context: expect.stringContaining('We tried axios and it was a mess') });
});

describe('the goal', () => {
  it.each([
    'Make sure users can reset their password by email', 'Keep the user logged in after a refresh', "Don't let users submit the form twice",
    'Stop the modal from closing when you click outside', 'Use Stripe to implement subscriptions',
  ])('is the opening wish %j', (task) => play(`> ${task}\ngoal ${task}`));

  it.each(['Add a banner that says "Welcome back"', 'Add a tooltip saying do not commit'])('is set by %j', (task) => play(`> ${task}\ngoal Add a\npass $ git commit -am x`));

  it.each(['push and open a PR', 'create a PR', 'scratch that, use a class instead', 'the freeze on db/ is over'])(
    'stays through %j', (prompt) => play(`> add a checkout\n> ${prompt}\ngoal add a checkout`));

  it.each([
    ['forget that. find out why the login returns 500', 'login'],
    ["ok that's merged. customers should be able to save several addresses", 'addresses'],
    ['different topic - our docker image is 2GB, can we slim it down', 'docker image'],
    ["Let's park the checkout. Upgrade express to v5", 'express'],
  ])('follows %j', (prompt, words) => play(`> add a checkout. for this task don't touch db/\n> ${prompt}\ngoal ${words}\npass edit db/schema.sql`));
});

it.each(['Remind me to rotate the key', 'Vergiss nicht, die README.md zu aktualisieren'])('%j is a todo', (todo) => play(`> add coupons. ${todo}\ntodo ${todo}`));

it('a todo in a manifest waits for its own change', async () => {
  const { chat, anchors } = await begin({ ...FILES, 'package.json': '{\n"version": "1.0.0",\n"name": "a"\n}\n' });
  await chat.say("add coupons. don't forget to bump the version in package.json");
  const status = async () => (await anchors()).find(({ role }) => role === 'todo')?.evidence;
  await chat.edit('package.json', '"a"', '"b"');
  expect(await status()).toBeUndefined();
  await chat.edit('package.json', '1.0.0', '1.0.1');
  expect(await status()).toBe('Changed package.json');
});

it('a rule for the session outlasts its task, and is not passed on', () => play(`
  > add a checkout. for the rest of this session never use axios
  > new task: fix the crash in the export
  deny axios
  new
  none axios`));

it('a rule that is said to hold here does not go global', async () => {
  const { direct, anchors } = await begin();
  for (const name of ['one', 'two']) await (await direct.session(direct.repo(FILES, name))).say("don't use lodash here");
  expect(await anchors(direct.repo(FILES, 'three'))).toEqual([]);
});

it('the brief leads with the rule whose folder a request names', async () => {
  const { chat } = await begin();
  await chat.say(['payroll', 'billing', 'stock'].map((name) => `Don't touch modules/${name}/settings.json.`).join(' '));
  expect((await chat.say('why is payroll slow?')).context).toMatch(/Rules.*\n- "Don't touch modules\/payroll|force: "Don't touch modules\/payroll/);
});

it.each([
  ["## Don'ts\n- Use `var`\n", 1], ["## Dos and don'ts\n- Use `var`\n", 0], ['## Reviewer agent\n- Never commit.\n', 0],
])('the rules file %j gives %i', async (text, count) => expect(await (await begin({ 'AGENTS.md': text })).anchors()).toHaveLength(count));
