import { describe } from 'vitest';
import { programs } from './installed';

export * from './installed';

const TITLES = {
  chromium: 'Chromium', codeServer: 'code-server', vscode: 'VS Code',
  claude: 'Claude Code', codex: 'Codex', gemini: 'Gemini CLI', copilot: 'Copilot CLI', opencode: 'OpenCode',
};

/** A suite that is skipped, with the reason in its name, where a program is missing. */
export function describeWith(needed: (keyof typeof TITLES)[], name: string, body: () => void): void {
  const missing = needed.filter((program) => !programs[program]).map((program) => TITLES[program]);
  describe.skipIf(missing.length > 0)(missing.length > 0 ? `${name} (needs ${missing.join(' and ')})` : name, body);
}
