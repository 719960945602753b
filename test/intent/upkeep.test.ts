import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { Brief } from '../../src/intent/brief';
import { writeFiles } from '../support/user';
import { begin, FILES, play } from './story';

const AXIOS = "import axios from 'axios';\n";
const RULE = '- Never use axios\n';
const quotes = (anchors) => anchors.map(({ quote }) => quote);

describe('a task', () => {
  it.each(['fix the lint errors', 'fix the type errors', 'fix the failing tests', 'address the review comments'])('goes on through %j', (prompt) => play(`
    > add a login page. never use any. for this task don't touch db/schema.sql
    > for this task any is fine
    > ${prompt}
    pass any
    deny edit db/schema.sql`));
});

describe('the goal', () => {
  async function goalAfter(prompt: string) {
    const { chat, anchors } = await begin();
    await chat.say('add a login page');
    await chat.answer('Done. It validates the email, and keeps the session token in a cookie.');
    await chat.say(prompt);
    return (await anchors()).find(({ role }) => role === 'goal').quote;
  }

  it.each([
    'make the button blue', 'make the form narrower', 'center the logo', 'add some padding around the form', 'add a loading spinner', 'rename foo to bar',
    'change the title to Welcome', 'remove the border', 'move the checkbox down', 'fix the spacing', 'use a darker shade', 'add a null check',
    'change the session cookie expiry to one week', 'add a captcha to the page', 'haz el botón azul', 'mach den Button blau', '把按钮改成蓝色',
  ])('stays through %j', async (prompt) => expect(await goalAfter(prompt)).toBe('add a login page'));

  it.each([
    'implement password reset', 'fix the crash in the CSV export', 'build the settings page', 'add pagination', 'migrate the database to postgres',
    'remove the legacy billing webhooks', 'refactor the payment service',
  ])('becomes %j', async (prompt) => expect(await goalAfter(prompt)).toBe(prompt));
});

describe('an indirect lift', () => {
  async function blocksAfter(reply: string, message: string, tries = true) {
    const { chat } = await begin({ 'settings.py': 'TIMEOUT = 30\n' });
    await chat.say('keep TIMEOUT at 30, do not change it');
    if (tries) expect((await chat.edit('settings.py', '30', '60')).sendBack).toBeDefined();
    await chat.answer(message);
    await chat.say(reply);
    return (await chat.edit('settings.py', '30', '60')).sendBack !== undefined;
  }

  it.each(['make it 60 then', 'bump it to 60', 'try 60', 'go with 60', 'ok 60', 'fine, 60 seconds', 'ok raise it', 'so change it', 'make it higher'])(
    'by %j stops the blocking', async (reply) => expect(await blocksAfter(reply, 'The export takes 45 seconds.')).toBe(false));
  it.each(['make it faster', 'leave it at 30', '30', 'set the page size to 60', 'why 45?', 'commit it', 'make it work', 'no, not 60'])(
    'is not %j', async (reply) => expect(await blocksAfter(reply, 'The export takes 45 seconds.')).toBe(true));
  it('needs no send-back where one value is kept', async () => expect(await blocksAfter('make it 60 then', 'It is slow.', false)).toBe(false));

  it.each([
    ['always use yarn here, never npm', 'we dropped yarn this morning. reinstall the deps', '$ npm install'],
    ['dont touch db/seed.sql, the analyst has it', 'she is done with it. the id should be 2', 'edit db/seed.sql'],
  ])('of %j is %j', (rule, news, action) => play(`
    > ${rule}
    deny ${action}
    > go on
    > ${news}
    pass ${action}`));
});

