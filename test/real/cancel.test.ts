import fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { isAlive } from '../../src/platform/process';
import { findProgram } from '../../src/platform/programs';
import { Developer } from './support/developer';
import { Editor } from './support/editor';
import { describeWith } from './support/programs';

describeWith(['codeServer', 'chromium'], 'long work in the editor', () => {
  it('shows progress, and Cancel ends the git that it waits for', async () => {
    const user = new Developer();
    const [bin, noted] = ['bin', 'pid'].map((name) => path.join(user.root, name));
    fs.mkdirSync(bin);
    const slowGit = `#!/bin/sh\ncase "$*" in *--date-order*) echo $$ > '${noted}'; exec sleep 280;; esac\nexec '${findProgram('git')}' "$@"\n`;
    fs.writeFileSync(path.join(bin, 'git'), slowGit, { mode: 0o755 });
    // The editor takes its environment from a login shell.
    for (const name of ['.profile', '.zprofile']) fs.writeFileSync(path.join(user.home, name), `PATH='${bin}':$PATH\n`);
    const editor = new Editor({ ...user.env, PATH: `${bin}:${user.env.PATH}` });
    onTestFinished(() => editor.stop());
    await editor.start();
    const window = await (await editor.open({ folder: user.project })).showPanel();

    for (const [command, title] of [['Learn from Git History', 'Learning from git history'], ['Rate Examples', 'Finding situations']]) {
      fs.writeFileSync(noted, '');
      await window.command(command);
      const pid = () => Number(fs.readFileSync(noted, 'utf8'));
      await expect.poll(pid).toBeGreaterThan(0);
      await window.page.locator('.notification-toast', { hasText: title }).getByRole('button', { name: 'Cancel' }).click();
      await expect.poll(() => isAlive(pid())).toBe(false);
    }
    expect([await window.toasts.count(), user.json('precedents', user.project)]).toEqual([0, []]);
  });
});
