import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { writeFiles } from '../support/user';
import { userWithEditor } from './support/editor';
import { describeWith } from './support/programs';

const code = (name: string, call: string) => `export function ${name}(order) {\n  const total = sum(order.lines)\n  ${call}('${name}', total)\n  return total\n}\n`;

describeWith(['codeServer', 'chromium'], 'the Taste page', () => {
  it('shows a proposal, a flag and the record, and confirms, clears and erases in one click', async () => {
    const { user, editor } = await userWithEditor();
    user.run('connect', 'claude');
    for (const name of ['tax', 'fee', 'tip', 'toll']) {
      const [chat, file] = [user.chat(), `src/${name}.js`];
      await chat.start();
      await chat.say(`Add the ${name} to an order, in ${file}.`);
      await chat.write(file, code(name, name === 'toll' ? 'logger.info' : 'console.log'));
      if (name === 'toll') await chat.shell('git push');
      await chat.answer('Done.');
      user.json('report', user.project);
      await sleep(100);
      if (name === 'toll') await chat.say('Looks good, thanks.');
      else writeFiles(user.project, { [file]: code(name, 'logger.info') });
      await chat.end();
    }
    expect(user.cli(['report'], user.project).stdout).toContain('too little data');
    expect(user.cli(['habits'], user.project).stdout).toContain('Do not add a print statement.');

    const window = await (await editor.open({ folder: user.project })).showPanel();
    await window.command('Show Taste');
    const card = window.section('Proposed habits').getByRole('article', { name: 'Do not add a print statement.' });
    await card.waitFor();
    // By the third task there was a doubt, so that one did not pass with confidence.
    await window.section('Record').getByRole('img', { name: '2 of 3 (too little data)' }).waitFor();
    await window.screenshot('taste-light');
    await window.switchToDarkTheme();
    await card.getByText('Evidence').click();
    await card.getByText('Your fix').first().click();
    await window.screenshot('taste-dark');

    await card.getByRole('button', { name: 'Confirm' }).click();
    await card.waitFor({ state: 'detached' });
    expect((await user.chat().write('src/levy.js', code('levy', 'console.log'))).sendBack).toContain('print statement');
    await window.section('For review').getByRole('button', { name: 'Reviewed' }).click();
    await window.section('For review').waitFor({ state: 'detached' });
    await window.section('Precedents').getByRole('button', { name: 'Erase' }).first().click();
    await expect.poll(() => user.json('precedents', user.project).length).toBe(4);
    expect(window.policyErrors).toEqual([]);
  });
});
