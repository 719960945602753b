import * as vscode from 'vscode';
import { type Diagnosis, diagnose, summaryOf } from '../monitor/doctor';
import { Home } from '../platform/home';
import { oneLine } from '../platform/text';
import type { Window } from './window';

const PAGE = vscode.Uri.from({ scheme: 'codedouble', path: '/CodeDouble Doctor.md' });
/** Worst first, as they are shown. */
const LEVELS = { fault: '**FAULT**', warning: 'warning', ok: 'ok' };

/** A finding may quote a path or a server, which stays text. */
const literal = (text: string): string => oneLine(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');

function pageOf(diagnosis: Diagnosis): string {
  const rows = Object.entries(LEVELS).flatMap(([each, mark]) => diagnosis.findings.filter(({ level }) => level === each).map(({ subject, says, fix }) =>
    `| ${mark} | ${literal(subject).replaceAll(' ', '&nbsp;')} | ${literal(says)}${fix ? `<br>**Fix:** ${literal(fix)}` : ''} |`));
  return [
    '# CodeDouble Doctor',
    '',
    `**${summaryOf(diagnosis)}** Examined at ${new Date().toLocaleTimeString()}. The \`codedouble\` command is in ${literal(new Home().at('bin'))}.`,
    '',
    '| | Subject | Finding |',
    '|---|---|---|',
    ...rows,
  ].join('\n');
}

/** The last diagnosis, as a page that is on no disk. */
class DoctorPage implements vscode.TextDocumentContentProvider {
  private readonly changed = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changed.event;
  private text = 'Run **CodeDouble: Doctor** for a new diagnosis.';

  provideTextDocumentContent(): string {
    return this.text;
  }

  async show(diagnosis: Diagnosis): Promise<void> {
    this.text = pageOf(diagnosis);
    this.changed.fire(PAGE);
    // The preview is an extension, which the user may have disabled.
    await vscode.commands.executeCommand('markdown.showPreview', PAGE).then(undefined, () => vscode.window.showTextDocument(PAGE));
  }
}

const page = new DoctorPage();

export const registerDoctorPage = (): vscode.Disposable => vscode.workspace.registerTextDocumentContentProvider(PAGE.scheme, page);

export const doctorCommands = (window: Window) => ({
  async doctor(): Promise<void> {
    const options = { title: 'CodeDouble: examining', location: vscode.ProgressLocation.Window };
    await page.show(await vscode.window.withProgress(options, () => diagnose(new Home(), window.path)));
  },
});
