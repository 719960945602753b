import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ask } from '../../src/monitor/clients/client';
import { Home } from '../../src/platform/home';
import { writeFiles } from '../support/user';
import { userWithEditor } from './support/editor';
import { describeWith } from './support/programs';

const NAMES = ['unseen', 'typed', 'undone', 'redone', 'formatted', 'discarded', 'stashed', 'switched', 'scripted', 'committed', 'read', 'corrected', 'praised'];
const original = (name: string) => `export const name = '${name}';\nexport const size = 0;\n`;
const edited = (name: string) => `export const size = measure( '${name}',1 );`;

describeWith(['codeServer', 'chromium'], 'reactions in an editor', () => {
  it('are each given their label, and their look-alikes none', async () => {
    const { user, editor } = await userWithEditor(Object.fromEntries(NAMES.map((name) => [`${name}.js`, original(name)])));
    const { project } = user;
    user.run('connect', 'claude');
    const window = await (await editor.open({ folder: project })).started();
    const { page } = window;
    const agent = user.chat();

    const git = (line: string) => user.git(project, ...line.split(' '));
    const onDisk = (name: string) => expect.poll(() => fs.readFileSync(path.join(project, `${name}.js`), 'utf8'), { timeout: 10_000 });
    const journal = (prefix: string): any[] => Object.entries(user.stored(path.join(user.folder, 'journal'))).filter(([file]) => file.startsWith(prefix))
      .flatMap(([, text]) => text.split('\n').slice(0, -1)).map((line) => JSON.parse(line));
    const shows = (text: string) => page.locator('.editor-instance .view-line', { hasText: text }).first().waitFor();
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    const open = async (name: string) => {
      await page.getByRole('treeitem', { name: `${name}.js`, exact: true }).dblclick();
      await shows(`name = '${name}'`);
    };
    const close = () => page.locator('.tab.active .codicon-close').click();
    const work = async (name: string) => {
      await agent.say(`Measure ${name}.js.`);
      await agent.edit(`${name}.js`, 'export const size = 0;', edited(name));
      await agent.answer('Done.');
    };
    const review = async (name: string) => {
      await open(name);
      const seen = () => journal('records').some((line) => /"seenAt"/.test(JSON.stringify(line)) && JSON.stringify(line).includes(`/${name}.js`));
      await expect.poll(seen, { timeout: 15_000 }).toBe(true);
      await close();
    };
    let told = 0;
    /** The reactions since it was last called. Silent accepts are left out where a file was on screen only to be edited. */
    const fresh = async ({ silent = true } = {}) => {
      await ask(new Home(user.folder), 'sweep', { folder: project });
      await user.monitor();
      const all = journal('events').filter(({ kind }) => kind === 'reaction').map(({ data }) => data);
      return all.slice(told, told = all.length).filter(({ kind }) => silent || kind !== 'silent');
    };

    await work('unseen');
    git('commit -qam Unseen');
    await agent.say('Go on.');
    expect(await fresh()).toEqual([]);

    await work('read');
    await review('read');
    await agent.say('Go on.');
    expect(await fresh()).toMatchObject([{ kind: 'silent', path: 'read.js', from: edited('read') }]);

    await work('committed');
    await review('committed');
    git('commit -qm Reviewed committed.js');
    expect(await fresh()).toMatchObject([{ kind: 'confirmed', via: 'git', path: 'committed.js' }]);

    await work('typed');
    await open('typed');
    await press('Control+End', 'ArrowUp', 'Shift+End');
    await page.keyboard.type('export const size = 42;');
    await press('Control+s');
    await onDisk('typed').toContain('42;');
    await page.locator('.tab.active:not(.dirty)').waitFor();
    await close();
    expect(await fresh()).toMatchObject([{ kind: 'override', via: 'editor', path: 'typed.js', from: edited('typed'), to: 'export const size = 42;' }]);

    for (const name of ['undone', 'redone']) {
      await open(name);
      await work(name);
      await shows('measure');
      await press('Control+z', 'Control+s');
      await onDisk(name).toBe(original(name));
      await page.locator('.tab.active:not(.dirty)').waitFor();
      if (name === 'redone') {
        await press('Control+y', 'Control+s');
        await onDisk(name).toContain('measure');
      }
      await close();
      expect(await fresh()).toMatchObject(name === 'undone' ? [{ kind: 'revert', via: 'editor', path: 'undone.js' }] : []);
    }

    await work('formatted');
    await open('formatted');
    await expect.poll(async () => {
      await press('Escape', 'Control+Shift+i', 'Control+s');
      return fs.readFileSync(path.join(project, 'formatted.js'), 'utf8');
    }, { timeout: 30_000, interval: 1000 }).toContain("measure('formatted', 1)");
    await close();
    await agent.say('Go on.');
    expect(await fresh({ silent: false })).toEqual([]);

    await work('stashed');
    git('stash');
    expect(await fresh()).toEqual([]);
    git('stash pop');
    // Only this file is committed, as the others may have been on screen long enough to count as reviewed.
    await work('switched');
    for (const line of ['checkout -qb feature', 'commit -qm Feature switched.js', 'checkout -q main']) git(line);
    expect(await fresh()).toEqual([]);

    await work('scripted');
    await agent.shell('./codemod', () => writeFiles(project, { 'scripted.js': original('scripted') }));
    expect(await fresh()).toEqual([]);

    await work('corrected');
    await agent.say("No, that's not what I asked for.");
    await work('praised');
    await agent.say('Perfect, thanks.');
    await agent.answer('Should the size be in bytes or in lines?');
    await agent.say('In bytes.');
    await agent.fire('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'git push' }, tool_use_id: 'refused' });
    await agent.say('Not yet.');
    expect(await fresh()).toMatchObject([
      { kind: 'override', via: 'chat', path: 'corrected.js' }, { kind: 'confirmed', via: 'chat', path: 'praised.js' },
      { kind: 'answered', to: 'In bytes.' }, { kind: 'interrupt', from: 'git push' },
    ]);

    // Both windows see the discard.
    await (await editor.open({ folder: project })).started();
    await work('discarded');
    git('checkout -- discarded.js');
    expect(await fresh({ silent: false })).toMatchObject([{ kind: 'revert', via: 'disk', path: 'discarded.js' }]);
    expect(user.json('report', project).reactions).toMatchObject({ interrupt: 1, override: 2, revert: 2, confirmed: 2, answered: 1 });
  });
});
