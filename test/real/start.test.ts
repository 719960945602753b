import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { onPath } from '../../scripts/run.mjs';
import { shellQuote } from '../../src/platform/text';
import { copyCheckout } from './support/checkout';
import { Developer } from './support/developer';
import { codeServerCommand } from './support/editor';
import { describeWith, installedIn } from './support/programs';

/** A user who has Claude Code, a copy of the project, and on the PATH no editor but these. */
function newcomer(editors: Record<string, string> = {}) {
  const user = new Developer();
  const [clone, bin, temporary] = ['clone', 'tools', 'tmp'].map((name) => path.join(user.home, name));
  for (const folder of [bin, temporary, path.join(user.home, '.claude')]) fs.mkdirSync(folder, { recursive: true });
  copyCheckout(clone);
  for (const name of ['node', 'npm', 'git', 'sh', 'cat', 'curl'].filter(onPath)) fs.symlinkSync(onPath(name), path.join(bin, name));
  for (const [name, script] of Object.entries(editors)) fs.writeFileSync(path.join(bin, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const env = { ...user.env, PATH: bin, TMPDIR: temporary, EXTENSIONS_GALLERY: '{}', npm_config_update_notifier: 'false' };
  const start = (...flags: string[]) => {
    const { status, stdout, stderr } = spawnSync(path.join(bin, 'npm'), ['start', ...flags], { cwd: clone, env, encoding: 'utf8' });
    return { status, printed: stdout + stderr };
  };
  return { user, start, temporary, settings: path.join(user.home, '.claude/settings.json') };
}

const succeeded = { status: 0, printed: expect.stringMatching(/The write is denied[^]*\| .*don't use axios/) };

// Elsewhere, editors are also found outside the PATH.
describe.runIf(process.platform === 'linux')('npm start without an editor (needs Linux)', () => {
  it('works headless, shows a send-back, leaves no trace of it, and can run again', async () => {
    const { user, start, temporary, settings } = newcomer();
    const first = start();
    expect(first).toEqual(succeeded);
    expect(first.printed).toContain('No editor was found');
    expect(user.json('status')).toMatchObject({ mode: 'enforce' });
    expect(fs.readdirSync(temporary).filter((name) => name.startsWith('codedouble'))).toEqual([]);
    expect(JSON.stringify(user.stored())).not.toContain('weather');

    const chat = user.chat();
    await chat.say("Don't use lodash.");
    expect((await chat.shell('npm install lodash')).sendBack).toBeDefined();

    const connected = fs.readFileSync(settings, 'utf8');
    expect(start('--', '--shadow')).toEqual(succeeded);
    expect(fs.readFileSync(settings, 'utf8')).toBe(connected);
    expect((await chat.shell('npm install lodash')).sendBack).toBeUndefined();
    expect(user.anchors()).toContainEqual(expect.objectContaining({ quote: expect.stringContaining('lodash') }));
  });

  it('keeps the mode and a disconnected agent, and is not ready while hooks are untrusted', () => {
    const { user, start } = newcomer();
    fs.mkdirSync(path.join(user.home, '.codex'));
    const { printed } = start();
    expect(printed).toMatch(/until you do this:\nCodex skips hooks/);
    expect(printed).not.toContain('Ready.');
    user.cli(['mode', 'shadow']);
    user.cli(['disconnect', 'codex']);
    expect(start()).toEqual(succeeded);
    const { mode, agents } = user.json('status');
    expect([mode, agents.filter(({ installed }) => installed).map(({ name }) => name)]).toEqual(['shadow', ['claude']]);
  });

  it('observes only when --shadow is typed without the two dashes before it', () => {
    const { user, start } = newcomer();
    expect(start('--shadow')).toEqual(succeeded);
    expect(user.json('status')).toMatchObject({ mode: 'shadow' });
  });

  it('fails with the place where a settings file is broken', () => {
    const { start, settings } = newcomer();
    fs.writeFileSync(settings, '{\n  oops\n}\n');
    expect(start()).toEqual({ status: 1, printed: expect.stringContaining(`${settings}:2`) });
  });
});

describeWith(['codeServer'], 'npm start with editors', () => {
  it('installs the extension in each, past one that refuses', () => {
    const { user, start } = newcomer({
      'codium': 'echo "no room" >&2; exit 1',
      'code-server': `exec ${codeServerCommand().map(shellQuote).join(' ')} "$@"`,
    });
    for (const result of [start(), start()]) {
      expect(result).toEqual(succeeded);
      expect(result.printed).toMatch(/Could not install in VSCodium: no room[^]*Installed in code-server/);
    }
    const installed = installedIn(path.join(user.home, '.local/share/code-server/extensions'));
    expect(fs.readdirSync(path.join(installed, 'dist'))).toEqual(expect.arrayContaining(['extension.js', 'monitor.js', 'webview.js', 'wasm']));
    expect(fs.readdirSync(installed)).not.toContain('src');
  });
});
