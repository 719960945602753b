import * as vscode from 'vscode';
import { answeredLine, ColdStart, learnedLine, TOO_SHORT } from '../monitor/faculties/history/cold-start';
import { Home } from '../platform/home';
import { ANSWERS } from '../taste/history/situations';
import { dialog } from './model-commands';
import { unlinked } from './pick';
import type { Window } from './window';

function coldStartOf({ folder }: Window): ColdStart {
  if (!folder) throw new Error('Open and trust a folder first.');
  return new ColdStart(new Home(), folder.uri.fsPath);
}

const tell = (text: string): void => void vscode.window.showInformationMessage(unlinked(text));

export const historyCommands = (window: Window) => ({
  async learnHistory(): Promise<void> {
    const coldStart = coldStartOf(window);
    const learned = await dialog.progress('Learning from git history', (report, signal) => coldStart.learn({ report, signal }));
    if (learned) tell([learnedLine(learned), ...learned.gaps].join(' '));
  },

  async bootstrap(): Promise<void> {
    const coldStart = coldStartOf(window);
    const offer = await dialog.progress('Finding situations in this repository', (report, signal) => coldStart.offer({ report, signal }));
    if (!offer) return;
    const { situations, resolve } = offer;
    const open = situations.filter(({ answer }) => !answer);
    for (const [index, situation] of open.entries()) {
      const { question, code, instead } = situation;
      // A quick pick cannot show several lines of code.
      const detail = [code, ...(instead ? ['became', instead] : [])].join('\n\n');
      const chosen = await vscode.window.showInformationMessage(`${index + 1} of ${open.length}: ${question}`, { modal: true, detail }, ANSWERS.fine, ANSWERS.avoid, 'Skip');
      if (!chosen) break;
      if (chosen !== 'Skip') await resolve(situation, chosen === ANSWERS.fine ? 'fine' : 'avoid');
    }
    tell(situations.length === 0 ? TOO_SHORT : answeredLine(situations));
  },
});
