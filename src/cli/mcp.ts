import type { Command } from 'commander';

export function addMcpCommand(program: Command): void {
  program.command('mcp').description("serve the user's intent to an agent, by the Model Context Protocol on standard input and output")
    .option('--agent <name>', "the agent that calls, so that no other agent's session is taken for its own")
    .action(async ({ agent }: { agent?: string }) => (await import('./mcp-server')).serve(agent));
}
