import { expect, it } from 'vitest';
import { userWithEditor } from './support/editor';
import { describeWith } from './support/programs';

describeWith(['codeServer', 'chromium'], 'the Profile page', () => {
  it("shows each item's evidence, and applies, pins, corrects, remembers, forgets and purges", async () => {
    const { user, editor } = await userWithEditor();
    user.run('connect', 'claude');
    for (const prompt of ['shorter please', 'Too long. Ask before big changes.', 'Be concise. No bullet points.']) {
      const chat = user.chat();
      await chat.answer('It works. '.repeat(100));
      await chat.say(prompt);
    }
    const window = await (await editor.open({ folder: user.project })).showPanel();
    await window.command('Show Working Profile');
    const card = (name: string) => window.panel.getByRole('article', { name });
    const type = async (field, text: string) => (await field.fill(text), field.press('Enter'));
    await window.section('Established').getByText('Evidence').first().click();
    await window.section('Established').getByText('You corrected an answer').first().waitFor();
    await window.screenshot('profile-light');

    await window.panel.getByRole('button', { name: 'Apply' }).click();
    await card('Ask before big changes.').getByRole('button', { name: 'Pin' }).click();
    await card('Ask before big changes.').getByText('told to agents').waitFor();
    expect((await user.chat().start()).context).toMatch(/- Ask before big changes\.\n- Keep answers short/);
    await card('Write prose').getByRole('button', { name: 'Forget' }).click();
    await card('Keep answers short').getByText('Correct or purge').click();
    await type(card('Keep answers short').getByRole('textbox'), 'At most <b>five</b> lines');
    await card('At most <b>five</b> lines').waitFor();
    await type(window.panel.getByRole('textbox', { name: 'Remember' }), 'End with a haiku');
    await card('End with a haiku').waitFor();
    await window.switchToDarkTheme();
    await window.screenshot('profile-dark');
    await card('At most').getByRole('button', { name: 'Purge' }).click();
    await expect.poll(() => user.json('profile').map(({ statement }) => statement)).toEqual(['End with a haiku', 'Ask before big changes.']);
    expect(window.policyErrors).toEqual([]);
  });
});
