import path from 'node:path';
import { statOf } from '../../../platform/files';

const ON_PATH = ['google-chrome-stable', 'google-chrome', 'microsoft-edge-stable', 'microsoft-edge', 'chromium', 'chromium-browser', 'chrome'];
const ON_LINUX = ['/opt/google/chrome/chrome', '/opt/microsoft/msedge/msedge', '/snap/bin/chromium'];
const ON_MACOS = ['Google Chrome', 'Microsoft Edge', 'Chromium'];
const ON_WINDOWS = ['Google\\Chrome\\Application\\chrome.exe', 'Microsoft\\Edge\\Application\\msedge.exe', 'Chromium\\Application\\chrome.exe'];

function places(env: NodeJS.ProcessEnv, platform: string): string[] {
  if (platform === 'win32') {
    const roots = [env.LOCALAPPDATA, env.ProgramFiles, env.ProgramFiles && `${env.ProgramFiles} (x86)`];
    return ON_WINDOWS.flatMap((name) => roots.flatMap((root) => (root ? [path.win32.join(root, name)] : [])));
  }
  // What a repository holds is no browser of the user's.
  const folders = (env.PATH ?? '').split(':').filter((folder) => folder.startsWith('/') && !folder.includes('/node_modules/'));
  const applications = ON_MACOS.flatMap((name) => ['', env.HOME ?? ''].map((root) => `${root}/Applications/${name}.app/Contents/MacOS/${name}`));
  const onPath = ON_PATH.flatMap((name) => folders.map((folder) => path.posix.join(folder, name)));
  return platform === 'darwin' ? [...applications, ...onPath] : [...onPath, ...ON_LINUX];
}

export function findBrowser(env: NodeJS.ProcessEnv, platform: string = process.platform, exists = (file: string) => statOf(file)?.isFile()): string {
  const program = places(env, platform).find((file) => exists(file));
  if (!program) throw new Error('To evaluate a page, install Chrome, Edge or Chromium. None was found.');
  return program;
}