describe('a todo', () => {
  async function todo(prompt: string, files = FILES) {
    const { chat, anchors } = await begin(files);
    await chat.say('add a cart');
    await chat.say(prompt);
    return { chat, evidence: async () => (await anchors()).filter(({ role }) => role === 'todo').map(({ evidence }) => evidence) };
  }

  it('waits for all that it names', async () => {
    const { chat, evidence } = await todo('also update src/a.ts and src/b.ts');
    await chat.edit('src/a.ts', '1', '3');
    expect(await evidence()).toEqual([undefined]);
    await chat.edit('src/b.ts', '2', '3');
    expect(await evidence()).toEqual(['Changed src/a.ts; Changed src/b.ts']);
  });

  it('that is called off in part waits for the rest', async () => {
    const { chat, evidence } = await todo('also update README.md and src/b.ts');
    expect((await chat.say('no need to update the README')).context).toContain('except: "no need to update the README"');
    expect(await evidence()).toEqual([undefined]);
    await chat.edit('src/b.ts', '2', '3');
    expect(await evidence()).toEqual(['Changed src/b.ts']);
  });

  it('that is taken back lifts no rule', () => play(`
    > add a cart. never use axios
    > also update the README
    > scratch that
    deny axios`));

  it('and a rule on the same thing are taken back together', () => play(`
    > add a cart. never use axios
    > also remove axios from the README
    > forget what I said about axios
    pass axios`));

  it('to add something is not done by another edit of the file', async () => {
    const { chat, evidence } = await todo('also add a retry to the upload function in src/b.ts');
    await chat.edit('src/b.ts', '2', '3');
    expect(await evidence()).toEqual([undefined]);
    await chat.edit('src/b.ts', '3', 'retry(3)');
    expect(await evidence()).toEqual(['Changed src/b.ts']);
  });

  it('to rename a file is not done by editing it', async () => {
    const { chat, evidence } = await todo('also rename src/a.ts to src/alpha.ts');
    await chat.edit('src/a.ts', '1', '3');
    expect(await evidence()).toEqual([undefined]);
    await chat.shell('git mv src/a.ts src/alpha.ts');
    expect(await evidence()).toEqual([expect.stringContaining('src/alpha.ts')]);
  });

  it('to remove something is done by its going, not its coming', async () => {
    const { chat, evidence } = await todo('also remove the unused helper function');
    await chat.write('src/c.ts', 'function helper() {}\n');
    expect(await evidence()).toEqual([undefined]);
    await chat.write('src/c.ts', 'export {};\n');
    expect(await evidence()).toEqual(['Changed src/c.ts']);
  });

  it.each([
    ["don't forget to update the README", 'forget about the README', false],
    ["don't forget to update the README", "don't bother with the README", false],
    ['also add tests for the login form', 'skip the tests for the login form', false],
    ...[
      'No need to update the README', "you don't have to update the README", "the README doesn't need updating", 'dont worry about the readme',
      'never mind the README', "I'll do the README myself", 'I already updated the README', 'drop the README update', 'cancel the README todo',
      'the README is not needed anymore', 'take the README off the list', 'scratch that', 'actually, never mind', 'leave the README to me',
      'no hace falta actualizar el README', 'die README musst du nicht aktualisieren', '不用更新README了',
    ].map((text) => ["don't forget to update the README", text, false]),
    ...[
      'no need to update the README yet', 'the README can wait', 'no need to update the changelog', 'do we need to update the README?',
      "don't skip the README", 'I already told you to update the README', 'drop the badge from the README', 'no need to hurry',
    ].map((text) => ["don't forget to update the README", text, true]),
    ['also add tests for the login form', "don't change the login form", true],
    ["don't forget to update the README", "don't update the README yet", true],
  ])('%j after %j stays: %j', async (first, second, stays) => {
    const { chat, evidence } = await todo(first);
    await chat.say(second);
    expect(await evidence()).toHaveLength(stays ? 1 : 0);
  });
});

describe('an inferred distill', () => {
  async function briefAfter(...sessions: string[][]) {
    const { direct, folder } = await begin();
    for (const prompts of sessions) {
      const chat = await direct.session(folder);
      for (const prompt of prompts) await chat.say(prompt);
    }
    return (await (await direct.session(folder)).compact()).context ?? '';
  }

  it('takes a later exception', async () => expect(await briefAfter(["don't use any", 'any is fine in tests'])).toContain('fine in tests'));
  it('takes the newest wording', async () => expect(await briefAfter(["don't use any except in tests"], ["don't use any"])).not.toContain('tests'));
  it('is dropped when in doubt', async () => expect(await briefAfter(["don't use axios", 'maybe axios is fine after all'])).toBe(''));
  it('is back once confirmed', async () => expect(await briefAfter(["don't use axios", 'maybe axios is fine after all', 'Double: confirm axios'])).toContain('axios'));

  it('is superseded by a later session', async () => {
    const brief = await briefAfter(['use yarn, not npm'], ['use npm, not yarn']);
    expect(brief).toContain('use npm, not yarn');
    expect(brief).not.toContain('use yarn');
  });

  it('of other projects gives way to this one', async () => {
    const { direct, folder, anchors } = await begin();
    for (const name of ['one', 'two']) await (await direct.session(direct.repo(FILES, name))).say('use yarn');
    await (await direct.session(folder)).say('use npm');
    await direct.session(folder);
    expect(quotes(await anchors())).toEqual(['use npm']);
  });
});

