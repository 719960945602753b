import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { resolveCliArgsFromVSCodeExecutablePath, runTests } from '@vscode/test-electron';
import { expect, it } from 'vitest';
import { Developer } from './support/developer';
import { userWithEditor } from './support/editor';
import { describeWith, installedIn, packageInto, programs } from './support/programs';

const SUITE = path.join(import.meta.dirname, 'in-host.cjs');

async function onTheDesktop(): Promise<number> {
  const user = new Developer();
  const extensions = path.join(user.home, 'extensions');
  const folders = [`--extensions-dir=${extensions}`, `--user-data-dir=${path.join(user.home, 'data')}`];
  const [cli] = resolveCliArgsFromVSCodeExecutablePath(programs.vscode, { reuseMachineInstall: true });
  execFileSync(cli, [...folders, '--install-extension', packageInto(user.home)], { env: user.env });
  // runTests adds its variables to ours, so each of ours is unset by name.
  const cleared = Object.keys(process.env).filter((name) => !['DISPLAY', 'XAUTHORITY'].includes(name)).map((name) => [name, undefined]);
  return runTests({
    vscodeExecutablePath: programs.vscode,
    extensionDevelopmentPath: installedIn(extensions),
    extensionTestsPath: SUITE,
    extensionTestsEnv: { ...Object.fromEntries(cleared), ...user.env },
    launchArgs: [user.project, ...folders],
  });
}

async function inCodeServer(): Promise<number | string> {
  const { user, editor } = await userWithEditor();
  const remote = (file: string) => `vscode-remote://127.0.0.1:${editor.port}${file}`;
  const payload = JSON.stringify([['extensionDevelopmentPath', remote(installedIn(editor.extensions))], ['extensionTestsPath', remote(SUITE)]]);
  const log: string[] = [];
  return new Promise((resolve, reject) => editor.open({ folder: user.project, payload }, async (page) => {
    await page.exposeFunction('codeAutomationLog', (_: string, words: unknown[]) => log.push(words.join(' ')));
    await page.exposeFunction('codeAutomationExit', (code: number) => resolve(code === 0 ? code : log.join('\n')));
  }).catch(reject));
}

describeWith(programs.vscode ? ['vscode'] : ['codeServer', 'chromium'], 'the packaged extension', () => {
  it('passes its suite inside the extension host', async () => {
    expect(await (programs.vscode ? onTheDesktop() : inCodeServer())).toBe(0);
  });
});
