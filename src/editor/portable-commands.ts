import os from 'node:os';
import path from 'node:path';
import * as vscode from 'vscode';
import { ask } from '../monitor/client';
import { type Ask, lenderOf, openImport } from '../monitor/faculties/portable/client';
import { Home } from '../platform/home';
import { readSettings } from '../platform/settings';
import type { Switch } from '../protocol';
import { type Choice, pick, unlinked } from './pick';
import type { Window } from './window';

const filters = { Double: ['json'] };
type Action = Choice<() => Promise<void>>;

/** The user waits for this, and the panel may be closed. */
const announce = (text: string): void => void vscode.window.showInformationMessage(unlinked(text));
const opened = async (options: vscode.OpenDialogOptions): Promise<string | undefined> => (await vscode.window.showOpenDialog(options))?.[0]?.fsPath;

export function portableCommands(window: Window) {
  const request: Ask = async (name, body) => {
    await window.snapshot();
    const answer = await ask(new Home(), name, body);
    if (answer === undefined) throw new Error('The monitor cannot be reached.');
    return answer;
  };

  async function exportAs(kind: 'double' | 'contribution', given?: string): Promise<void> {
    const defaultUri = vscode.Uri.file(path.join(os.homedir(), `${kind}.codedouble.json`));
    const file = given ?? (await vscode.window.showSaveDialog({ defaultUri, filters }))?.fsPath;
    if (file) announce((await request('exportDouble', { file, kind })).lines.join(' '));
  }

  async function importAs(borrowed: boolean, given?: string): Promise<void> {
    const file = given ?? await opened({ filters, openLabel: 'Preview' });
    if (!file) return;
    const run = await openImport(request, file, window.path, borrowed ? lenderOf(file) : undefined);
    const { lines: [first = '', ...rest], changes } = await run(false);
    if (!changes) return announce(`Nothing in ${path.basename(file)} is new here.`);
    if (!await vscode.window.showInformationMessage(first, { modal: true, detail: rest.join('\n') }, borrowed ? 'Borrow' : 'Import')) return;
    await run(true);
    window.tell({ text: `${borrowed ? 'Borrowed' : 'Imported'} ${path.basename(file)}.` });
  }

  function switchOf(which: Switch, start: string): Action {
    const current = readSettings(new Home())[which];
    return {
      label: current ? `Stop ${which}` : start,
      description: current ?? 'Now off',
      async value() {
        const folder = current ? undefined : await opened({ canSelectFiles: false, canSelectFolders: true });
        if (current ?? folder) announce((await request('share', { switch: which, folder })).done);
      },
    };
  }

  async function lenderActions(): Promise<Action[]> {
    return (await request('borrowed', {})).lenders.flatMap(({ name }) => (['confirm', 'remove'] as const).map((op) => ({
      label: op === 'confirm' ? `Adopt all that ${name} has lent` : `Remove ${name}`,
      value: async () => window.tell({ text: (await request('settleBorrowed', { folder: window.path, name, op })).done, undoable: op === 'confirm' }),
    })));
  }

  /** Given a file, they ask for nothing but the go-ahead, so that key bindings can call them. */
  return {
    async exportDouble(file?: unknown): Promise<void> {
      if (typeof file === 'string') return exportAs('double', file);
      await (await pick('What should be written?', [
        { label: 'The whole double', description: 'Holds your words, paths and pieces of code', value: () => exportAs('double') },
        { label: 'A contribution', description: 'Only counts of patterns, and your override-rate record', value: () => exportAs('contribution') },
        switchOf('contributing', 'Contribute to a folder'),
      ]))?.();
    },
    async importDouble(file?: unknown, borrowed?: unknown): Promise<void> {
      if (typeof file === 'string') return importAs(borrowed === true, file);
      await (await pick('Whose double is it?', [
        { label: 'My own', description: 'Its rules are enforced', value: () => importAs(false) },
        { label: "Someone else's", description: 'Borrowed: it only steers', value: () => importAs(true) },
        switchOf('receiving', 'Receive from a folder'),
        ...await lenderActions(),
      ]))?.();
    },
  };
}