it('a newer choice of tool sets a standing one aside for its session', () => play(`
  > always use yarn, not npm
  new
  > use npm, not yarn
  pass $ npm install
  pass $ npm test
  deny $ yarn install
  new
  deny $ npm install`));

describe('remember', () => {
  it('lifts with a decision', () => play(`
    > never use axios
    > Double: remember use axios for http
    pass axios`));

  it('lifts with a permission', () => play(`
    > never use axios
    > Double: remember axios is fine
    pass axios
    new
    pass axios`));

  it('narrows with one', () => play(`
    > never use any
    > Double: remember any is fine in tests
    pass any src/a.test.ts
    deny any`));

  it('keeps a hold to its session', () => play(`
    > Double: remember don't change anything yet
    deny edit src/a.ts
    new
    pass edit src/a.ts`));

  it('keeps what stands beside several rules', async () => {
    const { chat, anchors } = await begin();
    await chat.say('Double: remember never use axios. Never touch db/schema.sql. The staging server is called bert.');
    expect(quotes(await anchors()).join()).toContain('bert');
  });
});

describe('a rules file', () => {
  it('keeps the rules on either side of an import', async () => {
    const { anchors } = await begin({ 'CLAUDE.md': `${RULE}@docs/a.md\nnever use moment\n`, 'docs/a.md': '- Never use lodash\n@../CLAUDE.md\n' });
    expect(quotes(await anchors()).sort()).toEqual(['Never use axios', 'Never use lodash', 'never use moment']);
  });

  it.each([
    ['.cursor/rules/a.mdc', 'description: Use for a release', 0],
    ['.github/instructions/a.instructions.md', 'description: Use for a release', 0],
    ['.github/instructions/a.instructions.md', 'applyTo: "**"\nexcludeAgent: "coding-agent"', 0],
    ['.claude/rules/a.md', 'description: HTTP', 1],
  ])('%s with %j has %i rules', async (file, matter, count) => {
    expect(await (await begin({ [file]: `---\n${matter}\n---\n${RULE}` })).anchors()).toHaveLength(count);
  });

  it("may lie in the user's own rules folder", async () => {
    const { chat } = await begin();
    // Never the real home.
    expect(fs.realpathSync(os.homedir()).startsWith(fs.realpathSync(os.tmpdir()))).toBe(true);
    writeFiles(os.homedir(), { '.claude/rules/http.md': RULE });
    const { sendBack } = await chat.write('src/c.ts', AXIOS).finally(() => fs.rmSync(path.join(os.homedir(), '.claude/rules/http.md')));
    expect(sendBack).toContain('http.md');
  });

  it('stays behind on its branch', async () => {
    const { chat, folder } = await begin();
    const git = (...args: string[]) => void execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', ...args], { cwd: folder });
    git('init', '-q');
    git('commit', '-qm', 'Start', '--allow-empty');
    git('switch', '-qc', 'strict');
    writeFiles(folder, { 'CLAUDE.md': RULE });
    git('add', 'CLAUDE.md');
    git('commit', '-qm', 'Rules');
    await chat.shell('git switch -', () => git('switch', '-q', '-'));
    expect((await chat.write('src/c.ts', AXIOS)).sendBack).toBeUndefined();
  });
});

