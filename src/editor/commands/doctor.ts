import * as vscode from 'vscode';
import { type Diagnosis, diagnose, summaryOf } from '../../monitor/setup/doctor';
import { Home } from '../../platform/home';
import type { DoctorPage } from '../doctor-page';
import { withoutMarkdown as literal } from '../literal';
import type { Window } from '../window';

/** Worst first, as they are shown. */
const LEVELS = { fault: '**FAULT**', warning: 'warning', ok: 'ok' };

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

export async function doctor(window: Window, page: DoctorPage): Promise<void> {
  const options = { title: 'CodeDouble: examining', location: vscode.ProgressLocation.Window };
  await page.show(pageOf(await vscode.window.withProgress(options, () => diagnose(new Home(), window.path))));
}
