// One real send-back, through a copy of the installed hook. The copy has a store of its own, so the user's never hears of it.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { node, run, WINDOWS } from './run.mjs';

const HOOK = WINDOWS ? 'hook.cmd' : 'hook';
const PROMPT = "Add a weather client, don't use axios, and leave db/ alone.";
const FILE = 'src/weather.js';
const CODE = "import axios from 'axios';\n";

export function demonstrate(installed) {
  const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'codedouble-')));
  const [home, repository] = ['home', 'weather'].map((name) => path.join(scratch, name));
  const options = { env: { ...process.env, CODEDOUBLE_HOME: home }, stdio: 'pipe' };
  const session = randomUUID();
  const hook = (event, fields) => {
    const input = JSON.stringify({ session_id: session, cwd: repository, hook_event_name: event, ...fields });
    return run(path.join(home, HOOK), ['claude', event], { ...options, input });
  };
  try {
    for (const name of [HOOK, 'runtime']) fs.cpSync(path.join(installed, name), path.join(home, name), { recursive: true });
    run('git', ['init', repository], options);
    hook('SessionStart', { source: 'startup' });
    hook('UserPromptSubmit', { prompt: PROMPT });
    const reply = hook('PreToolUse', { tool_name: 'Write', tool_use_id: 'demo', tool_input: { file_path: path.join(repository, FILE), content: CODE } });
    const { permissionDecision, permissionDecisionReason } = JSON.parse(reply || '{}').hookSpecificOutput ?? {};
    if (permissionDecision !== 'deny') {
      throw new Error(`The hook did not send the change back. Its status:\n${node(['dist/cli.js', 'status'], options)}`);
    }
    console.log(`You say:          ${PROMPT}\nThe agent writes: ${FILE}: ${CODE}The write is denied, and the agent reads:\n`);
    console.log(permissionDecisionReason.replace(/^/gm, '  | '));
  } finally {
    node(['dist/cli.js', 'stop'], options);
    fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}
