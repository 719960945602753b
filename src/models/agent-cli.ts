// The user's coding agent in print mode, so that a subscription is enough.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { codeOf } from '../platform/files';
import type { Home } from '../platform/home';
import { OFF_FILE } from '../platform/settings';
import { programNamed } from './agent-programs';
import { Fault, MAX_REPLY_BYTES, type Provider, TooLong } from './provider';
import type { AgentModel } from './settings';

export function agentCli({ agent, model, environment }: AgentModel, home: Home): Provider {
  const program = programNamed(agent);
  return (prompt, signal) => new Promise((resolve, reject) => {
    // Should a hook of ours run all the same, it finds the folder off and cannot ask a model in turn.
    const cwd = home.at('empty');
    fs.mkdirSync(cwd, { recursive: true });
    fs.writeFileSync(path.join(cwd, OFF_FILE), '');
    const env = { HOME: os.homedir(), ...environment, ...program.switches };
    const options = { cwd, env, signal, maxBuffer: MAX_REPLY_BYTES, killSignal: 'SIGKILL' } as const;
    const child = execFile(agent, program.args(prompt, model), options, (error, stdout, stderr) => {
      if (codeOf(error) === 'ENOENT') return reject(new Fault('setup', `cannot start, as "${agent}" was not found. Set it up again`));
      if (codeOf(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return reject(new TooLong());
      const reply = program.reply(stdout) ?? new Fault('service', `failed: ${stderr.trim() || 'it printed no result'}`);
      return reply instanceof Fault ? reject(reply) : resolve(reply);
    });
    child.stdin?.on('error', () => undefined).end(prompt.data);
  });
}
