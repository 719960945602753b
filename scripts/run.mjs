// What the npm scripts share. They run before anything is installed, so this imports only Node.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = path.dirname(path.dirname(fileURLToPath(import.meta.url)));
export const WINDOWS = process.platform === 'win32';

export const readJson = (file) => (fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : undefined);
export const heading = (text) => console.log(`\n== ${text}`);

export function onPath(name) {
  const names = WINDOWS ? [`${name}.exe`, `${name}.cmd`] : [name];
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  return folders.flatMap((folder) => names.map((each) => path.join(folder, each))).find((file) => fs.existsSync(file) && fs.statSync(file).isFile());
}

/** Returns what the program printed, if that was piped. Throws when it fails. */
export function run(program, args, options = {}) {
  // Windows starts a .cmd file only through its shell.
  const shell = WINDOWS && program.endsWith('.cmd');
  const [file, ...words] = [program, ...args].map((word) => (shell ? `"${word}"` : word));
  const { status, signal, error, stdout, stderr } = spawnSync(file, words, { cwd: ROOT, stdio: 'inherit', encoding: 'utf8', shell, ...options });
  if (status === 0) return stdout;
  throw new Error(error?.message ?? (stderr?.trim() || `${[program, ...args].join(' ')} ended with ${signal ?? `code ${status}`}.`));
}

export const node = (args, options) => run(process.execPath, args, options);
export const npm = (args, options) => run(onPath('npm') ?? 'npm', [...args, '--no-audit', '--no-fund'], options);

export const dependenciesAreCurrent = () => Object.entries(readJson(path.join(ROOT, 'package-lock.json')).packages).every(
  ([folder, { version, optional }]) => !folder || optional || readJson(path.join(ROOT, folder, 'package.json'))?.version === version,
);

export function installDependencies() {
  if (dependenciesAreCurrent()) return;
  heading('Installing dependencies');
  // Installing from a git URL with --global hands that flag down to here. No dependency needs its script, and ours would only build twice.
  npm(['ci', '--include=dev', '--global=false', '--ignore-scripts']);
}

export function build() {
  heading('Building');
  node(['esbuild.config.mjs']);
}

/** Packages what was last built. */
export function packageTo(vsix) {
  const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
  node(['node_modules/@vscode/vsce/vsce', 'package', ...flags, '--out', vsix], { stdio: 'pipe' });
}
