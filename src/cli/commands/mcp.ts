import type { Command } from 'commander';

export function define(command: Command): void {
  command.description("serve the user's intent to an agent, by the Model Context Protocol on standard input and output; connect registers it")
    .option('--agent <name>', "the agent that calls, so that no other agent's session is taken for its own")
    .action(async ({ agent }: { agent?: string }) => {
      if (process.stdin.isTTY) console.error('This server is for an agent to start. It waits for MCP messages, until Ctrl-C.');
      (await import('../mcp-server')).serve(agent);
    });
}
