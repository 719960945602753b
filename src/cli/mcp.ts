import { createRequire } from 'node:module';
import path from 'node:path';
import type { Command } from 'commander';
import { BUNDLE } from '../platform/bundle';

export function addMcpCommand(program: Command): void {
  program.command('mcp').description("serve the user's intent to an agent, by the Model Context Protocol on standard input and output")
    .option('--agent <name>', "the agent that calls, so that no other agent's session is taken for its own")
    .action(({ agent }: { agent?: string }) => {
      // A bundle of its own, so that no other command pays for loading the SDK.
      const file = path.join(BUNDLE, 'mcp.js');
      (createRequire(file)(file) as typeof import('./mcp-server')).serve(agent);
    });
}
