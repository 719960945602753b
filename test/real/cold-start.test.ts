import fs from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { writeFiles } from '../support/user';
import { userWithEditor } from './support/editor';
import { describeWith } from './support/programs';

describeWith(['codeServer', 'chromium'], 'the cold start and the portable double', () => {
  it('learns from history, takes an answer, exports and imports, all from the palette', async () => {
    const { user, editor } = await userWithEditor();
    writeFiles(user.project, { 'src/client.ts': "import axios from 'axios';\n" });
    for (const line of ['add -A', 'commit -m Client', 'revert --no-edit HEAD']) user.git(user.project, ...line.split(' '));
    const window = await (await editor.open({ folder: user.project })).started();
    const { page } = window;
    // The editor drops toasts that come in quick succession, so results are read from the store.
    const kept = (count: number) => expect.poll(() => user.json('precedents', user.project).length).toBe(count);
    const press = (text: RegExp, name: string) => page.getByRole('dialog').filter({ hasText: text }).getByRole('button', { name, exact: true }).click();
    const file = path.join(user.home, 'mine.json');

    await window.command('Learn from Git History');
    await kept(1);
    await window.command('Rate Examples');
    await press(/reverted "Client"/, 'I would not want that');
    await press(/2 of \d/, 'Cancel');
    await kept(2);

    await window.command('Export Double');
    await window.choose('The whole double');
    await window.chooseFile(file);
    await expect.poll(() => fs.existsSync(file)).toBe(true);
    fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('"id":"history-', '"id":"history-other'));
    await window.command('Import Double');
    await window.choose('My own');
    await window.chooseFile(file);
    await press(/2 precedents: 1 new/, 'Import');
    await kept(3);
  });
});
