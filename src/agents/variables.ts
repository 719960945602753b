/** The variables that move an agent's settings. A monitor needs them to find the files that hold our hooks. */
export const AGENT_VARIABLES = [
  'CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'GEMINI_CLI_HOME', 'COPILOT_HOME', 'OPENCODE_CONFIG_DIR', 'XDG_CONFIG_HOME',
] as const;

export type AgentVariable = (typeof AGENT_VARIABLES)[number];
