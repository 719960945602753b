import fs from 'node:fs';
import path from 'node:path';
import { describe } from 'vitest';
import { findPrograms } from '../../../scripts/programs.mjs';
import { packageTo, ROOT } from '../../../scripts/run.mjs';

export const programs: Record<string, string> = findPrograms();

const TITLES = {
  chromium: 'Chromium', codeServer: 'code-server', vscode: 'VS Code',
  claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI', copilot: 'Copilot CLI', opencode: 'OpenCode',
};

/** A suite that is skipped, with the reason in its name, where a program is missing. */
export function describeWith(needed: (keyof typeof TITLES)[], name: string, body: () => void): void {
  const missing = needed.filter((program) => !programs[program]).map((program) => TITLES[program]);
  describe.skipIf(missing.length > 0)(missing.length > 0 ? `${name} (needs ${missing.join(' and ')})` : name, body);
}

export function packageInto(folder: string): string {
  const vsix = path.join(folder, 'codedouble.vsix');
  packageTo(vsix);
  return vsix;
}

export function installedIn(extensions: string): string {
  return path.join(extensions, fs.readdirSync(extensions).find((name) => name.startsWith('codedouble.codedouble-'))!);
}

export const OUTPUT = path.join(ROOT, '.test-output');
