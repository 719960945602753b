// Runs inside the extension host, against the installed .vsix.
const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { promisify } = require('node:util');
const vscode = require('vscode');

exports.run = async () => {
  const extension = vscode.extensions.getExtension('codedouble.codedouble');
  const command = (name, ...args) => vscode.commands.executeCommand(`codedouble.${name}`, ...args);
  const cli = async (name) => {
    const options = { cwd: vscode.workspace.workspaceFolders[0].uri.fsPath, env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' } };
    return JSON.parse((await promisify(execFile)(process.execPath, [path.join(extension.extensionPath, 'dist/cli.js'), name, '--json'], options)).stdout);
  };
  const anchorOn = async (word) => (await cli('anchors')).find(({ statement }) => statement.includes(word));

  await extension.activate();
  const { commands } = require(path.join(extension.extensionPath, 'dist/commands.js')).controlsOf();
  assert.deepEqual(Object.keys(commands).map((name) => `codedouble.${name}`).sort(), extension.packageJSON.contributes.commands.map((each) => each.command).sort());

  await command('add', "Don't use axios", 'project');
  const added = await anchorOn('axios');
  assert.deepEqual([added.scope, added.enforced], ['project', true]);
  const { monitor, store } = await cli('status');
  assert.equal(monitor.pid, process.pid, 'The monitor runs in the extension host.');
  assert.match(store, /globalStorage.codedouble\.codedouble$/);

  await command('promote', added.id);
  assert.equal((await anchorOn('axios')).scope, 'global');
  await command('demote', added.id);
  assert.equal((await anchorOn('axios')).scope, 'project');
  await command('edit', added.id, "Don't use lodash");
  assert.equal(await anchorOn('axios'), undefined);
  await command('remove', (await anchorOn('lodash')).id);
  assert.equal(await anchorOn('lodash'), undefined);
  await command('undo');
  assert.equal((await anchorOn('lodash')).enforced, true);

  await command('setMode', 'shadow');
  assert.equal((await cli('status')).mode, 'shadow');

  const settings = () => fs.readFileSync(path.join(os.homedir(), '.claude/settings.json'), 'utf8');
  await command('connect', 'claude');
  assert.match(settings(), /PreToolUse/);
  await command('disconnect', 'claude');
  assert.doesNotMatch(settings(), /PreToolUse/);
};
