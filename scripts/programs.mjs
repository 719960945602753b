// The real programs that tests drive. They are kept outside the checkout, so that each clone need not fetch them again.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { heading, npm, onPath, run } from './run.mjs';

const CACHE = path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'codedouble-test');
const VERSIONS = {
  codeServer: '4.114.0', claude: '2.1.358', codex: '0.177.4', gemini: '0.72.0', copilot: '1.0.102', opencode: '1.19.5', vscode: '1.114.0',
};
const folderOf = (name) => path.join(CACHE, `${name}-${VERSIONS[name]}`);

const CHROMIUM = ['chromium', 'chromium-browser', 'google-chrome'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

const fromNpm = (name, published, program) => (folder) => {
  npm(['install', '--prefix', folder, `${published}@${VERSIONS[name]}`]);
  return path.join(folder, 'node_modules', published, program);
};

/** Each fills its folder and returns the path to use, or nothing where it could not work. */
const INSTALLERS = {
  codeServer(folder) {
    const micromamba = onPath('micromamba');
    if (!micromamba) return undefined;
    run(micromamba, ['create', '--yes', '--quiet', '-p', folder, '-c', 'conda-forge', `code-server=${VERSIONS.codeServer}`, 'nodejs=22']);
    return folder;
  },
  // An .exe is a native program, with that name on every system. The scripts need Node 22.
  claude: fromNpm('claude', '@anthropic-ai/claude-code', 'bin/claude.exe'),
  codex: fromNpm('codex', '@openai/codex', 'bin/codex.js'),
  gemini: fromNpm('gemini', '@google/gemini-cli', 'bundle/gemini.js'),
  copilot: fromNpm('copilot', '@github/copilot', 'npm-loader.js'),
  opencode: fromNpm('opencode', 'opencode-ai', 'bin/opencode.exe'),
  async vscode(folder) {
    if (process.platform === 'linux' && !process.env.DISPLAY) return undefined;
    const { downloadAndUnzipVSCode } = await import('@vscode/test-electron');
    return downloadAndUnzipVSCode({ version: VERSIONS.vscode, cachePath: folder });
  },
};

// Written last, so that an interrupted installation does not count.
const receiptOf = (name) => `${folderOf(name)}.installed`;

function installed(name) {
  const program = fs.existsSync(receiptOf(name)) ? fs.readFileSync(receiptOf(name), 'utf8') : '';
  return fs.existsSync(program) ? program : undefined;
}

/** A path for each program that is here. `codeServer` is a folder that also holds Node 22. */
export function findPrograms() {
  return {
    chromium: [...CHROMIUM.map(onPath), MAC_CHROME].find((file) => file && fs.existsSync(file)),
    ...Object.fromEntries(Object.keys(INSTALLERS).map((name) => [name, installed(name)])),
  };
}

export async function installPrograms() {
  for (const [name, install] of Object.entries(INSTALLERS).filter(([each]) => !installed(each))) {
    try {
      fs.rmSync(folderOf(name), { recursive: true, force: true });
      const program = await install(folderOf(name));
      if (program) fs.writeFileSync(receiptOf(name), program);
    } catch (error) {
      heading(`Could not install ${name}: ${error.message}`);
    }
  }
}
