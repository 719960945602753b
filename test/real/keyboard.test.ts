import { expect, it } from 'vitest';
import { userWithEditor } from './support/editor';
import { describeWith } from './support/programs';

describeWith(['codeServer', 'chromium'], 'a crowded panel', () => {
  it('is used by keyboard alone, keeps the focus through updates, and works wherever it is put', async () => {
    const { user, editor } = await userWithEditor();
    user.run('connect', 'claude');
    const window = await (await editor.open({ folder: user.project })).showPanel();
    const { panel, page: { keyboard } } = window;
    expect(await window.offered('Anchor')).toEqual(['Add Anchor...']);
    const chat = user.chat();
    await chat.say('Add a weather client.');
    await chat.say(Array.from({ length: 30 }, (_, n) => `Never edit area${n}/.`).join(' '));
    await chat.write('area0/first.js', `// ${'x'.repeat(2000)}\n`);
    await window.sendBack('first.js').waitFor();
    expect(await window.offered('in Anchor')).toEqual(['Pin Anchor...']);

    const focused = () => panel.locator('session-panel').evaluate(({ shadowRoot }) => shadowRoot!.activeElement?.textContent?.trim() ?? '');
    const focusIs = (text: string) => expect.poll(focused).toContain(text);
    async function reach(text: string, key = 'Tab') {
      for (let presses = 0; presses < 40 && !(await focused()).includes(text); presses++) await keyboard.press(key);
      await focusIs(text);
    }
    await window.showPanel();
    await reach('Allow once');
    await chat.write('area1/second.js', '\n');
    await window.sendBack('second.js').waitFor();
    await keyboard.press('Enter');
    await window.sendBack('first.js').getByText('Allowed once').waitFor();
    await focusIs('first.js');
    expect(await panel.locator(':focus-visible').last().evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');

    await reach('area5/', 'ArrowDown');
    await chat.say('Never edit newest/.');
    await window.anchor('newest/').waitFor();
    await keyboard.press('Enter');
    await reach('Pin');
    await keyboard.press('Enter');
    await window.section('Anchors').getByRole('listitem').first().getByText('pinned').waitFor();
    await focusIs('area5/');
    await reach('Remove');
    await keyboard.press('Enter');
    await window.anchor('area5/').waitFor({ state: 'detached' });
    await focusIs('newest/');

    await reach('more', 'ArrowDown');
    await keyboard.press('Enter');
    await focusIs('area6/');
    await reach('Filter Anchors', 'Shift+Tab');
    await keyboard.type('AREA29');
    await expect.poll(() => window.section('Anchors').locator('.statement').allTextContents()).toEqual(['Never edit area29/']);
    await keyboard.press('Shift+Tab');
    await keyboard.press('Enter');
    await window.anchor('area29/').waitFor({ state: 'hidden' });
    expect(await panel.locator('main').ariaSnapshot()).not.toMatch(/- (button|textbox|img)$/m);

    for (const [place, part] of [['New Panel Entry', 'panel'], ['Explorer', 'sidebar'], ['New Secondary Side Bar Entry', 'auxiliarybar']]) {
      await window.command('Move View', 'View');
      await window.search('This session');
      await window.search(place);
      await window.page.locator(`.part.${part}`).getByText('CodeDouble').first().waitFor();
      await window.showPanel();
      await window.section('Goal').getByText('weather client').waitFor();
      expect(await window.section('Anchors').getByRole('listitem').count()).toBe(0);
      expect(await panel.locator('main').evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    }
    expect(window.policyErrors).toEqual([]);
  });
});