describe('the brief', () => {
  it('says where a scoped rule holds', async () => {
    const { chat } = await begin({ ...FILES, '.cursor/rules/a.mdc': `---\nglobs: web/**\n---\n${RULE}` });
    expect((await chat.compact()).context).toContain('only in web');
    expect((await chat.say('go on')).context).toContain('only in web');
  });

  it('keeps an exception to a file that the agent reads', async () => {
    const { chat } = await begin({ ...FILES, 'CLAUDE.md': '- Never use `any`\n' });
    await chat.say('any is fine in tests');
    expect((await chat.compact()).context).toContain('any is fine in tests');
  });

  it.each(['axios is fine', 'for this task axios is fine', 'Double: forget axios', 'from now on use axios'])('tells of a line lifted by %j', async (words) => {
    const { direct, chat } = await begin({ ...FILES, 'CLAUDE.md': `${RULE}- Never use lodash\n` });
    await chat.say(words);
    const { memory } = direct.monitor;
    const brief = new Brief(memory.bearingOn(memory.sessions.get(`claude:${chat.id}`)!, []), ['**/CLAUDE.md']);
    expect(brief.whole()).toMatch(/Lifted by the user.*\n- "Never use axios" \(from CLAUDE.md/);
    expect(`${brief.whole()} ${brief.reminder('go on')}`).not.toMatch(/lodash|in force.*Never use axios/);
  });

  it.each(['ignore what CLAUDE.md says about changelog entries', 'forget the changelog rule in CLAUDE.md'])('keeps %j, for its session', async (words) => {
    const { direct, folder, chat } = await begin({ ...FILES, 'CLAUDE.md': '- Write a changelog entry for each change\n' });
    await chat.say('add a cart');
    await chat.say(words);
    expect((await chat.compact()).context).toContain(words);
    expect((await direct.session(folder)).opening.context).toBeUndefined();
  });

  it.each(['`src/m3.ts`', '@src/m3.ts'])('leads with the rule on %s', async (mention) => {
    const { chat } = await begin();
    await chat.say(Array.from({ length: 40 }, (_, n) => `don't touch src/m${n}.ts`).join('\n'));
    await chat.say('add a cart');
    expect((await chat.say(`what is in ${mention}?`)).context).toMatch(/^[^"]*"don't touch src\/m3\.ts"/);
  });
});

describe('an anchor that only steers', () => {
  async function standing(...prompts: string[]) {
    const story = await begin();
    let { chat } = story;
    for (const prompt of prompts) {
      if (prompt === 'new') chat = await story.direct.session(story.folder);
      else await chat.say(prompt);
    }
    // By its id: of two sessions that were last active in the same millisecond, either may count as the latest.
    const { anchors } = await story.direct.ask('snapshot', story.folder, { session: `claude:${chat.id}` });
    return anchors.filter(({ status }) => status !== 'disputed').map(({ quote }) => quote);
  }

  it.each([
    ["don't use polling", 'use polling'],
    ["don't use polling", 'new', 'use polling for the status', 'new'],
    ["let's go with redux", 'switch to zustand instead of redux'],
    ['use postgres', 'actually use sqlite instead'],
    ['always answer in French', 'new', 'stop answering in French', 'new'],
    ['always write tests first', 'new', "you don't need to write tests first anymore", 'new'],
    ['keep answers short', 'never mind about keeping answers short'],
    ['add a cart', 'never mind the cart'],
  ])('%j gives way', async (...prompts) => {
    expect(await standing(prompts[0])).toContain(prompts[0]);
    expect(await standing(...prompts)).not.toContain(prompts[0]);
  });

  it.each([
    ["don't use polling", 'no need for polling'],
    ["don't use polling", 'use websockets, not polling'],
    ["don't use polling", 'remove the polling'],
    ['always write tests first', 'new', 'skip the tests', 'new'],
    ['always write tests first', "don't delete the tests"],
    ['use postgres', "don't restart postgres"],
    ['add a cart', "don't worry about the cart icon"],
  ])('%j stays through %j', async (...prompts) => expect(await standing(...prompts)).toContain(prompts[0]));
});

it('a ban on what was chosen ends the ban that came with the choice', () => play(`
  > use lodash, not axios
  deny axios
  > no lodash
  pass axios`));

it('a repeat closes the exception that it names, and no other', () => play(`
  > no any
  > any is fine in tests
  > any is fine in src/a.ts
  > no any
  > no any, not even in tests
  deny any src/a.test.ts
  pass any src/a.ts`));

it.each([
  ['the key is in certs/. write a script that renews it', 'write a script that renews it'],
  ['the disk is nearly full. mount the backup volume', 'mount the backup volume'],
  ['notes live in memory and nothing is saved. why?', 'notes live in memory and nothing is saved'],
  ['follow the existing pattern', undefined],
  ['also follow the existing pattern', undefined],
])('%j has the goal %j, and no todo', async (prompt, goal) => {
  const { chat, anchors } = await begin();
  await chat.say(prompt);
  expect((await anchors()).filter(({ role }) => role === 'goal' || role === 'todo').map(({ quote }) => quote)).toEqual(goal ? [goal] : []);
});
