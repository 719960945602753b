// The user's coding agent in print mode, so that a subscription is enough.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf, statOf } from '../platform/files';
import type { Home } from '../platform/home';
import { OFF_FILE } from '../platform/settings';
import { WINDOWS } from '../platform/system';
import { programNamed } from './agent-programs';
import { Fault, MAX_REPLY_BYTES, type Provider, TooLong } from './provider';
import type { AgentModel } from './settings';

/** Where a program on Windows keeps its login and finds its tools. Node adds SystemRoot, TEMP and USERPROFILE by itself. */
const OF_WINDOWS = WINDOWS ? ['APPDATA', 'LOCALAPPDATA', 'ProgramData', 'ProgramFiles', 'ComSpec', 'PATHEXT'] : [];

/** Only cmd.exe can run a script, and it would take our instructions for commands. */
function whyMissing(agent: string, searchPath = ''): string {
  const scripts = WINDOWS ? searchPath.split(path.delimiter).flatMap((folder) => ['cmd', 'bat'].map((type) => path.join(folder, `${agent}.${type}`))) : [];
  const script = scripts.find((file) => statOf(file));
  return script ? `${script} is a script, which cannot be given a prompt safely. Install ${agent}.exe, and set it up again`
    : `"${agent}" was not found. Set it up again`;
}

export function agentCli({ agent, model, environment }: AgentModel, home: Home): Provider {
  const program = programNamed(agent);
  return (prompt, signal) => new Promise((resolve, reject) => {
    // Should a hook of ours run all the same, it finds the folder off and cannot ask a model in turn.
    const cwd = home.at('empty');
    fs.mkdirSync(cwd, { recursive: true });
    fs.writeFileSync(path.join(cwd, OFF_FILE), '');
    const inherited = Object.fromEntries(OF_WINDOWS.map((name) => [name, process.env[name]]));
    const env = { HOME: os.homedir(), ...inherited, ...environment, ...program.switches };
    const options = { cwd, env, signal, maxBuffer: MAX_REPLY_BYTES, killSignal: 'SIGKILL', windowsHide: true } as const;
    const child = execFile(agent, program.args(prompt, model), options, (error, stdout, stderr) => {
      if (codeOf(error) === 'ENOENT') return reject(new Fault('setup', `cannot start, as ${whyMissing(agent, environment.PATH)}`));
      if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return reject(new TooLong());
      const reply = program.reply(stdout) ?? new Fault('service', `failed: ${stderr.trim() || 'it printed no result'}`);
      return reply instanceof Fault ? reject(reply) : resolve(reply);
    });
    child.stdin?.on('error', () => undefined).end(prompt.data);
  });
}
