import { expect, it } from 'vitest';
import { claudeLog } from '../forming/logs';
import { writeFiles } from '../support/user';
import { RealAgent } from './support/agents';
import { Developer } from './support/developer';
import { userWithEditor } from './support/editor';
import { describeWith } from './support/programs';

for (const [name, format] of [['claude', 'Claude Code'], ['codex', 'Codex']] as const) {
  describeWith([name, 'codeServer'], `the log of the real ${name}`, () => {
    it('is imported, reviewed and handed off on the command line', async () => {
      const user = new Developer({ 'README.md': '# App\n' });
      const agent = new RealAgent(name, user);
      await agent.model.start();
      writeFiles(user.home, agent.cli.files?.(agent.model.url) ?? {});
      await agent.turn('Never use axios in this repo.', [agent.cli.shell('echo never use moment'), 'Shall I add lodash?']);
      await agent.turn('No.', ['Fine.']);
      await agent.model.stop();

      const run = (...args: string[]) => user.cli(args, user.project).stdout;
      expect(run('import-history')).toMatch(new RegExp(`Read 2 prompts in 1 ${format} conversation.\nFound 1 new rule.\n.*axios.*\nNothing was added`));
      expect(user.json('import-history --yes', user.project)).toMatchObject({ added: 1, gaps: [] });
      expect(user.json('import-history --yes', user.project)).toMatchObject({ added: 0, known: 1 });
      expect(run('review')).toContain(`turn 1 of a ${format} log`);
      expect(run('handoff')).not.toContain('axios');
      run('review', 'keep', user.json('review', user.project)[0].anchor.id);
      expect(run('handoff')).toContain('Rules:\n- Never use axios in this repo');
    });
  });
}

describeWith(['codeServer', 'chromium'], 'forming intent in the panel', () => {
  it('is shown, answered, imported, reviewed and copied', async () => {
    const { user, editor } = await userWithEditor();
    user.run('connect', 'claude');
    writeFiles(user.home, { '.claude/projects/app/1.jsonl': claudeLog(user.project, 'Never use axios.', 'Fine.', 'Never use moment.') });
    const chat = user.chat();
    await chat.say("Add an order list. It's done when the list shows 500 orders. Clarity matters more than speed. I'm not sure whether to use Postgres or SQLite.");
    await chat.answer('I added the list. A queue would make it safer.');
    await chat.say("The header is too dark. I'm not convinced that a queue helps.");

    const window = await (await editor.open({ folder: user.project })).showPanel();
    await window.unfold('Still forming');
    const unknown = window.anchor('Postgres or SQLite');
    await unknown.getByRole('button', { name: 'Answer' }).click();
    await window.screenshot('forming');
    await unknown.getByRole('textbox').fill('SQLite');
    await unknown.getByRole('textbox').press('Enter');
    await window.section('Anchors').getByText('SQLite (settles').waitFor();

    await window.command('Import Earlier Conversations');
    await window.page.getByRole('button', { name: 'Add as Proposals' }).click();
    const item = (text: string) => window.section('To review').getByRole('listitem').filter({ hasText: text });
    await item('axios').waitFor();
    await window.screenshot('forming-review');
    await item('axios').getByRole('button', { name: 'Confirm' }).click();
    await window.section('This project').getByText('Never use axios').waitFor();
    await item('moment').getByRole('button', { name: 'Drop' }).click();
    await item('moment').waitFor({ state: 'detached' });

    await window.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await window.command('Copy Handoff');
    await expect.poll(() => window.page.evaluate('navigator.clipboard.readText()')).toContain('Done when:\n- It\'s done when the list shows 500 orders');
    expect(window.policyErrors).toEqual([]);
  });
});
