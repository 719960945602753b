import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onPath } from './run.mjs';

/** VS Code and its forks, by command. On macOS the command is often only inside the application, which has this name. */
const EDITORS = {
  'code': 'Visual Studio Code',
  'code-insiders': 'Visual Studio Code - Insiders',
  'code-oss': 'Code - OSS',
  'codium': 'VSCodium',
  'cursor': 'Cursor',
  'windsurf': 'Windsurf',
  'positron': 'Positron',
  'kiro': 'Kiro',
  'trae': 'Trae',
  'antigravity': 'Antigravity',
  'code-server': 'code-server',
};

function insideApplication(command, title) {
  if (process.platform !== 'darwin') return undefined;
  return ['/Applications', path.join(os.homedir(), 'Applications')]
    .flatMap((folder) => [command, 'code'].map((name) => path.join(folder, `${title}.app/Contents/Resources/app/bin`, name)))
    .find((file) => fs.existsSync(file));
}

export const findEditors = () => Object.entries(EDITORS)
  .map(([command, title]) => ({ title, program: onPath(command) ?? insideApplication(command, title) }))
  .filter(({ program }) => program);
