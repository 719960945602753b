// Each way to install it, used after the checkout that it came from has gone.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../../scripts/run.mjs';
import { Conversation, User } from '../support/user';
import { copyCheckout } from './support/checkout';
import { codeServerCommand } from './support/code-server';
import { describeWith, installedIn } from './support/programs';

const run = (cwd: string, env: NodeJS.ProcessEnv, program: string, ...args: string[]): string =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** npm keeps the real home, where its registry and its cache are set. It installs under `--prefix`, and runs only our build. */
const NPM_ENV = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name)));
const npm = (cwd: string, ...args: string[]): string => run(cwd, NPM_ENV, 'npm', ...args, '--no-audit', '--no-fund', '--prefer-offline');

let maker: User;
let [checkout, tarball, vsix] = ['', '', ''];
beforeAll(() => {
  maker = new User({ connect: false });
  [checkout, vsix] = ['checkout', 'codedouble.vsix'].map((name) => path.join(maker.root, name));
  copyCheckout(checkout);
  for (const args of [['init', '-q'], ['add', '-A', '.', ':!node_modules'], ['commit', '-qm', 'Release']]) maker.git(checkout, ...args);
  tarball = path.join(maker.root, npm(checkout, 'pack', '--silent', '--pack-destination', maker.root).trim());
  run(checkout, maker.env, process.execPath, 'scripts/package.mjs', vsix);
});
afterAll(() => maker.leave());

/** `install` returns the package's folder, and the command that it gives. */
async function doesItsMainJob(install: (user: User) => { folder: string; command: string[] }): Promise<void> {
  const user = new User({ connect: false });
  const away = `${checkout}-moved`;
  try {
    const { folder, command: [program, ...args] } = install(user);
    fs.renameSync(checkout, away);
    const files = fs.readdirSync(folder).map((name) => name.toLowerCase().replace(/\.txt$/, '')).filter((name) => !name.startsWith('.'));
    expect(files.sort()).toEqual(['changelog.md', 'dist', 'docs', 'license', 'media', 'package.json', 'readme.md']);
    expect(fs.readFileSync(path.join(folder, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8')).toContain('tree-sitter-python');

    expect(run(user.root, user.env, program, ...args, 'connect', 'claude')).toContain('Connected Claude Code');
    // The hooks outlive the package too.
    fs.rmSync(folder, { recursive: true });
    const chat = new Conversation(user, user.repo());
    await chat.say("Add a weather client. Don't use axios, and never use `any`.");
    expect((await chat.write('a.ts', "import axios from 'axios';\n")).sendBack).toContain("Don't use axios");
    expect((await chat.write('a.ts', 'export const a: any = 1;\n')).sendBack).toContain('`any`');
    expect((await chat.write('a.ts', 'export const a = fetch;\n')).sendBack).toBeUndefined();
    expect(JSON.parse(run(chat.cwd, user.env, path.join(user.folder, 'bin/codedouble'), 'doctor', '--json'))).toMatchObject({ healthy: true });
  } finally {
    if (fs.existsSync(away)) fs.renameSync(away, checkout);
    user.leave();
  }
}

describe('installed by npm', () => {
  const sources = { 'npm pack': () => tarball, 'a git URL': () => `git+${pathToFileURL(checkout).href}` };

  it.each(Object.entries(sources))('from %s into a project', (_, source) => doesItsMainJob(({ root }) => {
    npm(root, 'install', '--prefix', root, source());
    return { folder: path.join(root, 'node_modules/codedouble'), command: [path.join(root, 'node_modules/.bin/codedouble')] };
  }));

  it.each(Object.entries(sources))('from %s, globally', (_, source) => doesItsMainJob(({ root }) => {
    npm(root, 'install', '--global', '--prefix', root, source());
    return { folder: path.join(root, 'lib/node_modules/codedouble'), command: [path.join(root, 'bin/codedouble')] };
  }));
});

describeWith(['codeServer'], 'installed in an editor', () => {
  it('from the .vsix', () => doesItsMainJob(({ root, env }) => {
    const [program, ...args] = codeServerCommand();
    run(root, { ...env, EXTENSIONS_GALLERY: '{}' }, program, ...args, '--extensions-dir', path.join(root, 'extensions'), '--install-extension', vsix);
    const folder = installedIn(path.join(root, 'extensions'));
    return { folder, command: [process.execPath, path.join(folder, 'dist/cli.js')] };
  }));
});

it('every file that the README links to is in the package', () => {
  const packed = run(ROOT, maker.env, 'tar', 'tzf', tarball).split('\n');
  const links = [...fs.readFileSync(path.join(checkout, 'README.md'), 'utf8').matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, link]) => link);
  expect(links).toContain('docs/commands.md');
  expect(links.filter((link) => !packed.includes(`package/${link}`))).toEqual([]);
});
