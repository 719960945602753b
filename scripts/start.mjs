// `npm start [-- --shadow]`
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { demonstrate } from './demo.mjs';
import { findEditors } from './editors.mjs';
import { build, heading, installDependencies, node, packageTo, ROOT, run, WINDOWS } from './run.mjs';

const VSIX = path.join(ROOT, 'codedouble.vsix');
const HOME = path.resolve(process.env.CODEDOUBLE_HOME || path.join(os.homedir(), '.codedouble'));

/** An editor that refuses does not keep the others, or the agents, from being set up. */
function installInEditors() {
  heading('Installing the extension');
  packageTo(VSIX);
  const editors = findEditors();
  if (editors.length === 0) console.log(`No editor was found, so CodeDouble works headless. To get the panel later, install ${VSIX}.`);
  for (const { title, program } of editors) {
    try {
      run(program, ['--install-extension', VSIX, '--force'], { stdio: 'pipe', timeout: 120_000 });
      console.log(`Installed in ${title}. Reload its open windows, then click the anchor in the Activity Bar.`);
    } catch (error) {
      console.log(`Could not install in ${title}: ${error.message}\nRun "Extensions: Install from VSIX..." there, and choose ${VSIX}.`);
    }
  }
}

/** A program as it is typed in sh, or on Windows in PowerShell. */
function typed(program) {
  if (WINDOWS) return /^[\w\\:.-]+$/.test(program) ? program : `& '${program.replaceAll("'", "''")}'`;
  return /^[\w/.-]+$/.test(program) ? program : `'${program.replaceAll("'", "'\\''")}'`;
}

function nextStep({ mode, agents, problems, toDo }) {
  const command = typed(path.join(HOME, 'bin', WINDOWS ? 'codedouble.cmd' : 'codedouble'));
  if (!agents.some(({ installed }) => installed)) return `No agent is connected. For Claude Code, run: ${command} connect claude`;
  if (problems.length > 0) return `Installed, but the status shows a problem:\n${problems.join('\n')}\nThe command line is ${command}`;
  return [
    toDo.length > 0 && `Installed, but some agents may run no hooks until you do this:\n${toDo.join('\n')}`,
    mode !== 'enforce' ? `Your own sessions are in ${mode} mode, so nothing is sent back there. To change that, run: ${command} mode enforce`
      : `${toDo.length > 0 ? 'Then talk' : 'Ready. Talk'} to your agent as you always do. The command line is ${command}`,
  ].filter(Boolean).join('\n');
}

try {
  // Without the `--`, npm takes the flag for its own and passes it in the environment.
  const { shadow } = parseArgs({ options: { shadow: { type: 'boolean', default: process.env.npm_config_shadow === 'true' } } }).values;
  if (parseInt(process.versions.node, 10) < 20) throw new Error(`CodeDouble needs Node 20 or later, and this is ${process.versions.node}.`);
  installDependencies();
  build();
  installInEditors();
  heading('Connecting agents');
  process.stdout.write(node(['dist/cli.js', 'connect', '--keep', ...(shadow ? ['--shadow'] : [])], { stdio: 'pipe' }));
  heading('A send-back, in a scratch repository');
  demonstrate(HOME);
  console.log(`\n${nextStep(JSON.parse(node(['dist/cli.js', 'status', '--json'], { stdio: 'pipe' })))}`);
} catch (error) {
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
