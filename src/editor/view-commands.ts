import * as vscode from 'vscode';
import { ago } from '../../webview/wording';
import type { Page } from '../protocol';
import { pick } from './pick';
import { usableFolders, type Window } from './window';

export const VIEW = 'codedouble.session';

export function viewCommands(window: Window) {
  const revealing = (page: Page) => async () => {
    window.showPage(page);
    await vscode.commands.executeCommand(`${VIEW}.focus`);
  };
  return {
    showSession: revealing('session'),
    showMemory: revealing('memory'),
    showProfile: revealing('profile'),
    showTaste: revealing('taste'),
    async pickSession() {
      const { sessions, session } = await window.snapshot();
      const id = await pick(sessions.length > 0 ? 'Session to show' : 'There is no session here yet', sessions.map((each) => ({
        value: each.id,
        label: each.title || 'No goal yet',
        description: `${each.agent} · ${each.ended ? 'ended' : 'active'} ${ago(each.lastAt)}${each.id === session ? ' · shown' : ''}`,
      })));
      if (id) window.showSession(id);
    },
    async pickFolder() {
      const folder = await pick('Folder to show', usableFolders().map((value) => ({ value, label: value.name, description: value.uri.fsPath })));
      if (folder) window.showFolder(folder);
    },
  };
}
