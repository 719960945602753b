import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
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

  it.each(['`src/m3.ts`', '@src/m3.ts'])('leads with the rule on %s', async (mention) => {
    const { chat } = await begin();
    await chat.say(Array.from({ length: 40 }, (_, n) => `don't touch src/m${n}.ts`).join('\n'));
    await chat.say('add a cart');
    expect((await chat.say(`what is in ${mention}?`)).context).toMatch(/^[^"]*"don't touch src\/m3\.ts"/);
  });
});
