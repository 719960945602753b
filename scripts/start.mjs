// `npm start [-- --shadow]`
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { demonstrate } from './demo.mjs';
import { findEditors } from './editors.mjs';
import { build, heading, installDependencies, node, packageTo, ROOT, run } from './run.mjs';

const VSIX = path.join(ROOT, 'codedouble.vsix');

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

try {
  const { shadow } = parseArgs({ options: { shadow: { type: 'boolean' } } }).values;
  if (parseInt(process.versions.node, 10) < 20) throw new Error(`CodeDouble needs Node 20 or later, and this is ${process.versions.node}.`);
  installDependencies();
  build();
  installInEditors();
  heading('Connecting agents');
  node(['dist/cli.js', 'connect', ...(shadow ? ['--shadow'] : [])]);
  heading('A send-back, in a scratch repository');
  demonstrate(process.env.CODEDOUBLE_HOME || path.join(os.homedir(), '.codedouble'));
  console.log(shadow
    ? '\nYour own sessions are in shadow mode: a change like this is only recorded, and the agent is told nothing.'
    : '\nReady. Talk to your agent as you always do.');
} catch (error) {
  console.error(`\n${error.message}`);
  process.exitCode = 1;
}
