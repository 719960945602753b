import * as vscode from 'vscode';
import { ago } from '../../wording/common';
import { titleOf } from '../../wording/setup';
import { announce, pick } from './dialog';
import { usableFolders } from '../folders';
import type { Window } from '../window';

export function viewCommands(window: Window) {
  return {
    showSession: () => window.reveal('session'),
    showMemory: () => window.reveal('memory'),
    showProfile: () => window.reveal('profile'),
    showTaste: () => window.reveal('taste'),
    async handoff() {
      await vscode.env.clipboard.writeText(await window.ask('handoff', { folder: window.requireFolder(), session: (await window.snapshot()).session }));
      announce('CodeDouble copied the current intent.');
    },
    async pickSession() {
      const { sessions, session, agents } = await window.snapshot();
      const id = await pick(sessions.length > 0 ? 'Session to show' : 'There is no session here yet', sessions.map((each) => ({
        value: each.id,
        label: each.title || 'No goal yet',
        description: `${titleOf(each, agents)} · ${each.ended ? 'ended' : 'active'} ${ago(each.lastAt)}${each.id === session ? ' · shown' : ''}`,
      })));
      if (id) window.showSession(id);
    },
    async pickFolder() {
      const folder = await pick('Folder to show', usableFolders().map((value) => ({ value, label: value.name, description: value.uri.fsPath })));
      if (folder) window.showFolder(folder);
    },
  };
}
